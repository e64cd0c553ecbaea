import type { AnalysisQueries } from './analysis.ts';
import type { CompareQueries } from './compare.ts';
import type { ConvertQueries } from './convert.ts';
import type { CounterQueries } from './counters.ts';
import type { EventId, EventInfo, HitRequest, SearchRequest, SearchResult } from './events.ts';
import type { GpuQueries } from './gpu.ts';
import type { HitQueries } from './hits.ts';
import type { ClockChoice, OpenResult, Status, TraceInfo } from './info.ts';
import type { LineUpQueries } from './line-up.ts';
import type { PageQueries } from './rows/paged-tables.ts';
import type { ShareQueries } from './share.ts';
import type { SkeletonQueries } from './skeleton.ts';
import type { StackQueries } from './stacks.ts';
import type { StepQueries } from './steps.ts';
import type { SparseSummary, Summary } from './summary.ts';
import type { TableQueries } from './tables.ts';
import type { Tile, TileRequest } from './tile.ts';

/** Every question that a view can ask. Requests and replies are plain data, Maps and typed arrays. */
export interface Queries
  extends LineUpQueries,
    StackQueries,
    StepQueries,
    SkeletonQueries,
    ShareQueries,
    AnalysisQueries,
    TableQueries,
    GpuQueries,
    CounterQueries,
    PageQueries,
    HitQueries,
    CompareQueries,
    ConvertQueries {
  /** Answers once the revision is above `after`, or after some seconds without a change. */
  status(request: { after: number }): Status;
  /** Answers once the trace is ready, or is not going to be. */
  opened(request: null): OpenResult;
  info(request: null): TraceInfo;
  tile(request: TileRequest): Tile;
  hit(request: HitRequest): EventInfo | null;
  event(request: { clock: ClockChoice; id: EventId }): EventInfo | null;
  search(request: SearchRequest): SearchResult;
  /** Waits for the analyses. */
  summary(request: null): Summary;
  sparseSummary(request: null): SparseSummary;
}

export type QueryKind = keyof Queries;
export type RequestOf<Kind extends QueryKind> = Parameters<Queries[Kind]>[0];
export type ReplyOf<Kind extends QueryKind> = ReturnType<Queries[Kind]>;

/** Names an open trace within its engine. It is never used again for another. */
export type TraceId = number;

/** The trace that `rankline view` was started with. */
export const SERVED_TRACE: TraceId = 1;

/** One interface, whether the engine is in this thread, in a worker or behind HTTP. */
export interface Engine {
  /** Aborting `signal` stops the engine's work on the answer, and rejects. */
  query<Kind extends QueryKind>(
    trace: TraceId,
    kind: Kind,
    request: RequestOf<Kind>,
    signal?: AbortSignal,
  ): Promise<ReplyOf<Kind>>;
}

/** An engine's side of one trace. */
export interface TraceHandle {
  readonly id: TraceId;
  query<Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>, signal?: AbortSignal): Promise<ReplyOf<Kind>>;
  close(): void;
}
