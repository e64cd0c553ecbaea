import { objectList } from '../../base/object-list.ts';
import type { Member } from '../base/groups.ts';
import type { Mailbox } from './mailroom.ts';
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
  isSend = false;
  state: EndState = EndState.pending;
  /** How many still need it: its own call or request, the log, and the replay's steps. */
  holds = 0;
  /** It may take its place in the order of its channel: nothing can change its peer, or cancel it. */
  isSettled = false;
  /** The channel that it has been put on. */
  mailbox: Mailbox | null = null;
  /** Nothing in the trace can be its partner. */
  isLost = false;
  /** The replay has come to the call that posted it. */
  isReplayed = false;
  /** The replay is held up until its partner is. */
  isAwaited = false;
  /** For the rehearsal: its lane's steps before it was posted, and the step that waits for its partner, or -1. */
  stepsBefore = 0;
  step = -1;
  /** It might have taken another message in another run. */
  isWildcard = false;
  /** A send's `SendMode`; -1 for a receive. */
  mode = -1;
  partner: MessageEnd | null = null;
  nextInChannel: MessageEnd | null = null;
  member: Member | undefined = undefined;
  /** A world rank, `ANY_SOURCE` or `ABSENT`. */
  peerRank = 0;
  tag = 0;
  bytes = 0;
  /** The call that posted it; -1 for an op outside any call. */
  row = 0;
  startNs = NaN;
  /** The call that completed it, and for a receive the op that says so. */
  doneTrack: Track;
  doneRow = -1;
  doneBlock = 0;
  doneOp = 0;
  doneNs = Infinity;

  constructor(public track: Track) {
    this.doneTrack = track;
  }
}

/** Ends are used again, which spares the garbage collector and keeps them in the processor's cache. */
export class EndPool {
  private readonly spare = objectList<MessageEnd>();

  /** The caller has the one hold on it, and fills in its envelope. */
  take(isSend: boolean, track: Track, row: number, startNs: number): MessageEnd {
    const end = this.spare.pop() ?? new MessageEnd(track);
    end.isSend = isSend;
    end.state = EndState.pending;
    end.holds = 1;
    end.isSettled = end.isLost = end.isReplayed = end.isAwaited = end.isWildcard = false;
    end.mode = end.doneRow = end.step = -1;
    end.partner = end.mailbox = null;
    end.track = end.doneTrack = track;
    end.row = row;
    end.startNs = startNs;
    end.doneNs = Infinity;
    return end;
  }

  /** Each end of a message looks at the other, so the two are given back together. */
  release(end: MessageEnd): void {
    if (--end.holds === 0 && end.partner?.holds === 0) this.spare.push(end, end.partner);
  }
}
