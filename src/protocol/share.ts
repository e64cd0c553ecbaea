import type { TimeRange, ViewSettings } from './view.ts';

export interface ShareRequest {
  /** The file opens with it. */
  view: ViewSettings;
  /** The part to keep, on the view's clock: null for the whole run, and an empty list for every rank. */
  range: TimeRange | null;
  ranks: string;
  /** Replaces paths and host names. */
  isAnonymous: boolean;
}

export interface ShareQueries {
  /** Starts to write the trace as a shared file holds it. Take the text with `convertedChunks`. */
  startSharing(request: ShareRequest): { id: number; title: string };
}
