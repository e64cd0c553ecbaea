import type { JSX } from 'react';
import { formatDuration } from '../../base/units.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { WAITS } from '../../reports/tables/waits.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { TablePanel } from './table-panel.tsx';

export function WaitsPanel(): JSX.Element {
  const { theme } = useTheme();
  const keys = [
    { text: 'Late sends', colour: colourOfKind(theme, CallKind.pointToPoint) },
    { text: 'Last to a collective', colour: colourOfKind(theme, CallKind.collective) },
  ];
  return (
    <TablePanel spec={WAITS}>
      {({ rows, pick }) => (
        <BarChart
          title="Time that others lost, by the rank that caused it"
          keys={keys}
          format={formatDuration}
          bars={rows.slice(0, MOST_BARS).map((row) => ({
            label: `rank ${row.rank}`,
            parts: [row.lateSenderNs, row.collectiveNs].map((value, part) => ({ value, colour: keys[part].colour })),
            hint: `Rank ${row.rank}: ${formatDuration(row.lateSenderNs)} by late sends, ${formatDuration(row.collectiveNs)} at collectives`,
            onPick: () => pick(row),
          }))}
        />
      )}
    </TablePanel>
  );
}
