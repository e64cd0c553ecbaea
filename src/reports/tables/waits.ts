import type { WaitRow } from '../../protocol/analysis.ts';
import { durationColumn, labelColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

const PART = { hint: 'The part of what it caused that began in this way', isOptional: true };

export const WAITS: TableSpec<'waitTable', WaitRow> = {
  name: 'waits',
  title: 'Waits',
  rowIs: 'rank',
  query: 'waitTable',
  rows: ({ rows }) => rows,
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    durationColumn('causedNs', 'Caused', (row) => row.causedNs, {
      hint: 'The waiting of all ranks that began with it',
    }),
    durationColumn('lostNs', 'Waited', (row) => row.lostNs, { hint: 'The time that it waited for others' }),
    durationColumn('lateSenderNs', 'By sending late', (row) => row.lateSenderNs, PART),
    durationColumn('lateReceiverNs', 'By receiving late', (row) => row.lateReceiverNs, PART),
    durationColumn('collectiveNs', 'At collectives', (row) => row.collectiveNs, PART),
    durationColumn('oneSidedNs', 'At epochs and locks', (row) => row.oneSidedNs, PART),
    durationColumn('unreturnedNs', 'By never coming', (row) => row.unreturnedNs, PART),
  ],
  caveat: ({ caveat }) => caveat,
  placeOf: ({ rank, worst }) => ({ ranks: worst ? [rank, worst.rank] : [rank], call: worst }),
};
