import type { Engine, TraceHandle, TraceId } from '../protocol/engine.ts';
import type { FormatList } from '../protocol/formats.ts';
import type { OpenOptions } from '../protocol/info.ts';

/** A file from a drop, a picker or a download. `path` starts with the name of the dropped folder, if any. */
export interface PickedFile {
  path: string;
  blob: Blob;
}

/** An engine that the page can give files to. */
export interface Connection extends Engine {
  /** Gives the id at once, and reads on. The query `opened` says how that went; close it whatever the outcome. */
  open(files: PickedFile[], options?: OpenOptions): Promise<TraceId>;
  close(trace: TraceId): void;
  formats(): Promise<FormatList>;
}

export function handleOn(engine: Engine & Partial<Connection>, id: TraceId): TraceHandle {
  return {
    id,
    query: (kind, request, signal) => engine.query(id, kind, request, signal),
    close: () => engine.close?.(id),
  };
}
