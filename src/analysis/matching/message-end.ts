import type { Seat } from '../base/groups.ts';
import type { Track } from './track.ts';

export const EndState = {
  /** Its request is active, or its call never returned. */
  pending: 0,
  complete: 1,
  cancelled: 2,
  /** Freed while active: it takes its message unseen. */
  released: 3,
} as const;
export type EndState = (typeof EndState)[keyof typeof EndState];

/** A send or a receive. It lives only while its message is in flight. Times are its lane's own. */
export class MessageEnd {
  state: EndState = EndState.pending;
  /** It may take its place in the order of its channel: nothing can change its peer, or cancel it. */
  isSettled = false;
  /** Nothing in the trace can be its partner. */
  isLost = false;
  /** The replay has come to the call that posted it. */
  isReplayed = false;
  /** The replay is held up until its partner is. */
  isAwaited = false;
  /** It might have taken another message in another run. */
  isWildcard = false;
  /** It has been put on its channel. */
  isQueued = false;
  /** A send's `SendMode`; -1 for a receive. */
  mode = -1;
  partner: MessageEnd | null = null;
  nextInChannel: MessageEnd | null = null;
  seat: Seat | undefined = undefined;
  /** A world rank, `ANY_SOURCE` or `ABSENT`. */
  peerRank = 0;
  tag = 0;
  bytes = 0;
  /** The call that posted it; -1 for an op outside any call. */
  readonly row: number = 0;
  readonly startNs: number = NaN;
  /** The call that completed it, and for a receive the op that says so. */
  doneTrack: Track;
  doneRow = -1;
  doneBlock = 0;
  doneOp = 0;
  doneNs = Infinity;

  constructor(
    readonly isSend: boolean,
    readonly track: Track,
    row: number,
    startNs: number,
  ) {
    this.row = row;
    this.startNs = startNs;
    this.doneTrack = track;
  }
}
