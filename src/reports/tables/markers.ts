import { formatCount } from '../../base/units.ts';
import type { MarkerTypeRow } from '../../protocol/tables.ts';
import { countColumn, instantColumn, labelColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export interface MarkerRow {
  type: MarkerTypeRow;
  rank: number;
  /** Its place in the type's lists. */
  at: number;
}

export const MARKERS: TableSpec<'markerTable', MarkerRow> = {
  name: 'markers',
  title: 'Markers',
  rowIs: 'marker type on a rank',
  query: 'markerTable',
  rows: ({ types, ranks }) => types.flatMap((type) => ranks.map((rank, at) => ({ type, rank, at }))),
  keys: ['name', 'rank'],
  columns: [
    textColumn('name', 'Marker', ({ type }) => type.text),
    labelColumn('rank', 'Rank', ({ rank }) => rank),
    countColumn('count', 'Count', ({ type, at }) => type.count[at]),
    instantColumn('firstNs', 'First', ({ type, at }) => type.firstNs[at]),
    instantColumn('lastNs', 'Last', ({ type, at }) => type.lastNs[at]),
  ],
  caveat: ({ types, typeCount }) =>
    typeCount > types.length
      ? `These are ${formatCount(types.length)} of ${formatCount(typeCount)} types. Choose fewer ranks to see more.`
      : '',
  placeOf: ({ type: { text, firstNs, lastNs }, rank, at }) => ({
    name: text,
    ranks: [rank],
    range: lastNs[at] > firstNs[at] ? { fromNs: firstNs[at], toNs: lastNs[at] } : null,
  }),
};
