import type { TimeRange, ViewSettings } from './view.ts';

export interface ShareRequest {
  /** The file opens with it. */
  view: ViewSettings;
  /** The part to keep, on the view's clock: null for the whole run, and an empty list for every rank. */
  range: TimeRange | null;
  ranks: string;
  /** Replaces all text that is not known to be public, but for `keptNames`. */
  isAnonymous: boolean;
  keptNames?: string[];
  /** Those of the runs before it in the same file, which it goes on from. */
  aliases?: Aliases;
}

/** By kind, such as `path`, and then by the text that is replaced. */
export type Aliases = Map<string, Map<string, string>>;

/** A name that anonymising would replace, and that the user may choose to keep. */
export interface OwnName {
  text: string;
  kind: 'call' | 'marker' | 'counter' | 'function' | 'source file' | 'note';
}

export interface ShareQueries {
  ownNames(request: { notes: string[] }): OwnName[];
  /** Starts to write the trace as a shared file holds it. Take the text with `convertedChunks`. */
  startSharing(request: ShareRequest): { id: number; title: string };
  /** The aliases that a file was given, once it is written. They are not in the file. */
  sharedAliases(request: { id: number }): Aliases;
}
