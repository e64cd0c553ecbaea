import { expose, transfer } from 'comlink';
import { TraceEngine } from '../src/engine/trace-engine.ts';
import type { QueryKind, RequestOf } from '../src/protocol/engine.ts';
import type { OpenOptions, OpenResult } from '../src/protocol/info.ts';
import type { Tile } from '../src/protocol/tile.ts';
import { browserPlatform } from './browser-platform.ts';

const engine = new TraceEngine(browserPlatform());

const engineWorker = {
  open(files: { path: string; blob: Blob }[], options?: OpenOptions): Promise<OpenResult> {
    return engine.open(
      files.map(({ path, blob }) => ({ path, size: blob.size, source: blob })),
      options,
    );
  },

  cancel(): void {
    engine.cancel();
  },

  async query(kind: QueryKind, request: RequestOf<QueryKind>): Promise<unknown> {
    const reply = await engine.query(kind, request);
    const raster = kind === 'tile' && (reply as Tile).raster;
    return raster ? transfer(reply, [raster.buffer]) : reply;
  },
};

export type EngineWorker = typeof engineWorker;

expose(engineWorker);
