import { type JSX, useMemo } from 'react';
import { countOf, formatCount } from '../../base/units.ts';
import type { MarkerTable, MarkerTypeRow } from '../../protocol/analysis.ts';
import { MarkerGrid } from '../charts/marker-grid.tsx';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { changeView, useView } from '../state/view-store.ts';
import { showRanks } from '../timeline/navigation.ts';
import { Swatch } from '../timeline/swatch.tsx';
import { Answered, useAnalysis } from './answer.tsx';
import { type Column, countColumn, instantColumn, rankColumn } from './columns.ts';
import { Table } from './table.tsx';

interface Placement {
  type: MarkerTypeRow;
  rank: number;
  process: number;
}

const COLUMNS: Column<Placement>[] = [
  { title: 'Marker', value: ({ type }) => type.text },
  rankColumn('Rank', ({ rank }) => rank),
  countColumn('Count', ({ type, process }) => type.count[process]),
  instantColumn('First', ({ type, process }) => type.firstNs[process]),
  instantColumn('Last', ({ type, process }) => type.lastNs[process]),
];

function show(session: Session, type: MarkerTypeRow, ranks: number[], fromNs = 0, toNs = 0): void {
  changeView(session, { highlighted: [type.text] });
  showRanks(session, ranks, toNs > fromNs ? { fromNs, toNs } : null);
}

function Placements({ table }: { table: MarkerTable }): JSX.Element {
  const session = useSession();
  const { ranks, types, typeCount } = table;
  const rows = useMemo(
    () => types.flatMap((type) => ranks.map((rank, process) => ({ type, rank, process }))),
    [ranks, types],
  );
  if (types.length === 0) return <p className="empty">This trace has no markers.</p>;
  return (
    <>
      <Table
        name="markers"
        columns={COLUMNS}
        rows={rows}
        iconOf={({ type }) => <Swatch name={type.name} isMarker />}
        onPick={({ type, rank, process }) => show(session, type, [rank], type.firstNs[process], type.lastNs[process])}
      >
        <strong>
          {typeCount > types.length && `${formatCount(types.length)} of `}
          {countOf(typeCount, 'marker type')}
        </strong>
      </Table>
      <MarkerGrid table={table} onPick={(...picked) => show(session, ...picked)} />
    </>
  );
}

export function MarkersPanel(): JSX.Element {
  const clock = useView(({ view }) => view.clock);
  return <Answered asked={useAnalysis('markerTable', { clock })}>{(table) => <Placements table={table} />}</Answered>;
}
