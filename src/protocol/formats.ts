/** A format that a trace can be converted to. */
export interface OutputFormat {
  /** What follows `--to`. */
  name: string;
  label: string;
  hint: string;
  /** Of a download, after the trace's name. */
  ending: string;
  mediaType: string;
}

/** The registry of formats, as far as a view needs it. */
export interface FormatList {
  /** Labels. */
  read: string[];
  written: OutputFormat[];
}
