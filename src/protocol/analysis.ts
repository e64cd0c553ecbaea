import type { CallId } from '../model/findings.ts';
import type { ClockChoice } from './info.ts';
import type { TableRequest } from './tables.ts';

/** The trace lacks the facts. `cannotTell` is a whole sentence that says why. */
export interface CannotTell {
  cannotTell: string;
}

export type Answer<Reply> = Reply | CannotTell;

export function isCannotTell<Reply extends object>(answer: Answer<Reply>): answer is CannotTell {
  return 'cannotTell' in answer;
}

/** A call and where it is on the axis, so that a click can zoom to it. */
export interface PlacedCall {
  id: CallId;
  rank: number;
  name: string;
  startNs: number;
  endNs: number;
  depth: number;
}

export interface ClockReport {
  /** `none`: the recorded times are kept, because they agree or because nothing ties the ranks together. */
  method: 'none' | 'collectives' | 'messages' | 'collectives+messages';
  /** A sentence or two: what was done, and on what evidence. */
  explanation: string;
  /** By process. `uncertaintyNs` is null where nothing bounds that clock from both sides. */
  rows: { rank: number; offsetNs: number; driftPpm: number; uncertaintyNs: number | null }[];
}

/** Pixels are the caller's own; x counts from `fromNs`. */
export interface ArrowRequest {
  clock: ClockChoice;
  fromNs: number;
  toNs: number;
  widthPx: number;
  heightPx: number;
  /** By lane: the y at which its arrows end. Outside 0 to `heightPx` when scrolled away; NaN to leave the lane out. */
  laneYPx: Float32Array;
  /** The reply has no more than this many. */
  maxArrows: number;
}

export const ArrowKind = { message: 0, flow: 1 } as const;

/** From the start of the sending call to the end of the call that received. Ends can lie outside the picture. */
export interface Arrows {
  count: number;
  fromXPx: Float32Array;
  fromYPx: Float32Array;
  toXPx: Float32Array;
  toYPx: Float32Array;
  kind: Uint8Array;
  /** How many messages the arrow stands for: 1 unless `isBundled`, and then an estimate. */
  size: Float32Array;
  /** There were too many to draw one by one, so each arrow is one real message that stands for those near it. */
  isBundled: boolean;
  /** How many are in view; an estimate when `isBundled`. */
  total: number;
}

export interface Partner extends PlacedCall {
  /**
   * What that call is to the selected one: it sent what the selected call received, it received what the selected
   * call sent, it is another member's call of the same collective, or it is the other end of a flow.
   */
  role: 'sender' | 'receiver' | 'member' | 'flow';
  /** Of the message; 0 otherwise. */
  bytes: number;
}

export interface Partners {
  /** At most 4,096 of `total`; empty for a call that involves nobody else. */
  partners: Partner[];
  total: number;
  /** Of the selected call and its partners, the one that started last. Null without partners. */
  last: PlacedCall | null;
  /** How long the selected call waited for it. */
  waitNs: number;
  /** The same in words: "Rank 3 came last, 12 ms after this call began." Empty without partners. */
  sentence: string;
}

/** Ranks that stopped in the same kind of place, for the same reason. */
export interface RankGroup {
  ranks: number[];
  /**
   * `deadlocked` and `stopped` (waits for nobody, short of `MPI_Finalize`) are the culprits, and `blocked` ranks are
   * stuck behind them. `in-flight` ranks were in a call that could have returned. `unknown`: the trace does not say.
   */
  state: 'deadlocked' | 'stopped' | 'blocked' | 'in-flight' | 'finished' | 'unknown';
  /** "ranks 0-510 wait in MPI_Allreduce for rank 511" */
  sentence: string;
  /** The first rank's open call, or else its last one. */
  call: PlacedCall | null;
  /** Indices of the groups that this one waits for: the wait-for graph with like ranks merged. */
  waitsFor: number[];
}

/** One rank of a cycle. It waits for the next one, and the last one for the first. */
export interface CycleStep {
  rank: number;
  call: PlacedCall | null;
  /** "MPI_Send of 1 MiB to rank 1, tag 7" */
  label: string;
}

export interface Whereabouts {
  verdict: 'finished' | 'deadlock' | 'collective-mismatch' | 'unfinished' | 'unsafe-send' | 'unknown';
  /** The verdict in a sentence; for `unknown`, why the trace cannot tell. */
  sentence: string;
  /** Culprits first. */
  groups: RankGroup[];
  /** Of a deadlock or an unsafe send. Empty when there is none, as when ranks wait for one that has finalized. */
  cycle: CycleStep[];
}

export interface WaitRow {
  rank: number;
  /** Time that other ranks lost because this one sent late, or came last to a collective. */
  lateSenderNs: number;
  collectiveNs: number;
  /** Time that this rank lost to others. */
  sufferedNs: number;
  /** The call of another rank that waited longest for it. */
  worst: PlacedCall | null;
}

export interface WaitTable {
  /** The worst culprit first. Ranks that neither caused nor suffered a wait are left out. */
  rows: WaitRow[];
  /** What the table leaves out, and why; or empty. */
  caveat: string;
}

/** All but `clocks` wait for the analyses: ask once `Status.isAnalysing` is false. */
export interface AnalysisQueries {
  clocks(request: null): ClockReport;
  arrows(request: ArrowRequest): Answer<Arrows>;
  partners(request: { clock: ClockChoice; id: CallId }): Answer<Partners>;
  whereabouts(request: { clock: ClockChoice }): Whereabouts;
  waitTable(request: TableRequest): Answer<WaitTable>;
}
