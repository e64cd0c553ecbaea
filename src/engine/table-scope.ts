import type { TableScope } from '../analysis/tables/scope.ts';
import { parseRanks } from '../base/units.ts';
import type { TableRequest } from '../protocol/tables.ts';
import type { QueryContext } from './answers.ts';

export function scopeOf({ clock, range, ranks = '' }: TableRequest, { open, pacer }: QueryContext): TableScope {
  const hasRank = parseRanks(ranks);
  const processes = open.trace.processes.filter(({ rank }) => hasRank(rank));
  return {
    axis: open.axis(clock),
    fromNs: range?.fromNs ?? -Infinity,
    toNs: range?.toNs ?? Infinity,
    processes,
    lanes: processes.flatMap(({ lanes }) => lanes),
    hasRank,
    pacer,
  };
}
