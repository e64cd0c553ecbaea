import type { JSX } from 'react';
import { formatDuration } from '../../base/units.ts';
import type { CallRow } from '../../protocol/analysis.ts';
import { BarChart, MOST_BARS } from '../charts/bar-chart.tsx';
import { useTheme } from '../shell/theme-choice.ts';
import type { Session } from '../state/session.ts';
import { useSession, useTraceInfo } from '../state/session.ts';
import { changeView, currentView } from '../state/view-store.ts';
import { Swatch } from '../timeline/swatch.tsx';
import { Answered, Scope, useAnalysis, useTableRequest } from './answer.tsx';
import { bytesColumn, type Column, countColumn, durationColumn, rankColumn } from './columns.ts';
import { Table } from './table.tsx';

const COLUMNS: Column<CallRow>[] = [
  { title: 'Call', value: (row) => row.text },
  countColumn('Count', (row) => row.count),
  bytesColumn('Bytes', (row) => row.bytes),
  durationColumn('Inclusive', (row) => row.inclusiveNs, 'Over all ranks, with the calls inside it'),
  durationColumn('Exclusive', (row) => row.exclusiveNs, 'Over all ranks, without the calls inside it'),
  durationColumn('Min', (row) => row.minNs, 'The least inclusive time on one rank'),
  durationColumn('Mean', (row) => row.meanNs, 'Inclusive time per rank'),
  durationColumn('Max', (row) => row.maxNs, 'The most inclusive time on one rank'),
  rankColumn('Max rank', (row) => row.maxRank, 'The rank with the most'),
];

function highlight(session: Session, { text }: CallRow): void {
  const { highlighted } = currentView(session);
  changeView(session, { highlighted: highlighted.length === 1 && highlighted[0] === text ? [] : [text] });
}

export function CallsPanel(): JSX.Element {
  const session = useSession();
  const { names } = useTraceInfo();
  const { theme } = useTheme();
  const request = useTableRequest();
  return (
    <Answered asked={useAnalysis('callTable', request)}>
      {({ rows }) => (
        <>
          <Table
            name="calls"
            columns={COLUMNS}
            rows={rows}
            onPick={(row) => highlight(session, row)}
            iconOf={(row) => <Swatch name={row.name} />}
          >
            <Scope range={request.range} />
          </Table>
          <BarChart
            title="Mean time per rank, with the least and the most"
            format={formatDuration}
            bars={rows.slice(0, MOST_BARS).map((row) => ({
              label: row.text,
              parts: [{ value: row.meanNs, colour: theme.shades[names[row.name].shade] }],
              spread: [row.minNs, row.maxNs],
              hint: `${row.text}: from ${formatDuration(row.minNs)} on rank ${row.minRank} to ${formatDuration(row.maxNs)} on rank ${row.maxRank}`,
              onPick: () => highlight(session, row),
            }))}
          />
        </>
      )}
    </Answered>
  );
}
