import type { CallKind } from '../model/call-kind.ts';
import type { NameId } from '../model/trace.ts';
import type { Answer, PlacedCall } from './answer.ts';
import type { ClockChoice } from './info.ts';

/** A table covers `range`, or with null the whole run. Times are clipped to it; a call counts where it starts. */
export interface TableRequest {
  clock: ClockChoice;
  range: { fromNs: number; toNs: number } | null;
  /** A list such as `0-3,8`; left out or empty for all. */
  ranks?: string;
}

export interface CallRow {
  name: NameId;
  text: string;
  kind: CallKind;
  /** Sums over all ranks. */
  count: number;
  bytes: number;
  inclusiveNs: number;
  exclusiveNs: number;
  /** Inclusive time per rank, over all ranks present. */
  minNs: number;
  meanNs: number;
  maxNs: number;
  minRank: number;
  maxRank: number;
}

export interface CallTable {
  /** The most inclusive time first. */
  rows: CallRow[];
}

export interface RankTimes {
  /** By process. Each is measured on the thread that spends the most time in MPI. */
  ranks: number[];
  /** By `CallKind`, then by process: exclusive time. */
  kindNs: Float64Array[];
  /** By process: time in no call, between the thread's first and last event. */
  outsideNs: Float64Array;
  /** By process: time outside MPI and inside it, between `MPI_Init` and `MPI_Finalize`. NaN where the trace cannot tell. */
  usefulNs: Float64Array;
  mpiNs: Float64Array;
  /** By process: the CPU time of all its threads in that span. NaN where it was not recorded. */
  cpuNs?: Float64Array;
  /** By process: instructions per cycle while it computes. NaN without those counters. */
  ipc?: Float64Array;
  /**
   * From 0 to 1, of useful time, which is time outside MPI between `MPI_Init` and `MPI_Finalize`: its mean over its
   * maximum, its maximum over the elapsed time, and the product of the two.
   */
  efficiency: Answer<{ loadBalance: number; communication: number; parallel: number }>;
}

/** Point-to-point and one-sided traffic: an entry for each pair that has any, the most bytes first. */
export interface RankPairs {
  /** The size of the world. */
  rankCount: number;
  /** What collectives moved, which no pair holds. */
  collectiveBytes: number;
  sender: Int32Array;
  receiver: Int32Array;
  messages: Float64Array;
  bytes: Float64Array;
}

export interface FileRow {
  path: string;
  calls: number;
  readBytes: number;
  writtenBytes: number;
  timeNs: number;
  /** How many ranks used it. */
  rankCount: number;
  longest: PlacedCall | null;
}

export interface FileTable {
  /** The most time first. */
  rows: FileRow[];
}

export interface MarkerTypeRow {
  name: NameId;
  text: string;
  /** These follow `MarkerTable.ranks`. Times are NaN where the count is 0. */
  count: Float64Array;
  firstNs: Float64Array;
  lastNs: Float64Array;
  /** It has an `uneven-markers` finding. */
  isUneven: boolean;
}

export interface MarkerTable {
  /** By process. */
  ranks: number[];
  /** Uneven types first. With very many ranks and types, only the first of `typeCount`. */
  types: MarkerTypeRow[];
  typeCount: number;
}

/** Sums over the trace's events, which need no matching. */
export interface TableQueries {
  markerTable(request: TableRequest): Answer<MarkerTable>;
  callTable(request: TableRequest): Answer<CallTable>;
  rankTimes(request: TableRequest): Answer<RankTimes>;
  fileTable(request: TableRequest): Answer<FileTable>;
  pairTable(request: TableRequest): Answer<RankPairs>;
}
