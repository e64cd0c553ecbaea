// The flags that choose which part of a trace a table or a conversion covers.
import { InputError } from '../base/errors.ts';
import { formatDuration, nameRanks, parseDuration, parseRanks } from '../base/units.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { TableRequest } from '../protocol/tables.ts';

export interface ScopeFlags {
  from?: string;
  to?: string;
  ranks?: string;
  rawClocks?: boolean;
}

/** Checks the flags at once, before a long read, and gives the way to apply them to the trace. */
export function scopeFromFlags({ from, to, ranks = '', rawClocks }: ScopeFlags): (info: TraceInfo) => TableRequest {
  const [fromNs = 0, toNs = Infinity] = [from, to].map((time) => (time === undefined ? time : parseDuration(time)));
  if (fromNs >= toNs) throw new InputError('--from must be before --to');
  const hasRank = parseRanks(ranks);
  const clock = rawClocks ? 'raw' : 'aligned';
  return ({ title, durationNs, processes }) => {
    if (fromNs > durationNs[clock]) {
      const length = formatDuration(durationNs[clock]);
      throw new InputError(`${title}: --from ${formatDuration(fromNs)} is beyond its end; it lasts ${length}`);
    }
    const present = processes.map(({ rank }) => rank);
    if (ranks !== '' && !present.some(hasRank))
      throw new InputError(`${title}: it has none of the ranks ${ranks}, only ${nameRanks(present)}`);
    // Rounding can put the first event a hair before 0.
    const range = fromNs === 0 && toNs === Infinity ? null : { fromNs: fromNs || -Infinity, toNs };
    return { clock, range, ranks };
  };
}
