import type { JSX } from 'react';
import { formatDuration } from '../../base/units.ts';
import type { WaitRow } from '../../protocol/analysis.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { colourOfKind } from '../../scene/theme.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { markRanks, showRanks } from '../timeline/navigation.ts';
import { Answered, Scope, useAnalysis, useTableRequest } from './answer.tsx';
import { type Column, durationColumn, rankColumn } from './columns.ts';
import { Table } from './table.tsx';

const COLUMNS: Column<WaitRow>[] = [
  rankColumn('Rank', (row) => row.rank),
  durationColumn(
    'Cost others',
    (row) => row.lateSenderNs + row.collectiveNs,
    'All the time that other ranks lost to it',
  ),
  durationColumn('By late sends', (row) => row.lateSenderNs),
  durationColumn('At collectives', (row) => row.collectiveNs),
  durationColumn('Lost to others', (row) => row.sufferedNs),
];

function showWorstWait(session: Session, { rank, worst }: WaitRow): void {
  if (worst) showRanks(session, [rank, worst.rank], { fromNs: worst.startNs, toNs: worst.endNs }, worst.id);
  else markRanks(session, [rank]);
}

export function WaitsPanel(): JSX.Element {
  const session = useSession();
  const { theme } = useTheme();
  const request = useTableRequest();
  const keys = [
    { text: 'Late sends', colour: colourOfKind(theme, CallKind.pointToPoint) },
    { text: 'Last to a collective', colour: colourOfKind(theme, CallKind.collective) },
  ];
  return (
    <Answered asked={useAnalysis('waitTable', request)}>
      {({ rows, caveat }) => (
        <>
          <Table name="waits" columns={COLUMNS} rows={rows} onPick={(row) => showWorstWait(session, row)}>
            <Scope range={request.range} />
            {caveat && <span className="quiet">{caveat}</span>}
          </Table>
          {rows.length === 0 ? (
            <p className="empty">No rank waited for another.</p>
          ) : (
            <BarChart
              title="Time that others lost, by the rank that caused it"
              keys={keys}
              format={formatDuration}
              bars={rows.slice(0, MOST_BARS).map((row) => ({
                label: `rank ${row.rank}`,
                parts: [row.lateSenderNs, row.collectiveNs].map((value, part) => ({
                  value,
                  colour: keys[part].colour,
                })),
                hint: `Rank ${row.rank}: ${formatDuration(row.lateSenderNs)} by late sends, ${formatDuration(row.collectiveNs)} at collectives`,
                onPick: () => showWorstWait(session, row),
              }))}
            />
          )}
        </>
      )}
    </Answered>
  );
}
