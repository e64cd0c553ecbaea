import { countOf, formatCount, formatDuration } from '../base/units.ts';
import type { SparseSummary } from '../protocol/summary.ts';
import { callRows, markerRows, summaryFacts } from '../reports/summary-tables.ts';
import { findingText, plain, table } from './terminal.ts';

const MAX_ROWS = 60;

function limited([header, ...rows]: string[][]): string {
  if (rows.length === 0) return '';
  const more = rows.length > MAX_ROWS ? `\nand ${formatCount(rows.length - MAX_ROWS)} more; --json lists them all` : '';
  return table([header, ...rows.slice(0, MAX_ROWS)]) + more;
}

/** The summary for people. */
export function summaryText(summary: SparseSummary): string {
  const { format, ranks, events, durationNs, findings } = summary;
  const head = [
    `${format}: ${countOf(ranks.length, 'rank')}, ${countOf(events, 'event')}, ${formatDuration(durationNs)}`,
    ...summaryFacts(summary),
  ];
  const found = findings.map((one) => findingText(one, false)).join('\n');
  const parts = [
    plain(summary.headline),
    head.join('\n'),
    limited(callRows(summary)),
    limited(markerRows(summary)),
    found,
  ];
  return `${parts.filter((part) => part !== '').join('\n\n')}\n`;
}
