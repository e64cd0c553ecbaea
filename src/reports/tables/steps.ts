import { formatRanks } from '../../base/units.ts';
import type { LoopRow, StepRow } from '../../protocol/steps.ts';
import { bytesColumn, countColumn, durationColumn, instantColumn, labelColumn, textColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export const STEPS: TableSpec<'stepTable', StepRow> = {
  name: 'steps',
  title: 'Steps',
  rowIs: 'time step, marked or found',
  query: 'stepTable',
  rows: ({ rows }) => rows,
  keys: ['step'],
  columns: [
    labelColumn('step', 'Step', (row) => row.step),
    instantColumn('startNs', 'Start', (row) => row.startNs, { hint: 'When the last rank began it' }),
    durationColumn('durationNs', 'Length', (row) => row.durationNs),
    labelColumn('slowestRank', 'Slowest rank', (row) => row.slowestRank, {
      hint: 'The one with the most time outside MPI',
    }),
    durationColumn('slowestNs', 'Its work', (row) => row.slowestNs),
    bytesColumn('writtenBytes', 'Written', (row) => row.writtenBytes, { isOptional: true }),
    textColumn('remark', 'Stands out', (row) => row.remark, { isOptional: true }),
  ],
  caveat: ({ caveat }) => caveat,
  placeOf: ({ slowestRank, startNs, durationNs }) => ({
    ranks: [slowestRank],
    range: { fromNs: startNs, toNs: startNs + durationNs },
  }),
};

export const LOOPS: TableSpec<'loopTable', LoopRow> = {
  name: 'loops',
  title: 'Loops',
  rowIs: 'loop of ranks that behave alike',
  query: 'loopTable',
  rows: ({ rows }) => rows,
  keys: ['ranks', 'depth', 'calls'],
  columns: [
    textColumn('ranks', 'Ranks', (row) => formatRanks(row.ranks)),
    labelColumn('depth', 'Depth', (row) => row.depth, {
      hint: 'A loop lies in the nearest one above it of less depth',
    }),
    textColumn('calls', 'Calls in its body', (row) => row.calls),
    countColumn('runs', 'Entered', (row) => row.runs),
    countColumn('iterations', 'Iterations', (row) => row.iterations),
    durationColumn('timeNs', 'Time per rank', (row) => row.timeNs),
  ],
  caveat: () => 'Loops are of the whole run.',
  placeOf: ({ ranks }) => ({ ranks }),
};
