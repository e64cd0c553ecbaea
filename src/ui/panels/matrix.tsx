import { range } from 'd3';
import { type JSX, useState } from 'react';
import { MATRIX } from '../../reports/tables/matrix.ts';
import { MatrixChart } from '../charts/matrix-chart.tsx';
import type { Traffic } from '../charts/traffic.ts';
import { Segments } from '../shell/segments.tsx';
import { useSession } from '../state/session.ts';
import { markRanks } from '../timeline/navigation.ts';
import { TablePanel } from './table-panel.tsx';

const MEASURES: ['bytes' | 'messages', string][] = [
  ['bytes', 'Bytes'],
  ['messages', 'Messages'],
];

export function MatrixPanel(): JSX.Element {
  const session = useSession();
  const [measure, setMeasure] = useState<'bytes' | 'messages'>('bytes');
  const markEnds = ({ senders, receivers }: Traffic): void =>
    markRanks(
      session,
      [senders, receivers].flatMap(([first, last]) => range(first, last + 1)),
    );
  return (
    <TablePanel
      spec={MATRIX}
      remarks={() => <Segments label="Chart" options={MEASURES} value={measure} onChange={setMeasure} />}
    >
      {({ reply, rows }) => (
        <MatrixChart pairs={rows} rankCount={reply.rankCount} measure={measure} onPick={markEnds} />
      )}
    </TablePanel>
  );
}
