import { expose, transfer } from 'comlink';
import { formatList } from '../src/engine/formats.ts';
import { TraceEngine } from '../src/engine/trace-engine.ts';
import type { QueryKind, RequestOf, TraceId } from '../src/protocol/engine.ts';
import type { OpenOptions } from '../src/protocol/info.ts';
import type { Tile } from '../src/protocol/tile.ts';
import { browserPlatform } from './browser-platform.ts';

const engine = new TraceEngine(browserPlatform());

const running = new Map<number, AbortController>();

const engineWorker = {
  formats: formatList,

  open(files: { path: string; blob: Blob }[], options?: OpenOptions): TraceId {
    const given = files.map(({ path, blob }) => ({ path, size: blob.size, source: blob }));
    return engine.open(given, options).id;
  },

  close(trace: TraceId): void {
    engine.close(trace);
  },

  cancel(query: number): void {
    running.get(query)?.abort();
  },

  async query(query: number, trace: TraceId, kind: QueryKind, request: RequestOf<QueryKind>): Promise<unknown> {
    const life = new AbortController();
    running.set(query, life);
    const reply = await engine.query(trace, kind, request, life.signal).finally(() => running.delete(query));
    const raster = kind === 'tile' && (reply as Tile).raster;
    return raster ? transfer(reply, [raster.buffer]) : reply;
  },
};

export type EngineWorker = typeof engineWorker;

expose(engineWorker);
