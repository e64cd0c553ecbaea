import type { AnalysisQueries } from './analysis.ts';
import type { ConvertQueries } from './convert.ts';
import type { EventId, EventInfo, HitRequest, SearchRequest, SearchResult } from './events.ts';
import type { ClockChoice, Status, TraceInfo } from './info.ts';
import type { ShareQueries } from './share.ts';
import type { Summary } from './summary.ts';
import type { Tile, TileRequest } from './tile.ts';

/** Every question that a view can ask. Requests and replies are plain data, Maps and typed arrays. */
export interface Queries extends ShareQueries, AnalysisQueries, ConvertQueries {
  /** Answers once the revision is above `after`, or after some seconds without a change. */
  status(request: { after: number }): Status;
  info(request: null): TraceInfo;
  tile(request: TileRequest): Tile;
  hit(request: HitRequest): EventInfo | null;
  event(request: { clock: ClockChoice; id: EventId }): EventInfo | null;
  search(request: SearchRequest): SearchResult;
  /** Waits for the analyses. */
  summary(request: null): Summary;
}

export type QueryKind = keyof Queries;
export type RequestOf<Kind extends QueryKind> = Parameters<Queries[Kind]>[0];
export type ReplyOf<Kind extends QueryKind> = ReturnType<Queries[Kind]>;

/** One interface, whether the engine is in this thread, in a worker or behind HTTP. Only `status` works with no trace. */
export interface Engine {
  query<Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>): Promise<ReplyOf<Kind>>;
}
