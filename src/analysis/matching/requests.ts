// What is in flight during the sweep. These objects live only until their message or collective is over.
import type { Flow, Semantics } from '../../model/call-semantics.ts';
import type { Contents } from '../../model/contents.ts';
import type { CallId } from '../../model/findings.ts';
import { ANY_SOURCE, ANY_TAG } from '../../model/ops.ts';
import type { Lane } from '../../model/trace.ts';
import type { Channel } from '../base/channel-map.ts';
import type { Group, Member } from '../base/groups.ts';

/** The last wait of a thread, and through it the chain of waits that decided when the thread got here. */
export interface PathStep {
  endNs: number;
  causeLane: number;
  /** The same for the thread that ended the wait, at that time. */
  before: PathStep | null;
  depth: number;
}

/** A call that posts or completes requests. Times are on the aligned axis. */
export class Call {
  /** From when it may have been waiting: its start, or that of the run of failed polls that it ends. */
  waitFromNs: number;
  /** The time between the polls of that run. */
  pollGapNs = 0;
  /** When its thread last left a call that communicates, and how long it has worked outside them. */
  idleFromNs = 0;
  usefulNs = 0;
  /** Emptied once the replay has left the call, or each call would keep the whole run alive. */
  completes: Request[] | null = null;
  joins: CollectiveCall[] | null = null;
  wildcardsPosted = 0;
  next: Call | null = null;
  /** The replay has come to it. Until then, `waiters` has the lanes that are held up for it. */
  isEntered = false;
  waiters: number[] | null = null;
  /** Once it is entered: its start on an ideal network, and its thread's waits so far. */
  idealNs = 0;
  waitedNs = 0;
  path: PathStep | null = null;

  constructor(
    readonly lane: Lane,
    readonly rank: number,
    /** -1 for an op outside any call. */
    readonly row: number,
    readonly semantics: Semantics,
    readonly startNs: number,
    readonly endNs: number,
  ) {
    this.waitFromNs = startNs;
  }

  get id(): CallId {
    return { lane: this.lane.index, row: this.row };
  }
}

export const EndState = {
  /** Its request is active, or its call never returned. */
  pending: 0,
  complete: 1,
  cancelled: 2,
  /** Freed while active: it takes its message unseen. */
  released: 3,
} as const;
export type EndState = (typeof EndState)[keyof typeof EndState];

/** A send or a receive. */
export class MessageEnd {
  state: EndState = EndState.pending;
  /** It may take its place in the order of its channel: nothing can change its peer, or cancel it. */
  isSettled = false;
  /** Nothing in the trace can be its partner. */
  isLost = false;
  /** It might have taken another message in another run. */
  isWildcard = false;
  /** False for a receive whose posting is not on file. `posting` is then the call that completed it. */
  isPostingKnown = true;
  /** A later call is expected to complete it. */
  hasRequest = false;
  /** The replay has left the call that completed it. */
  isReplayed = false;
  /** The lane whose replay is held up until more is known of its partner, or -1. */
  awaitedBy = -1;
  /** A send's `SendMode`; -1 for a receive. */
  mode = -1;
  partner: MessageEnd | null = null;
  channel: Channel | null = null;
  nextInChannel: MessageEnd | null = null;
  member: Member | undefined = undefined;
  /** A world rank, `ANY_SOURCE` or `ABSENT`. */
  peerRank = 0;
  tag = 0;
  bytes = 0;
  completion: Call | null = null;
  /** For a receive, the op that completed it. */
  doneBlock = 0;
  doneOp = 0;
  /** For a receive, how long its rank waited for this message. */
  waitNs = 0;
  /** When it was freed after MPI_Cancel, with no word on whether that came in time. */
  withdrawnNs: number | null = null;
  contents: Contents | null = null;

  constructor(
    readonly isSend: boolean,
    readonly posting: Call,
  ) {}

  /** A receive whose channel is known only once it completes. */
  get isUnresolved(): boolean {
    const isUnseen = this.state === EndState.pending || this.state === EndState.released;
    return isUnseen && (this.peerRank === ANY_SOURCE || this.tag === ANY_TAG);
  }
}

/** One member's call of a collective. */
export class CollectiveCall {
  contents: Contents | null = null;

  constructor(
    readonly instance: Instance,
    readonly member: Member,
    readonly posting: Call,
    readonly flow: Flow,
    /** In every MPI, it cannot return before all that its flow names have entered. */
    readonly synchronises: boolean,
    readonly bytes: number,
    /** A world rank; negative when there is none, or it is unknown. */
    readonly rootRank: number,
  ) {}

  get isRoot(): boolean {
    return this.rootRank === this.posting.rank;
  }
}

/** The k-th collective of a communicator. */
export class Instance {
  /** By `Member.place`. */
  readonly calls: (CollectiveCall | undefined)[];
  arrivedCount = 0;
  root: CollectiveCall | null = null;
  /** The call that started last. */
  last: Call | null = null;
  /** The first call that named a root, or else the first call. */
  model: CollectiveCall | null = null;
  /** Its calls, or those of an earlier instance, differ. */
  isMismatched = false;
  // How far the replay has come.
  enteredCount = 0;
  idealNs = 0;
  waiters: number[] | null = null;
  nextUnentered = 0;
  /** Made on demand: its calls by their start, and by rank the last to start of those with a lower one. */
  byStart: Call[] | null = null;
  lastBelow: Map<number, Call | null> | null = null;

  constructor(
    readonly group: Group,
    readonly ordinal: number,
    /** The members whose trace ends before it. */
    public absentCount: number,
  ) {
    this.calls = new Array(group.members.length);
  }

  /** No more calls will join it. */
  get isClosed(): boolean {
    return this.arrivedCount + this.absentCount >= this.calls.length;
  }
}

export type Request = MessageEnd | CollectiveCall;
