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
}

/** A name that anonymising would replace, and that the user may choose to keep. */
export interface OwnName {
  text: string;
  kind: 'call' | 'marker' | 'counter' | 'function' | 'source file' | 'note';
}

export interface ShareQueries {
  ownNames(request: { notes: string[] }): OwnName[];
  /** Starts to write the trace as a shared file holds it. Take the text with `convertedChunks`. */
  startSharing(request: ShareRequest): { id: number; title: string };
}
