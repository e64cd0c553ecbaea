import { formatCount, formatDuration, formatTime } from '../base/units.ts';
import type { TraceInfo } from '../protocol/info.ts';
import { describeTrace } from '../protocol/info.ts';
import type { SparseSummary } from '../protocol/summary.ts';
import { type Note, rangeOfNote, type ViewSettings } from '../protocol/view.ts';
import type { Finding } from '../protocol/vocabulary.ts';
import { callRows, markerRows, summaryFacts } from './summary-tables.ts';

const MOST_ROWS = 20;

/** Users' text cannot become markup, a link, a mention or a new block. An underscore inside a word is safe. */
function plain(text: string): string {
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ')
    .trim()
    .replace(
      /[\\`*[\]<>|~&$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./giu,
      '\\$&',
    )
    .replace(/@(?=\S)/g, '@\u2060');
}

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : [`### ${title}\n\n${lines.join('\n')}`];
}

function table([header, ...rows]: string[][]): string[] {
  if (rows.length === 0) return [];
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(header),
    line(header.map((_, column) => (column === 0 ? '---' : '---:'))),
    ...rows.slice(0, MOST_ROWS).map((row) => line(row.map(plain))),
    ...(rows.length > MOST_ROWS ? ['', `and ${formatCount(rows.length - MOST_ROWS)} more`] : []),
  ];
}

function findingLines({ severity, kind, message, evidence = [], advice }: Finding): string[] {
  const more = [...evidence, ...(advice ? [`Try: ${advice}`] : [])];
  return [`- **${severity}** (${kind}): ${plain(message)}`, ...more.map((line) => `  - ${plain(line)}`)];
}

/** Where a note is pinned, in words. */
export function placeOfNote(note: Note, info: TraceInfo, view: ViewSettings): string {
  const { fromNs, toNs } = rangeOfNote(note, view.clock);
  const rank = note.event && info.processes[info.lanes[note.event.id.lane]?.process]?.rank;
  const at = formatTime(fromNs, Math.min(fromNs / 1e3, toNs - fromNs || Infinity));
  return `${typeof rank === 'number' ? `rank ${rank}, ` : ''}${toNs > fromNs ? `${formatDuration(toNs - fromNs)} from` : 'at'} ${at}`;
}

/** The findings, the notes and the summary, for a bug report. */
export function markdownOf(info: TraceInfo, summary: SparseSummary, view: ViewSettings): string {
  const findings = summary.findings.flatMap(findingLines);
  const notes = view.notes.map((note) => `- ${placeOfNote(note, info, view)}: ${plain(note.text)}`);
  return `${[
    `## ${plain(info.title)}`,
    [`${summary.format} · ${describeTrace(info, summary.durationNs)}`, ...summaryFacts(summary)]
      .map((line) => `- ${plain(line)}`)
      .join('\n'),
    ...section('Efficiency', [plain(summary.headline)]),
    ...section('Findings', findings.length > 0 ? findings : ['None.']),
    ...section('Notes', notes),
    ...section('Calls', table(callRows(summary))),
    ...section('Markers', table(markerRows(summary))),
  ].join('\n\n')}\n`;
}
