// The summary as sentences and rows of cells, for the terminal and for Markdown. A table's first row is its header.

import { formatBytes, formatCount, formatDuration, formatRanks } from '../base/units.ts';
import type { Sparse, SparseSummary } from '../protocol/summary.ts';

export const FACTORS = [
  ['parallel', 'parallel'],
  ['loadBalance', 'load balance'],
  ['communication', 'communication'],
  ['serialisation', 'serialisation'],
  ['transfer', 'transfer'],
] as const;

function sum(values: Sparse): number {
  return [...values.values()].reduce((total, value) => total + value, 0);
}

/** Times are inclusive, and a share is of all ranks' time. */
export function callRows({ calls, ranks, durationNs }: SparseSummary): string[][] {
  const rows = Object.entries(calls)
    .map(([name, { count, timeNs }]) => ({
      name,
      count: sum(count),
      timeNs: [...timeNs.values()],
      totalNs: sum(timeNs),
    }))
    .sort((a, b) => b.totalNs - a.totalNs)
    .map(({ name, count, timeNs, totalNs }) => [
      name,
      formatCount(count),
      formatDuration(timeNs.length < ranks.length ? 0 : timeNs.reduce((a, b) => Math.min(a, b))),
      formatDuration(totalNs / ranks.length),
      formatDuration(timeNs.reduce((a, b) => Math.max(a, b))),
      `${((100 * totalNs) / (ranks.length * durationNs || 1)).toFixed(1)}%`,
    ]);
  return [['Call', 'Count', 'Min/rank', 'Mean/rank', 'Max/rank', 'Share'], ...rows];
}

export function markerRows({ markers, ranks }: SparseSummary): string[][] {
  const rows = Object.entries(markers).map(([name, { count }]) => [
    name,
    formatCount(sum(count)),
    formatRanks(
      [...count.keys()].map((place) => ranks[place]),
      6,
    ),
  ]);
  return [['Marker', 'Count', 'On ranks'], ...rows];
}

export function summaryFacts({ messages, clocks, efficiency }: SparseSummary): string[] {
  const factors = FACTORS.flatMap(([key, words]) => {
    const share = efficiency[key];
    return share === null ? [] : [`${words} ${Math.round(100 * share)}%`];
  });
  const facts = factors.length > 0 ? [`Efficiency: ${factors.join(', ')}`] : [];
  if (messages)
    facts.push(
      `Messages: ${formatCount(messages.sent)} sent (${formatBytes(messages.bytes)}), ${formatCount(messages.matched)} matched`,
    );
  const largestShiftNs = clocks.offsetNs.reduce((largest, offsetNs) => Math.max(largest, Math.abs(offsetNs)), 0);
  if (largestShiftNs > 0)
    facts.push(`Clocks: aligned by ${clocks.method}, and moved by up to ${formatDuration(largestShiftNs)}`);
  return facts;
}
