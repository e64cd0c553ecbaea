import type { Engine } from '../protocol/engine.ts';
import type { OpenOptions, OpenResult } from '../protocol/info.ts';

/** A file from a drop, a picker or a download. `path` starts with the name of the dropped folder, if any. */
export interface PickedFile {
  path: string;
  blob: Blob;
}

/** The page's way to an engine. */
export interface Connection extends Engine {
  /** Resolves when the trace is ready, or is not going to be. Watch `status` meanwhile. A second call cancels the first. */
  open(files: PickedFile[], options?: OpenOptions): Promise<OpenResult>;
  cancel(): Promise<void>;
}
