import { countOf, formatBytes, formatCount, formatDuration, formatRanks } from '../model/units.ts';
import type { Summary } from '../query/summary.ts';
import { findingText, table } from './terminal.ts';

const MAX_ROWS = 60;

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function limited(header: string[], rows: string[][]): string {
  const more = rows.length > MAX_ROWS ? `\nand ${formatCount(rows.length - MAX_ROWS)} more; --json lists them all` : '';
  return table([header, ...rows.slice(0, MAX_ROWS)]) + more;
}

function callTable({ calls, ranks, durationNs }: Summary): string {
  const rows = Object.entries(calls)
    .map(([name, { count, timeNs }]) => ({ name, count: sum(count), timeNs, totalNs: sum(timeNs) }))
    .sort((a, b) => b.totalNs - a.totalNs)
    .map(({ name, count, timeNs, totalNs }) => [
      name,
      formatCount(count),
      formatDuration(timeNs.reduce((a, b) => Math.min(a, b))),
      formatDuration(totalNs / ranks.length),
      formatDuration(timeNs.reduce((a, b) => Math.max(a, b))),
      `${((100 * totalNs) / (ranks.length * durationNs || 1)).toFixed(1)}%`,
    ]);
  return rows.length === 0 ? '' : limited(['Call', 'Count', 'Min/rank', 'Mean/rank', 'Max/rank', 'Share'], rows);
}

function markerTable({ markers, ranks }: Summary): string {
  const rows = Object.entries(markers).map(([name, { count }]) => [
    name,
    formatCount(sum(count)),
    formatRanks(
      ranks.filter((_, i) => count[i] > 0),
      6,
    ),
  ]);
  return rows.length === 0 ? '' : limited(['Marker', 'Count', 'On ranks'], rows);
}

/** The summary for people. Times are inclusive, and a share is of all ranks' time. */
export function summaryText(summary: Summary): string {
  const { format, ranks, events, durationNs, messages, clocks, findings } = summary;
  const head = [
    `${format}: ${countOf(ranks.length, 'rank')}, ${countOf(events, 'event')}, ${formatDuration(durationNs)}`,
  ];
  if (messages)
    head.push(
      `Messages: ${formatCount(messages.sent)} sent (${formatBytes(messages.bytes)}), ${formatCount(messages.matched)} matched`,
    );
  const largestShiftNs = clocks.offsetNs.reduce((largest, offsetNs) => Math.max(largest, Math.abs(offsetNs)), 0);
  if (largestShiftNs > 0)
    head.push(`Clocks: aligned by ${clocks.method}, and moved by up to ${formatDuration(largestShiftNs)}`);
  const found = findings.length === 0 ? 'No findings.' : findings.map((one) => findingText(one, false)).join('\n');
  return `${[head.join('\n'), callTable(summary), markerTable(summary), found].filter((part) => part !== '').join('\n\n')}\n`;
}
