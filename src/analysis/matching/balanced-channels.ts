import { OpKind } from '../../model/ops.ts';
import { blockAt } from '../../model/trace.ts';
import { Channel, ChannelMap } from '../base/channel-map.ts';
import type { Context } from '../base/context.ts';
import { ABSENT, worldRankOf } from '../base/groups.ts';
import { countOps } from '../base/op-walker.ts';
import type { ChannelTest } from './mailroom.ts';

class Balance extends Channel {
  sendsLessReceives = 0;

  override isIdle(): boolean {
    return this.sendsLessReceives === 0;
  }
}

/** Where a format leaves some ends out, order pairs them rightly only on channels with as many sends as receives. */
export async function findBalancedChannels({ trace, groups, pacer }: Context): Promise<ChannelTest> {
  const balances = new ChannelMap(Balance);
  for (const lane of trace.lanes) {
    if (countOps([lane], OpKind.send, OpKind.received) === 0) continue;
    for (const meta of lane.blocks) {
      const { ops } = blockAt(trace, meta);
      for (let op = 0; op < ops.count; op++) {
        const isSend = ops.kind[op] === OpKind.send;
        const member =
          isSend || ops.kind[op] === OpKind.received ? groups.memberOf(lane.process, ops.comm[op]) : undefined;
        const peer = groups.processOf(worldRankOf(member, ops.peer[op]));
        if (!member || peer === ABSENT) continue;
        if (isSend) balances.open(lane.process, peer, member.group.index, ops.tag[op]).sendsLessReceives++;
        else balances.open(peer, lane.process, member.group.index, ops.tag[op]).sendsLessReceives--;
      }
      if (pacer.isDue()) await pacer.pause();
    }
  }
  return (sender, receiver, group, tag) => balances.find(sender, receiver, group, tag)?.isIdle() ?? true;
}
