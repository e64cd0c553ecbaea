import type { PathTable } from '../../protocol/efficiency.ts';
import { durationColumn, labelColumn, shareColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const CRITICAL_PATH: TableSpec<'pathTable', PathTable['ranks'][number]> = {
  name: 'critical-path',
  title: 'Critical path',
  rowIs: 'rank',
  query: 'pathTable',
  rows: ({ ranks }) => ranks,
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    durationColumn('timeNs', 'On the path', (row) => row.timeNs),
    shareColumn('share', 'Share', (row) => row.share),
    durationColumn('workNs', 'Work', (row) => row.workNs, { hint: 'The part outside MPI' }),
  ],
  caveat: ({ caveat }) => caveat,
  placeOf: ({ rank }) => ({ ranks: [rank] }),
};

export const CRITICAL_CALLS: TableSpec<'pathTable', PathTable['names'][number]> = {
  name: 'critical-calls',
  title: 'Critical calls',
  rowIs: 'call or region on the critical path',
  query: 'pathTable',
  rows: ({ names }) => names,
  keys: ['name'],
  columns: [
    textColumn('name', 'Call or region', (row) => row.name ?? '(outside calls)'),
    durationColumn('timeNs', 'On the path', (row) => row.timeNs, { hint: 'Exclusive time' }),
    shareColumn('share', 'Share', (row) => row.share),
    durationColumn('meanNs', 'Mean per rank', (row) => row.meanNs),
    durationColumn('savingNs', 'Saved if balanced', (row) => row.savingNs, {
      hint: 'How much shorter the run could be if every rank had the mean of this work',
    }),
  ],
  caveat: ({ caveat }) => caveat,
  placeOf: ({ name }) => (name === null ? {} : { name }),
};
