import { formatCount, formatDuration } from '../base/units.ts';
import { formatCell } from '../reports/columns.ts';
import type { Comparison } from '../reports/compare/comparison.ts';
import { partingSentences } from '../reports/compare/parting-words.ts';
import { scalingAssumption, scalingCells } from '../reports/compare/scaling.ts';
import { plain, table } from './terminal.ts';

const MOST_CALLS = 15;
const MOST_PARTINGS = 12;

function changeLines({ runs }: Comparison, { name, sentences, partings }: Comparison['changes'][number]): string[] {
  const [hung, healthy] = runs[0].isFinished ? [name, runs[0].name] : [runs[0].name, name];
  const parted = partingSentences(partings, hung, healthy).map(({ text }) => `  ${text}`);
  const more =
    parted.length > MOST_PARTINGS
      ? [`  and ${formatCount(parted.length - MOST_PARTINGS)} more; --json has them all`]
      : [];
  const partingLines = parted.length > 0 ? ['Where the runs part:', ...parted.slice(0, MOST_PARTINGS), ...more] : [];
  return [sentences[0], ...sentences.slice(1).map((sentence) => `  ${sentence}`), ...partingLines];
}

function callTable({ runs, calls }: Comparison): string {
  const isPair = runs.length === 2;
  const header = [
    'Inclusive time of all ranks',
    ...runs.map(({ name }) => name),
    ...(isPair ? ['Change', 'Calls'] : []),
  ];
  const rows = calls.slice(0, MOST_CALLS).map(({ name, count, timeNs }) => {
    const counts = [...new Set(count)].map(formatCount).join(' → ');
    const change = formatCell({ type: 'duration', isChange: true }, timeNs[1] - timeNs[0]);
    return [name, ...timeNs.map((ns) => (ns === 0 ? '0' : formatDuration(ns))), ...(isPair ? [change, counts] : [])];
  });
  const more =
    calls.length > MOST_CALLS ? `\nand ${formatCount(calls.length - MOST_CALLS)} more, which changed less` : '';
  return table([header, ...rows]) + more;
}

export function compareText(comparison: Comparison): string {
  const { changes, scaling } = comparison;
  const parts = changes.map((change) => changeLines(comparison, change).map(plain).join('\n'));
  if (scaling) {
    parts.push(
      `${plain(scalingAssumption(scaling))}${scaling.kind === 'strong' ? ' Else add --scaling weak.' : ''}\n${table(scalingCells(scaling))}`,
    );
  }
  return `${[...parts, callTable(comparison)].join('\n\n')}\n`;
}
