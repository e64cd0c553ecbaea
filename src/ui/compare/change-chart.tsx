import type { JSX } from 'react';
import { cellAt } from '../../protocol/rows/batch.ts';
import { formatCell } from '../../reports/columns.ts';
import { mainChangeOf } from '../../reports/compare/side-by-side.ts';
import type { HeldTable } from '../../reports/first-rows.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';

/** The greatest changes in a table of two runs. */
export function ChangeChart({ table, onPick }: { table: HeldTable; onPick(row: number): void }): JSX.Element | null {
  const { theme } = useTheme();
  const { columns, batch } = table;
  const main = mainChangeOf(columns);
  if (main < 0) return null;
  const keys = [
    { text: 'More in B', colour: theme.danger },
    { text: 'Less in B', colour: theme.accent },
  ];
  const keyColumns = columns.slice(0, columns.findIndex(({ isChange }) => isChange) - 2);
  const changes = batch.cells[main] as Float64Array;
  const rows = [...changes.subarray(0, MOST_BARS).keys()].filter((row) => changes[row]);
  if (rows.length === 0) return null;
  const bars = rows.map((row) => {
    const words = keyColumns.map(
      ({ name, type }, at) => `${type === 'text' ? '' : `${name} `}${cellAt(batch.cells[at], row) ?? '–'}`,
    );
    return {
      label: words.join(', '),
      parts: [{ value: Math.abs(changes[row]), colour: keys[Number(changes[row] < 0)].colour }],
      hint: `${words.join(', ')}: ${formatCell(columns[main], changes[row])}`,
      onPick: () => onPick(row),
    };
  });
  const { title, type } = columns[main - 2];
  return (
    <BarChart
      title={`${title.replace(/ A$/, '')}: from A to B`}
      keys={keys}
      bars={bars}
      format={(size) => formatCell({ type }, size)}
    />
  );
}
