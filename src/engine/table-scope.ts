import type { TableScope } from '../analysis/tables/scope.ts';
import { parseRanks } from '../base/units.ts';
import type { TableRequest } from '../protocol/tables.ts';
import type { QueryContext } from './answers.ts';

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
