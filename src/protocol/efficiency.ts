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
