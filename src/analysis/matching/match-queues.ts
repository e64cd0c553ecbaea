import { objectList } from '../../base/object-list.ts';
import { ANY_SOURCE, ANY_TAG, OpKind } from '../../model/ops.ts';
import { blocksOf } from '../../model/scan.ts';
import { Channel, ChannelMap } from '../base/channel-map.ts';
import type { Context } from '../base/context.ts';
import { ABSENT, type Groups, worldRankOf } from '../base/groups.ts';
import { countOps } from '../base/op-walker.ts';
import { EndState, type MessageEnd } from './requests.ts';
import { cancelSpareEnds, isTooLate } from './withdrawn.ts';

/** The sends and the receives of one channel that have no partner yet, oldest first. */
class MatchQueue extends Channel {
  firstSend: MessageEnd | null = null;
  lastSend: MessageEnd | null = null;
  firstReceive: MessageEnd | null = null;
  lastReceive: MessageEnd | null = null;

  override isIdle(): boolean {
    return this.firstSend === null && this.firstReceive === null;
  }
}

export type OnMatch = (send: MessageEnd, receive: MessageEnd) => void;

/** Says whether the trace holds both ends of all messages on a channel. */
export type ChannelTest = (sender: number, receiver: number, group: number, tag: number) => boolean;

/** Pairs the k-th send on each channel with its k-th receive. */
export class MatchQueues {
  private readonly queues = new ChannelMap(MatchQueue);

  constructor(
    private readonly groups: Groups,
    private readonly matched: OnMatch,
    private readonly isComplete: ChannelTest | null,
  ) {}

  addSend(send: MessageEnd): void {
    const queue = this.queueOf(send);
    if (queue === null) return;
    if (queue.lastSend === null) queue.firstSend = send;
    else queue.lastSend.nextInChannel = send;
    queue.lastSend = send;
    if (queue.firstReceive !== null) this.pair(queue, false);
  }

  addReceive(receive: MessageEnd): void {
    const queue = receive.state === EndState.cancelled ? null : this.queueOf(receive);
    if (queue === null) return;
    if (queue.lastReceive === null) queue.firstReceive = receive;
    else queue.lastReceive.nextInChannel = receive;
    queue.lastReceive = receive;
    if (queue.firstSend !== null) this.pair(queue, false);
  }

  /** Says that the end can no longer be cancelled, which may let it and those behind it pair. */
  settle(end: MessageEnd): void {
    if (end.isSettled) return;
    end.isSettled = true;
    if (end.channel !== null) this.pair(end.channel as MatchQueue, false);
  }

  /** For an end that was cancelled and freed. It keeps its place until the other ends show whether it was matched. */
  withdraw(end: MessageEnd, timeNs: number): void {
    end.withdrawnNs = timeNs;
    if (end.channel !== null) this.pair(end.channel as MatchQueue, false);
  }

  /** At the end of the trace, whatever is still active was not cancelled. Gives the ends without a partner. */
  drain(): MessageEnd[] {
    const ends: MessageEnd[] = [];
    for (const queue of this.queues.busy()) {
      cancelSpareEnds(queue.firstSend, queue.firstReceive);
      this.pair(queue, true);
      for (let end = queue.firstSend ?? queue.firstReceive; end; end = end.nextInChannel) {
        if (end.state !== EndState.cancelled) ends.push(end);
      }
    }
    return ends;
  }

  private queueOf(end: MessageEnd): MatchQueue | null {
    const peer = this.groups.processOf(end.peerRank);
    if (end.member !== undefined && peer !== ABSENT && (end.isSend || !end.isUnresolved)) {
      const own = end.member.process.index;
      const sender = end.isSend ? own : peer;
      const receiver = end.isSend ? peer : own;
      const group = end.member.group.index;
      if (this.isComplete === null || this.isComplete(sender, receiver, group, end.tag)) {
        const queue = this.queues.open(sender, receiver, group, end.tag);
        end.channel = queue;
        return queue;
      }
    }
    end.isLost = true;
    return null;
  }

  private pair(queue: MatchQueue, isFinal: boolean): void {
    let send = queue.firstSend;
    let receive = queue.firstReceive;
    for (;;) {
      while (send !== null && send.state === EndState.cancelled) send = unlink(send);
      while (receive !== null && receive.state === EndState.cancelled) receive = unlink(receive);
      if (send !== null && receive !== null && isTooLate(send, receive)) {
        receive.state = EndState.cancelled;
        continue;
      }
      if (send === null || receive === null || !(isFinal || (send.isSettled && receive.isSettled))) break;
      this.matched(send, receive);
      send = unlink(send);
      receive = unlink(receive);
    }
    queue.firstSend = send;
    queue.firstReceive = receive;
    if (send === null) queue.lastSend = null;
    if (receive === null) queue.lastReceive = null;
  }
}

function unlink(end: MessageEnd): MessageEnd | null {
  const next = end.nextInChannel;
  end.nextInChannel = null;
  return next;
}

const ANY_GROUP = -1;

/** A hash. A clash only holds a receive back for longer. */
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

/**
 * MPI matches a process's receives in the order in which they were posted. One that follows an active wildcard has
 * no known place on its channel until the wildcard completes, and is held here until then.
 */
export class PostedReceives {
  held = objectList<MessageEnd>();
  /** The list is gone through only once it has doubled, which keeps the cost per receive constant. */
  private reviewAt = 1;

  constructor(private readonly queues: MatchQueues) {}

  add(receive: MessageEnd): void {
    if (this.held.length === 0 && !receive.isUnresolved) this.queues.addReceive(receive);
    else if (this.held.push(receive) >= this.reviewAt + 16) this.review();
  }

  review(maxLength = Infinity): void {
    if (this.held.length === 0 || this.held.length > maxLength) return;
    const patterns = new Set<number>();
    const stillHeld = objectList<MessageEnd>();
    for (const receive of this.held) {
      const { member, peerRank, tag, isUnresolved } = receive;
      if (isUnresolved) patterns.add(member ? patternOf(member.group.index, peerRank, tag) : EVERYTHING);
      if (isUnresolved || (patterns.size > 0 && fitsAny(patterns, receive))) stillHeld.push(receive);
      else this.queues.addReceive(receive);
    }
    this.held = stillHeld;
    this.reviewAt = 2 * stillHeld.length;
  }
}

class Balance extends Channel {
  sendsLessReceives = 0;

  override isIdle(): boolean {
    return this.sendsLessReceives === 0;
  }
}

/** Where a format leaves some ends out, order pairs them rightly only on channels with as many sends as receives. */
export async function findBalancedChannels({ trace, groups, pacer }: Context): Promise<ChannelTest> {
  const balances = new ChannelMap(Balance);
  for (const lane of trace.lanes.filter((one) => countOps([one], OpKind.send, OpKind.received) > 0)) {
    for (const { block } of blocksOf(trace, lane)) {
      const { kind, comm, peer: peers, tag, count } = block.ops;
      for (let op = 0; op < count; op++) {
        const isSend = kind[op] === OpKind.send;
        const member = isSend || kind[op] === OpKind.received ? groups.memberOf(lane.process, comm[op]) : undefined;
        const peer = groups.processOf(worldRankOf(member, peers[op]));
        if (!member || peer === ABSENT) continue;
        if (isSend) balances.open(lane.process, peer, member.group.index, tag[op]).sendsLessReceives++;
        else balances.open(peer, lane.process, member.group.index, tag[op]).sendsLessReceives--;
      }
      if (pacer.isDue()) await pacer.pause();
    }
  }
  return (sender, receiver, group, tag) => balances.find(sender, receiver, group, tag)?.isIdle() ?? true;
}
