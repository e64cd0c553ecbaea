import type { ClockReport } from '../../protocol/analysis.ts';
import { durationColumn, labelColumn, realColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const CLOCKS: TableSpec<'clocks', ClockReport['rows'][number]> = {
  name: 'clocks',
  title: 'Clocks',
  rowIs: 'rank',
  query: 'clocks',
  rows: ({ rows }) => rows,
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    durationColumn('offsetNs', 'Offset', (row) => row.offsetNs, {
      hint: "What was added to the rank's own time",
      isSummed: false,
    }),
    realColumn('driftPpm', 'Drift (ppm)', (row) => row.driftPpm),
    durationColumn('uncertaintyNs', 'Uncertainty', (row) => row.uncertaintyNs, {
      hint: 'Empty where nothing bounds the clock from both sides',
      isSummed: false,
    }),
  ],
  placeOf: ({ rank }) => ({ ranks: [rank] }),
};
