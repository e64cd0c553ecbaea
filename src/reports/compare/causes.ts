// Which ranks, calls, functions and call sites account for a change.
import { sum } from '../../base/numbers.ts';
import { formatDuration, nameRanks } from '../../base/units.ts';
import { baseName } from '../../protocol/stacks.ts';
import type { RowPlace } from '../table-spec.ts';
import { elapsedNsOf, type Run } from './run.ts';

export interface Sentence {
  text: string;
  /** What it speaks of, on the timeline. */
  place?: RowPlace;
}

const MOST_NAMED = 3;

export function signed(ns: number): string {
  return `${ns < 0 ? '-' : '+'}${formatDuration(Math.abs(ns))}`;
}

/** The ranks whose own work changed, as against those that only wait longer or less for them. */
function rankSentences(a: Run, b: Run, leastNs: number): Sentence[] {
  if (!a.times || !b.times || [a, b].some(({ summary }) => summary.efficiency.parallel === null)) return [];
  const [before, after] = [a.times, b.times];
  if (before.ranks.join() !== after.ranks.join()) {
    const [beforeNs, afterNs] = [before, after].map(({ usefulNs }) => sum(usefulNs));
    return [
      {
        text: `All ranks together work for ${formatDuration(afterNs)} outside MPI, against ${formatDuration(beforeNs)}.`,
      },
    ];
  }
  const sign = elapsedNsOf(b) >= elapsedNsOf(a) ? 1 : -1;
  const changes = after.ranks.map((rank, at) => ({ rank, ns: sign * (after.usefulNs[at] - before.usefulNs[at]) }));
  const mostNs = changes.reduce((most, { ns }) => Math.max(most, ns || 0), 0);
  if (!(mostNs >= leastNs)) return [];
  const [leading, others] = [true, false].map((isLeading) =>
    changes.filter(({ ns }) => ns >= mostNs / 2 === isLeading),
  );
  const meanOf = (some: typeof changes): number => sum(some.map(({ ns }) => ns)) / some.length;
  const amount = `${formatDuration(meanOf(leading))} ${sign > 0 ? 'more' : 'less'}`;
  if (others.length === 0) return [{ text: `The work outside MPI takes ${amount} on each rank.` }];
  const ranks = leading.map(({ rank }) => rank);
  const rest = `${others.length === 1 ? `rank ${others[0].rank}` : 'the others'} it changed by ${signed(sign * meanOf(others))}`;
  return [{ text: `The work outside MPI takes ${amount} on ${nameRanks(ranks)}; on ${rest}.`, place: { ranks } }];
}

interface Amount {
  key: string;
  text: string;
  ns: number;
  name?: string;
}

/** The greatest changes in the mean rank's time, of all ranks or of those that the amounts are from. */
function greatestChanges(
  heading: string,
  runs: Run[],
  amountsOf: (run: Run) => Amount[] | undefined,
  leastNs: number,
  ranks?: number[],
): Sentence[] {
  const changes = new Map<string, Amount>();
  for (const [side, run] of runs.entries()) {
    const amounts = amountsOf(run);
    if (!amounts) return [];
    for (const amount of amounts) {
      const ns =
        (changes.get(amount.key)?.ns ?? 0) + ((side ? 1 : -1) * amount.ns) / (ranks ?? run.summary.ranks).length;
      changes.set(amount.key, { ...amount, ns });
    }
  }
  const sorted = [...changes.values()].sort((x, y) => Math.abs(y.ns) - Math.abs(x.ns));
  const named = sorted
    .slice(0, MOST_NAMED)
    .filter(({ ns }) => Math.abs(ns) >= Math.max(leastNs, Math.abs(sorted[0].ns) / 10));
  if (named.length === 0) return [];
  const name = named.find((amount) => amount.name !== undefined)?.name;
  return [
    {
      text: `${heading}, ${ranks ? `on ${ranks.length > 1 ? 'each of ' : ''}${nameRanks(ranks)}` : 'for the mean rank'}: ${named.map(({ text, ns }) => `${text} ${signed(ns)}`).join('; ')}.`,
      place: name ? { name } : undefined,
    },
  ];
}

function callAmounts({ calls, times }: Run): Amount[] {
  const outside = { key: '', text: 'outside any call', ns: sum(times?.outsideNs ?? []) };
  return [outside, ...calls.map(({ text, exclusiveNs }) => ({ key: text, text, ns: exclusiveNs, name: text }))];
}

/** An edit moves lines, so sites are paired by their function, and named by the line that takes the most time. */
function siteAmounts({ sites }: Run): Amount[] | undefined {
  return sites?.toReversed().map(({ name, function: caller, file, line, timeNs }) => ({
    key: `${name} ${caller}`,
    text: `${name} in ${caller}${file && line ? ` (${baseName(file)}:${line})` : ''}`,
    ns: timeNs,
    name,
  }));
}

function functionAmounts({ functions }: Run, ranks?: number[]): Amount[] | undefined {
  const wanted = ranks && new Set(ranks);
  return functions
    ?.filter(({ rank }) => wanted?.has(rank) ?? true)
    .map((row) => ({ key: row.function, text: row.function, ns: row.selfNs }));
}

/** A change below `leastNs` is not named. */
export function causeSentences(a: Run, b: Run, leastNs: number): Sentence[] {
  const byRank = rankSentences(a, b, leastNs);
  // Work that moved from some ranks to others would cancel out in a mean over all.
  const leading = byRank[0]?.place?.ranks;
  return [
    ...byRank,
    ...greatestChanges('By call', [a, b], callAmounts, leastNs),
    ...greatestChanges('By function', [a, b], (run) => functionAmounts(run, leading), leastNs, leading),
    ...greatestChanges('By call site', [a, b], siteAmounts, leastNs),
  ];
}
