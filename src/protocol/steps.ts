import type { Answer } from './answer.ts';
import type { ClockChoice } from './info.ts';
import type { TableRequest } from './tables.ts';

/** A step starts when the last rank has begun it, and ends when the last rank has ended it. */
export interface StepRow {
  step: number;
  startNs: number;
  durationNs: number;
  /** The rank that spent the most time outside MPI in it, and that time. */
  slowestRank: number;
  slowestNs: number;
  writtenBytes: number;
  /** Why it stands out; empty for a usual step. */
  remark: string;
}

export interface StepTable {
  rows: StepRow[];
  /** The program did not mark them. */
  areFound: boolean;
  /** Where the steps come from, and which stand out, in whole sentences. */
  caveat: string;
}

/** A loop of ranks that behave alike. */
export interface LoopRow {
  ranks: number[];
  /** 0 for an outermost loop. Each loop comes before those inside it. */
  depth: number;
  /** The first calls of its body. */
  calls: string;
  /** How often it was entered, and its iterations over all of those. */
  runs: number;
  iterations: number;
  /** The mean over its ranks. */
  timeNs: number;
}

/** The steps in view. Those narrower than a few pixels are joined, `count` to a piece. */
export interface StepBand {
  pieces: { step: number; count: number; fromNs: number; toNs: number; standsOut: boolean }[];
  areFound: boolean;
}

export interface StepQueries {
  /** Null without steps, and unless `mustWait`, while those of a large trace are still being found. */
  stepBand(request: {
    clock: ClockChoice;
    fromNs: number;
    toNs: number;
    widthPx: number;
    mustWait: boolean;
  }): StepBand | null;
  stepTable(request: TableRequest): Answer<StepTable>;
  /** Always of the whole run. */
  loopTable(request: TableRequest): Answer<{ rows: LoopRow[] }>;
}
