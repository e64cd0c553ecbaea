import type { CallId } from '../model/findings.ts';
import type { Answer, PlacedCall } from './answer.ts';
import type { EfficiencyOverTime, PathLine, PathTable, Performance } from './efficiency.ts';
import type { EventId } from './events.ts';
import type { ClockChoice } from './info.ts';
import type { TableRequest } from './tables.ts';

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

/** From the start of the sending call to the end of the call that received. Ends can lie outside the picture. */
export interface Arrow {
  fromXPx: number;
  fromYPx: number;
  toXPx: number;
  toYPx: number;
  isFlow: boolean;
  /** Its row is -1 for a message that was sent outside any call. */
  send: EventId;
}

export interface Arrows {
  /** All that are in view, or none if they are too many. */
  arrows: Arrow[];
  areTooMany: boolean;
}

export interface Partner extends PlacedCall {
  /**
   * What that call is to the selected one: it sent what the selected call received, it received what the selected
   * call sent, it is another member's call of the same collective, it is the other end of a flow, or one of
   * the two launched the other on a GPU.
   */
  role: 'sender' | 'receiver' | 'member' | 'flow' | 'launch' | 'kernel';
  /** Of the message; 0 otherwise. */
  bytes: number;
}

export interface Partners {
  /** At most 4,096 of `total`; empty for a call that involves nobody else. */
  partners: Partner[];
  total: number;
  /** The call that the selected one waited for; null when it waited for nobody. */
  last: PlacedCall | null;
  /** How long the selected call waited for it. */
  waitNs: number;
  /** The same in words: "This call waited 12 ms for rank 3 to send." Empty without partners. */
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
  verdict: 'finished' | 'deadlock' | 'collective-mismatch' | 'unfinished' | 'still-running' | 'unsafe-send' | 'unknown';
  /** The verdict in a sentence; for `unknown`, why the trace cannot tell. */
  sentence: string;
  /** Culprits first. */
  groups: RankGroup[];
  /** Of a deadlock or an unsafe send. Empty when there is none, as when ranks wait for one that has finalized. */
  cycle: CycleStep[];
}

export interface WaitRow {
  rank: number;
  /** The time that it waited, and the waiting of all ranks that began with it. Over all ranks, the two sums are equal. */
  lostNs: number;
  causedNs: number;
  /** `causedNs` by the first wait of each chain. `unreturnedNs` is of calls that were still waiting at the end. */
  lateSenderNs: number;
  lateReceiverNs: number;
  collectiveNs: number;
  oneSidedNs: number;
  unreturnedNs: number;
  /** Of the calls that waited for it, the one that cost the most. */
  worst: PlacedCall | null;
}

export interface WaitTable {
  /** The worst culprit first. */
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
  headline(request: null): Omit<Performance, 'findings'>;
  efficiencyOverTime(request: TableRequest & { binCount: number }): Answer<EfficiencyOverTime>;
  pathTable(request: TableRequest): Answer<PathTable>;
  pathLine(request: { clock: ClockChoice; fromNs: number; toNs: number; widthPx: number }): Answer<PathLine>;
}
