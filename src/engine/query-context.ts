import type { TableScope } from '../analysis/tables/scope.ts';
import type { Pacer } from '../base/pacer.ts';
import { parseRanks } from '../base/units.ts';
import type { QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { TableRequest } from '../protocol/tables.ts';
import type { OpenTrace } from './open-trace.ts';
import type { SummaryLayer } from './views/summary-layer.ts';

export interface QueryContext {
  open: OpenTrace;
  /** None while the trace loads. */
  summaryLayer?: SummaryLayer;
  traceRevision: number;
  /** For an answer that takes long. It is cancelled with the query. */
  pacer: Pacer;
}

export type Answers<Kinds extends QueryKind> = {
  [Kind in Kinds]: (request: RequestOf<Kind>, query: QueryContext) => ReplyOf<Kind> | Promise<ReplyOf<Kind>>;
};

export function scopeOf({ clock, range, ranks = '' }: TableRequest, { open, pacer }: QueryContext): TableScope {
  const hasRank = parseRanks(ranks);
  const processes = open.trace.processes.filter(({ rank }) => hasRank(rank));
  // An endless scope stands for the whole run, and tables take its counts from the totals.
  const edgeNs = open.trace.lanes.some(({ kept }) => kept) ? Number.MAX_SAFE_INTEGER : Infinity;
  return {
    axis: open.axis(clock),
    fromNs: range?.fromNs ?? -edgeNs,
    toNs: range?.toNs ?? edgeNs,
    processes,
    lanes: processes.flatMap(({ lanes }) => lanes),
    hasRank,
    pacer,
  };
}
