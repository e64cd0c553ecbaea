import type { Stretch } from '../model/scan.ts';
import type { Process, Trace } from '../model/trace.ts';

/** A trace, and what to add to each lane's times so that all count from the start of the trace. */
export interface Source {
  trace: Trace;
  shiftsNs: number[];
  /** That start, on the recorder's clock. */
  originNs: bigint;
  /** The part to write. `stretch` is in the shifted times, and a call that reaches into it is written whole. */
  processes: readonly Process[];
  stretch: Stretch;
}

/** Part of a file to write. A file's parts follow one another. */
export interface FilePart {
  /** Empty where the format is a single file. */
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** How a format is written. The Convert dialog and `rankline convert` offer every writer in the registry. */
export interface Writer {
  /** What follows `--to`. */
  name: string;
  /** What the result holds or is for, in a few words. */
  hint: string;
  /** Of a download, after the trace's name. */
  ending: string;
  mediaType: string;
  /** It writes several files: a folder, or as a download a zip. */
  isFolder?: boolean;
  /** A sentence for each thing in this trace that the format cannot hold. */
  leftOut?(trace: Trace): string[];
  /** The result can be larger than memory, so it is made as it is asked for. */
  write(source: Source): Iterable<FilePart>;
}
