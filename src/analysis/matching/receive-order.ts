import { objectList } from '../../base/object-list.ts';
import { ANY_SOURCE, ANY_TAG } from '../../model/ops.ts';
import { EndState, type MessageEnd } from './message-end.ts';

/** Its channel is known only once it completes. */
export function isUnresolved(receive: MessageEnd): boolean {
  const isUnseen = receive.state === EndState.pending || receive.state === EndState.released;
  return isUnseen && (receive.peerRank === ANY_SOURCE || receive.tag === ANY_TAG);
}

const ANY_GROUP = -1;

/** A clash only holds a receive back for longer. */
function patternOf(group: number, source: number, tag: number): number {
  return (Math.imul(group, 0x9e3779b1) + Math.imul(source, 0x85ebca6b) + Math.imul(tag, 0xc2b2ae35)) >> 2;
}

const EVERYTHING = patternOf(ANY_GROUP, ANY_SOURCE, ANY_TAG);

function fitsAny(patterns: Set<number>, { member, peerRank, tag }: MessageEnd): boolean {
  const group = member?.group.index ?? ANY_GROUP;
  return (
    patterns.has(EVERYTHING) ||
    patterns.has(patternOf(group, ANY_SOURCE, tag)) ||
    patterns.has(patternOf(group, ANY_SOURCE, ANY_TAG)) ||
    patterns.has(patternOf(group, peerRank, ANY_TAG))
  );
}

export interface ReceiveSink {
  addReceive(receive: MessageEnd): void;
}

/**
 * MPI matches receives in the order in which they were posted. One that follows an active wildcard has no known
 * place on its channel until the wildcard completes, and is held here until then.
 */
export class ReceiveOrder {
  held = objectList<MessageEnd>();
  /** The list is gone through only once it has doubled, which keeps the cost per receive constant. */
  private reviewAt = 1;

  add(receive: MessageEnd, sink: ReceiveSink): void {
    if (this.held.length === 0 && !isUnresolved(receive)) sink.addReceive(receive);
    else if (this.held.push(receive) >= this.reviewAt + 16) this.review(sink);
  }

  review(sink: ReceiveSink): void {
    if (this.held.length === 0) return;
    const patterns = new Set<number>();
    const stillHeld = objectList<MessageEnd>();
    for (const receive of this.held) {
      const { member, peerRank, tag } = receive;
      if (isUnresolved(receive)) {
        patterns.add(member ? patternOf(member.group.index, peerRank, tag) : EVERYTHING);
        stillHeld.push(receive);
      } else if (patterns.size > 0 && fitsAny(patterns, receive)) {
        stillHeld.push(receive);
      } else {
        sink.addReceive(receive);
      }
    }
    this.held = stillHeld;
    this.reviewAt = 2 * stillHeld.length;
  }

  /** At the end of a turn: a short list is cheap to go through, and senders may be waiting for it. */
  reviewIfShort(sink: ReceiveSink): void {
    if (this.held.length <= 256) this.review(sink);
  }
}
