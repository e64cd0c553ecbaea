import type { WaitRow } from '../../protocol/analysis.ts';
import { durationColumn, labelColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const WAITS: TableSpec<'waitTable', WaitRow> = {
  name: 'waits',
  title: 'Waits',
  rowIs: 'rank',
  query: 'waitTable',
  rows: ({ rows }) => rows,
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    durationColumn('causedNs', 'Cost others', (row) => row.lateSenderNs + row.collectiveNs, {
      hint: 'All the time that other ranks lost to it',
    }),
    durationColumn('lateSenderNs', 'By late sends', (row) => row.lateSenderNs),
    durationColumn('collectiveNs', 'At collectives', (row) => row.collectiveNs),
    durationColumn('lostNs', 'Lost to others', (row) => row.sufferedNs),
  ],
  caveat: ({ caveat }) => caveat,
  placeOf: ({ rank, worst }) => ({ ranks: worst ? [rank, worst.rank] : [rank], call: worst }),
};
