import type { PlacedCall } from '../../protocol/answer.ts';
import type { GpuCollectiveRow, GpuRow, GpuStepRow } from '../../protocol/gpu.ts';
import type { TraceInfo } from '../../protocol/info.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import {
  bytesColumn,
  type Column,
  countColumn,
  durationColumn,
  instantColumn,
  labelColumn,
  shareColumn,
  textColumn,
} from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

const TIME_COLUMNS: Column<GpuRow>[] = [
  durationColumn('spanNs', 'Span', (row) => row.spanNs, { hint: 'From the first activity on the GPU to the last' }),
  durationColumn('idleNs', 'Idle', (row) => row.idleNs),
  durationColumn('computeNs', 'Compute', (row) => row.computeNs),
  durationColumn('communicationNs', 'Communication', (row) => row.communicationNs),
  durationColumn('exposedNs', 'Exposed', (row) => row.exposedNs, { hint: 'Communication with no compute beside it' }),
  durationColumn('copyNs', 'Copies', (row) => row.copyNs, { hint: 'With no kernel beside them', isOptional: true }),
  shareColumn('overlap', 'Overlap', (row) => 1 - row.exposedNs / row.communicationNs, {
    hint: 'The share of communication that compute hides',
    isOptional: true,
  }),
];

function hasStreams({ lanes }: TraceInfo): boolean {
  return lanes.some(({ isGpuStream }) => isGpuStream);
}

export const GPU: TableSpec<'gpuTable', GpuRow> = {
  name: 'gpu',
  title: 'GPU',
  rowIs: 'rank with a GPU',
  query: 'gpuTable',
  rows: ({ rows }) => rows,
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', (row) => row.rank),
    ...TIME_COLUMNS,
    durationColumn('unrecordedNs', 'Not profiled', (row) => row.unrecordedNs, {
      hint: 'The part of the idle time that lies between profiling cycles',
      isOptional: true,
    }),
  ],
  appliesTo: hasStreams,
  placeOf: ({ rank }) => ({ ranks: [rank] }),
};

export const GPU_STEPS: TableSpec<'gpuSteps', GpuStepRow> = {
  name: 'gpu-steps',
  title: 'GPU steps',
  rowIs: 'ProfilerStep on a rank, with the GPU work that it launched',
  query: 'gpuSteps',
  rows: ({ rows }) => rows,
  keys: ['step', 'rank'],
  columns: [
    labelColumn('step', 'Step', (row) => row.step),
    labelColumn('rank', 'Rank', (row) => row.rank),
    ...TIME_COLUMNS,
  ],
  appliesTo: (info) => hasStreams(info) && info.lanes.some(({ series }) => series.some(({ kind }) => kind === 'step')),
  placeOf: ({ rank, range }) => ({ ranks: [rank], range }),
};

export const GPU_COLLECTIVES: TableSpec<'gpuCollectives', GpuCollectiveRow & { call: PlacedCall }> = {
  name: 'gpu-collectives',
  title: 'GPU collectives',
  rowIs: 'collective of NCCL, RCCL or Gloo',
  query: 'gpuCollectives',
  rows: ({ rows }) => rows,
  keys: ['operation', 'group', 'step', 'bytes'],
  columns: [
    instantColumn('startNs', 'Start', (row) => row.startNs),
    labelColumn('step', 'Step', (row) => row.step, { isOptional: true }),
    textColumn('operation', 'Operation', (row) => row.operation),
    textColumn('group', 'Group', (row) => row.group, { isOptional: true }),
    countColumn('ranks', 'Ranks', (row) => row.ranks.length, { hint: 'Its members in the trace', isSummed: false }),
    labelColumn('lastRank', 'Came last', (row) => row.lastRank, { isOptional: true }),
    durationColumn('waitNs', 'Wait', (row) => row.waitNs, {
      hint: 'From the first member to the last',
      isOptional: true,
    }),
    durationColumn('transferNs', 'Transfer', (row) => row.transferNs, { hint: "The last member's kernel" }),
    bytesColumn('bytes', 'Bytes', (row) => row.bytes, { hint: "Of one rank's input" }),
    bytesColumn('bytesPerSecond', 'Per second', (row) => row.bytesPerSecond, {
      hint: "nccl-tests' algorithm bandwidth",
      isSummed: false,
    }),
    bytesColumn('busBytesPerSecond', 'On the bus', (row) => row.busBytesPerSecond, {
      hint: "nccl-tests' bus bandwidth, to compare with the speed of a link",
      isSummed: false,
      isOptional: true,
    }),
  ],
  caveat: ({ caveat }) => caveat,
  appliesTo: ({ names }) =>
    names.some(({ kind, text }) => kind === CallKind.gpuCommunication || text.startsWith('gloo:')),
  // From the first member on, so that the wait is in sight.
  placeOf: ({ call, startNs }) => ({ call: { ...call, startNs } }),
};
