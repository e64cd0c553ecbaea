import { isCannotTell } from '../../protocol/answer.ts';
import type { RankTimes } from '../../protocol/tables.ts';
import { CallKind } from '../../protocol/vocabulary.ts';
import { type Column, durationColumn, labelColumn, realColumn } from '../columns.ts';
import type { TableSpec } from '../table-spec.ts';

export interface RankRow {
  times: RankTimes;
  /** Its place in the lists of `times`. */
  at: number;
}

function kindColumn(name: string, title: string, kind: CallKind): Column<RankRow> {
  return durationColumn(name, title, ({ times, at }) => times.kindNs[kind][at], { isOptional: true });
}

export const RANKS: TableSpec<'rankTimes', RankRow> = {
  name: 'ranks',
  title: 'Time per rank',
  rowIs: 'rank',
  query: 'rankTimes',
  rows: (times) => times.ranks.map((_, at) => ({ times, at })),
  keys: ['rank'],
  columns: [
    labelColumn('rank', 'Rank', ({ times, at }) => times.ranks[at]),
    durationColumn('usefulNs', 'Useful', ({ times, at }) => times.usefulNs[at], {
      hint: 'Outside MPI, between MPI_Init and MPI_Finalize',
    }),
    durationColumn('mpiNs', 'In MPI', ({ times, at }) => times.mpiNs[at], {
      hint: 'Between MPI_Init and MPI_Finalize',
    }),
    durationColumn('cpuNs', 'CPU', ({ times, at }) => times.cpuNs?.[at], {
      hint: 'Of all its threads, between MPI_Init and MPI_Finalize',
      isOptional: true,
    }),
    realColumn('ipc', 'IPC', ({ times, at }) => times.ipc?.[at], {
      hint: 'Instructions per cycle, while it computes',
      isOptional: true,
    }),
    durationColumn('outsideNs', 'Outside calls', ({ times, at }) => times.outsideNs[at], { isOptional: true }),
    kindColumn('regionNs', 'Regions', CallKind.region),
    kindColumn('runtimeNs', 'Runtime', CallKind.runtime),
    kindColumn('gpuComputeNs', 'GPU compute', CallKind.gpuCompute),
    kindColumn('gpuCommunicationNs', 'GPU communication', CallKind.gpuCommunication),
    kindColumn('gpuCopyNs', 'GPU copies', CallKind.gpuCopy),
    kindColumn('fileIoNs', 'File I/O', CallKind.fileIo),
    kindColumn('otherMpiNs', 'Other MPI', CallKind.otherMpi),
    kindColumn('pointToPointNs', 'Point-to-point', CallKind.pointToPoint),
    kindColumn('waitingNs', 'Waiting', CallKind.waiting),
    kindColumn('collectiveNs', 'Collectives', CallKind.collective),
  ],
  caveat: ({ efficiency }) => (isCannotTell(efficiency) ? efficiency.cannotTell : ''),
  placeOf: ({ times, at }) => ({ ranks: [times.ranks[at]] }),
};
