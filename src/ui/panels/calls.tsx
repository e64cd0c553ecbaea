import type { JSX } from 'react';
import { formatDuration } from '../../base/units.ts';
import { CALLS } from '../../reports/tables/calls.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { useTraceInfo } from '../state/session.ts';
import { Swatch } from '../timeline/swatch.tsx';
import { TablePanel } from './table-panel.tsx';

export function CallsPanel(): JSX.Element {
  const { names } = useTraceInfo();
  const { theme } = useTheme();
  return (
    <TablePanel spec={CALLS} iconOf={(row) => <Swatch name={row.name} />}>
      {({ rows, pick }) => (
        <BarChart
          title="Mean time per rank, with the least and the most"
          format={formatDuration}
          bars={rows.slice(0, MOST_BARS).map((row) => ({
            label: row.text,
            parts: [{ value: row.meanNs, colour: theme.shades[names[row.name].shade] }],
            spread: [row.minNs, row.maxNs],
            hint: `${row.text}: from ${formatDuration(row.minNs)} on rank ${row.minRank} to ${formatDuration(row.maxNs)} on rank ${row.maxRank}`,
            onPick: () => pick(row),
          }))}
        />
      )}
    </TablePanel>
  );
}
