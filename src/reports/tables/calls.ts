import type { CallRow } from '../../protocol/tables.ts';
import { bytesColumn, countColumn, durationColumn, labelColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const CALLS: TableSpec<'callTable', CallRow> = {
  name: 'calls',
  title: 'Calls',
  rowIs: 'name of a call or region',
  query: 'callTable',
  rows: ({ rows }) => rows,
  keys: ['name'],
  columns: [
    textColumn('name', 'Call', (row) => row.text),
    countColumn('count', 'Count', (row) => row.count),
    bytesColumn('bytes', 'Bytes', (row) => row.bytes),
    durationColumn('inclusiveNs', 'Inclusive', (row) => row.inclusiveNs, {
      hint: 'Over all ranks, with the calls inside it',
    }),
    durationColumn('exclusiveNs', 'Exclusive', (row) => row.exclusiveNs, {
      hint: 'Over all ranks, without the calls inside it',
    }),
    durationColumn('minNs', 'Min', (row) => row.minNs, {
      hint: 'The least inclusive time on one rank',
      isSummed: false,
    }),
    durationColumn('meanNs', 'Mean', (row) => row.meanNs, { hint: 'Inclusive time per rank' }),
    durationColumn('maxNs', 'Max', (row) => row.maxNs, {
      hint: 'The most inclusive time on one rank',
      isSummed: false,
    }),
    labelColumn('maxRank', 'Max rank', (row) => row.maxRank, { hint: 'The rank with the most' }),
  ],
  placeOf: ({ text }) => ({ name: text }),
};
