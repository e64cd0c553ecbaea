import { append, entryOf } from '../../base/maps.ts';
import { Flow, flowOf, type Semantics, synchronises } from '../../model/call-semantics.ts';
import { OpKind } from '../../model/ops.ts';
import { Channel, ChannelMap } from '../base/channel-map.ts';
import type { Context } from '../base/context.ts';
import { ABSENT, type Group, type Member, worldRankOf } from '../base/groups.ts';
import type { OpRun } from '../base/op-walker.ts';

/** Times are each process's recorded ones. */
export interface CallSpan {
  process: number;
  startNs: number;
  endNs: number;
}

/** A message, which cannot arrive before it was sent. */
export interface TimedMessage {
  sender: number;
  sentNs: number;
  receiver: number;
  arrivedNs: number;
}

class Times extends Channel {
  sentNs: number[] = [];
  arrivedNs: number[] = [];
}

interface SampledCall extends CallSpan {
  what: Semantics;
  isSynchronising: boolean;
}

/** The ops of one stretch of the run, as lists to pair by their order. */
export class Sample {
  private readonly calls = new Map<Member, SampledCall[]>();
  private readonly channels = new ChannelMap(Times);
  private readonly pairedSends = new Map<number, CallSpan>();
  private readonly pairedReceives = new Map<number, CallSpan>();

  constructor(private readonly context: Context) {}

  add({ lane, block, from, to }: OpRun): void {
    const { groups, semantics } = this.context;
    const { ops } = block;
    const { process } = lane;
    for (let op = from; op < to; op++) {
      const kind = ops.kind[op];
      const call = ops.call[op];
      const startNs = (call < 0 ? ops.timeNs[op] : block.startNs[call]) + lane.shiftNs;
      const endNs = call < 0 ? startNs : startNs + block.durationNs[call];
      if (kind === OpKind.pairedSend) this.pairedSends.set(ops.request[op], { process, startNs, endNs });
      if (kind === OpKind.pairedReceive) this.pairedReceives.set(ops.request[op], { process, startNs, endNs });
      if (kind !== OpKind.send && kind !== OpKind.received && kind !== OpKind.collective) continue;
      const member = groups.memberOf(process, ops.comm[op]);
      if (!member) continue;
      if (kind === OpKind.collective) {
        const what = call < 0 ? null : semantics[lane.nameIds[block.name[call]]];
        if (!what?.isOrdered) continue;
        const hasReturned = lane.openCalls.length === 0 || endNs < lane.toNs + lane.shiftNs;
        const isSynchronising =
          flowOf(what, ops.mode[op]) === Flow.everyone && synchronises(what, ops.bytes[op]) && !member.group.isInter;
        const leftNs = hasReturned && what.blocksOnCollective ? endNs : Infinity;
        append(this.calls, member, { process, startNs, endNs: leftNs, what, isSynchronising });
        continue;
      }
      const peer = groups.processOf(worldRankOf(member, ops.peer[op]));
      if (peer === ABSENT || peer === process) continue;
      if (kind === OpKind.send) this.channels.open(process, peer, member.group.index, ops.tag[op]).sentNs.push(startNs);
      else this.channels.open(peer, process, member.group.index, ops.tag[op]).arrivedNs.push(endNs);
    }
  }

  /** `firstOrdinal` numbers a member's first call of the sample, in a way that its fellow members share. */
  addCollectives(into: CallSpan[][], firstOrdinal: (member: Member, count: number) => number): void {
    const byGroup = new Map<Group, Map<number, SampledCall[]>>();
    for (const [member, calls] of this.calls) {
      const instances = entryOf(byGroup, member.group, () => new Map<number, SampledCall[]>());
      const first = firstOrdinal(member, calls.length);
      for (let index = 0; index < calls.length; index++) append(instances, first + index, calls[index]);
    }
    for (const instances of byGroup.values()) {
      for (const [, calls] of [...instances].sort(([a], [b]) => a - b)) {
        if (calls.some(({ what }) => what !== calls[0].what)) break;
        if (calls.length > 1 && calls.every(({ isSynchronising }) => isSynchronising)) into.push(calls);
      }
    }
  }

  /** The k-th receive to complete on a channel follows its k-th send, whichever send it took. */
  addOrderedMessages(into: TimedMessage[], isFromEnd: boolean): void {
    for (const { sender, receiver, sentNs, arrivedNs } of this.channels.busy()) {
      const count = Math.min(sentNs.length, arrivedNs.length);
      const sent = isFromEnd ? sentNs.length - count : 0;
      const arrived = isFromEnd ? arrivedNs.length - count : 0;
      for (let k = 0; k < count; k++) {
        into.push({ sender, sentNs: sentNs[sent + k], receiver, arrivedNs: arrivedNs[arrived + k] });
      }
    }
  }

  addPairedMessages(into: TimedMessage[]): void {
    for (const [id, send] of this.pairedSends) {
      const receive = this.pairedReceives.get(id);
      if (!receive || receive.process === send.process) continue;
      into.push({ sender: send.process, sentNs: send.startNs, receiver: receive.process, arrivedNs: receive.endNs });
    }
  }
}
