import { range } from 'd3';
import { type JSX, useMemo, useState } from 'react';
import type { CommunicationMatrix, TableRequest } from '../../protocol/analysis.ts';
import { MatrixChart } from '../charts/matrix-chart.tsx';
import { formatRun, type Traffic, trafficOf } from '../charts/traffic.ts';
import { Segments } from '../shell/segments.tsx';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { markRanks } from '../timeline/navigation.ts';
import { Answered, Scope, useAnalysis, useTableRequest } from './answer.tsx';
import { bytesColumn, type Column, countColumn } from './columns.ts';
import { Table } from './table.tsx';

const MOST_BINS = 512;

const MEASURES: ['bytes' | 'messages', string][] = [
  ['bytes', 'Bytes'],
  ['messages', 'Messages'],
];

/** In CSV a run of ranks is its first one, since a spreadsheet would read `4-7` as a date. */
function columnsOf({ ranksPerBin }: CommunicationMatrix): Column<Traffic>[] {
  const unit = ranksPerBin > 1 ? `first of ${ranksPerBin} ranks` : undefined;
  return [
    { title: 'Sender', unit, value: (row) => row.senders[0], show: (row) => formatRun(row.senders) },
    { title: 'Receiver', unit, value: (row) => row.receivers[0], show: (row) => formatRun(row.receivers) },
    countColumn('Messages', (row) => row.messages),
    bytesColumn('Bytes', (row) => row.bytes),
    bytesColumn('Mean size', (row) => row.bytes / row.messages),
  ];
}

function markEnds(session: Session, { senders, receivers }: Traffic): void {
  markRanks(
    session,
    [senders, receivers].flatMap(([first, last]) => range(first, last + 1)),
  );
}

function Routes({ matrix, request }: { matrix: CommunicationMatrix; request: TableRequest }): JSX.Element {
  const session = useSession();
  const [measure, setMeasure] = useState<'bytes' | 'messages'>('bytes');
  const rows = useMemo(() => trafficOf(matrix).sort((a, b) => b.bytes - a.bytes), [matrix]);
  const columns = useMemo(() => columnsOf(matrix), [matrix]);
  return (
    <>
      <Table name="messages" columns={columns} rows={rows} onPick={(row) => markEnds(session, row)}>
        <Scope range={request.range} />
        <Segments label="Chart" options={MEASURES} value={measure} onChange={setMeasure} />
      </Table>
      {rows.length > 0 ? (
        <MatrixChart matrix={matrix} measure={measure} onPick={(row) => markEnds(session, row)} />
      ) : (
        <p className="empty">No messages were sent.</p>
      )}
    </>
  );
}

export function MessagesPanel(): JSX.Element {
  const request = useTableRequest();
  const asked = useAnalysis('matrix', { ...request, maxBins: MOST_BINS });
  return <Answered asked={asked}>{(matrix) => <Routes matrix={matrix} request={request} />}</Answered>;
}
