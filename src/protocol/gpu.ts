import type { Answer, PlacedCall } from './answer.ts';
import type { Efficiency } from './efficiency.ts';
import type { TableRequest } from './tables.ts';
import type { TimeRange } from './view.ts';

/** Compute, exposed communication, copies and idle time add up to the span. */
export interface GpuTimes {
  /** From the first activity of a rank's GPUs to their last. */
  spanNs: number;
  idleNs: number;
  computeNs: number;
  communicationNs: number;
  /** Communication with no compute beside it. */
  exposedNs: number;
  /** Copies and fills with no kernel beside them. */
  copyNs: number;
  /** The part of the idle time that lies between profiling cycles. */
  unrecordedNs: number;
}

export interface GpuRow extends GpuTimes {
  rank: number;
}

/** The work that one step launched on one rank. */
export interface GpuStepRow extends GpuRow {
  step: number;
  range: TimeRange;
}

export interface GpuCollectiveRow {
  operation: string;
  group: string;
  /** NaN outside any step. */
  step: number;
  /** The members in the trace. */
  ranks: number[];
  startNs: number;
  /** Null for a kernel without partners. */
  lastRank: number | null;
  /** Of the member that came first. */
  waitNs: number | null;
  transferNs: number;
  /** Of one rank's input. */
  bytes: number | null;
  /** nccl-tests' algorithm bandwidth and bus bandwidth. */
  bytesPerSecond: number | null;
  busBytesPerSecond: number | null;
}

export interface GpuQueries {
  gpuTable(request: TableRequest): Answer<{ rows: GpuRow[]; efficiency: Efficiency }>;
  gpuSteps(request: TableRequest): Answer<{ rows: GpuStepRow[] }>;
  gpuCollectives(request: TableRequest): Answer<{ rows: (GpuCollectiveRow & { call: PlacedCall })[]; caveat: string }>;
}
