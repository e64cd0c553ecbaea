import type { Finding } from '../model/findings.ts';

/** The factors of the POP model, from 0 to 1. One that the trace cannot give is null. */
export interface Efficiency {
  /** Mean useful time over elapsed time: `loadBalance` times `communication`. */
  parallel: number | null;
  /** Mean useful time over the most that any rank has. */
  loadBalance: number | null;
  /** The most useful time over elapsed time: `serialisation` times `transfer`. */
  communication: number | null;
  /** The most useful time over the length of the run on an ideal network. */
  serialisation: number | null;
  /** The length of the run on an ideal network over elapsed time. */
  transfer: number | null;
}

export const UNKNOWN_EFFICIENCY: Efficiency = {
  parallel: null,
  loadBalance: null,
  communication: null,
  serialisation: null,
  transfer: null,
};

/** How well a run used its ranks. */
export interface Performance {
  efficiency: Efficiency;
  /** One or two sentences: how efficient the run was, its largest loss, who caused it, and what to try. */
  headline: string;
  findings: Finding[];
}

/** Bins of equal width. A factor is NaN in a bin where no rank runs. */
export interface EfficiencyOverTime {
  fromNs: number;
  toNs: number;
  parallel: Float64Array;
  loadBalance: Float64Array;
  communication: Float64Array;
}

/** Where the critical path spends its time; the most first. */
export interface PathTable {
  lengthNs: number;
  /** How much shorter the run could be if the work on the path were balanced. */
  savingNs: number;
  /** `workNs` is the part outside MPI. */
  ranks: { rank: number; timeNs: number; share: number; workNs: number }[];
  /**
   * Exclusive time by call or region; a null name is the time outside them all. For work, `meanNs` is the mean rank's
   * time in it, and `savingNs` what the path has beyond that.
   */
  names: { name: string | null; timeNs: number; share: number; meanNs: number; savingNs: number }[];
  caveat: string;
}

/** The steps of the critical path in a view, in order. */
export interface PathLine {
  lanes: number[];
  fromNs: number[];
  toNs: number[];
}
