import type { JSX } from 'react';
import { MARKERS } from '../../reports/tables/markers.ts';
import { MarkerGrid } from '../charts/marker-grid.tsx';
import { useSession } from '../state/session.ts';
import { Swatch } from '../timeline/swatch.tsx';
import { showPlace } from './show-row.ts';
import { TablePanel } from './table-panel.tsx';

export function MarkersPanel(): JSX.Element {
  const session = useSession();
  return (
    <TablePanel spec={MARKERS} iconOf={({ type }) => <Swatch name={type.name} isMarker />}>
      {({ reply, rows }) => (
        <MarkerGrid
          table={{ ...reply, types: [...new Set(rows.map(({ type }) => type))] }}
          onPick={({ text }, ranks) => showPlace(session, { name: text, ranks, range: null })}
        />
      )}
    </TablePanel>
  );
}
