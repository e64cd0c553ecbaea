import type { JSX } from 'react';
import { formatDuration } from '../../base/units.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { WAITS } from '../../reports/tables/waits.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import { TablePanel } from './table-panel.tsx';

const PARTS = [
  { field: 'lateSenderNs', text: 'Sent late', kind: CallKind.pointToPoint },
  { field: 'lateReceiverNs', text: 'Received late', kind: CallKind.waiting },
  { field: 'collectiveNs', text: 'Late to collectives', kind: CallKind.collective },
  { field: 'oneSidedNs', text: 'Held epochs', kind: CallKind.otherMpi },
  { field: 'unreturnedNs', text: 'Never came', kind: CallKind.runtime },
] as const;

export function WaitsPanel(): JSX.Element {
  const { theme } = useTheme();
  const keys = PARTS.map(({ text, kind }) => ({ text, colour: colourOfKind(theme, kind) }));
  return (
    <TablePanel spec={WAITS}>
      {({ rows, pick }) => (
        <BarChart
          title="Waiting, by the rank with which it began"
          keys={keys.filter((_, part) => rows.some((row) => row[PARTS[part].field] > 0))}
          format={formatDuration}
          bars={rows.slice(0, MOST_BARS).map((row) => ({
            label: `rank ${row.rank}`,
            parts: PARTS.map(({ field }, part) => ({ value: row[field], colour: keys[part].colour })),
            hint: `Rank ${row.rank} caused ${formatDuration(row.causedNs)}, and waited ${formatDuration(row.lostNs)} itself`,
            onPick: () => pick(row),
          }))}
        />
      )}
    </TablePanel>
  );
}
