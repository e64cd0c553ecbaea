// What comparing asks of one run. Two runs may be in different engines, so their replies are compared, not their traces.
import type { ClockChoice } from './info.ts';

/** Times on the axis by which two runs can be lined up. */
export interface Landmarks {
  /** When the last rank left `MPI_Init`; null in a trace without it. */
  initEndNs: number | null;
  /** The time steps of the first rank that has any. */
  stepNumbers: Float64Array;
  stepStartNs: Float64Array;
}

export interface SequenceRequest {
  /** An index into `TraceInfo.processes`. */
  process: number;
  /** 0, or the `nextBlock` of the reply before. */
  block: number;
  /** Peers, tags and roots count too. Formats record them differently, so this is for two runs of one format. */
  hasArguments: boolean;
}

/** A stretch of a rank's communication, without the polls, whose number differs from run to run. */
export interface CallSequence {
  lane: number;
  rows: Float64Array;
  /** Equal for calls that ask the same of MPI. */
  signatures: Int32Array;
  nextBlock: number | null;
}

export interface CompareQueries {
  landmarks(request: { clock: ClockChoice }): Landmarks;
  /** It ends early, with `isCut`, where the recorder dropped calls. */
  callSequence(request: SequenceRequest): CallSequence & { isCut: boolean };
}
