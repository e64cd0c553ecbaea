import { OpKind } from '../../model/ops.ts';
import { isOpIn, scan } from '../../model/scan.ts';
import type { RankPairs } from '../../protocol/tables.ts';
import type { Context } from '../base/context.ts';
import { worldRankOf } from '../base/groups.ts';
import type { TableScope } from './scope.ts';

export const TRAFFIC_OPS = [OpKind.send, OpKind.pairedSend, OpKind.put, OpKind.get];

/** A pair counts if either of its ranks is in the scope. */
export async function trafficOf({ trace, groups }: Context, scope: TableScope): Promise<RankPairs> {
  const rankCount = groups.world.ranks?.length ?? 0;
  const places = new Map<number, number>();
  const [pairs, messages, bytes]: number[][] = [[], [], []];
  const lanes = trace.lanes.filter(({ opCounts }) =>
    [...TRAFFIC_OPS, OpKind.collective].some((kind) => opCounts[kind] > 0),
  );
  let collectiveBytes = 0;
  await scan(trace, { ...scope, lanes }, ({ lane, block, stretch }) => {
    const { ops } = block;
    const { rank } = trace.processes[lane.process];
    const isInScope = scope.hasRank(rank);
    for (let op = 0; op < ops.count; op++) {
      const kind = ops.kind[op];
      if (kind === OpKind.collective && isInScope && isOpIn(stretch, block, op)) collectiveBytes += ops.bytes[op];
      if (kind !== OpKind.send && kind !== OpKind.pairedSend && kind !== OpKind.put && kind !== OpKind.get) continue;
      const peer = worldRankOf(groups.memberOf(lane.process, ops.comm[op]), ops.peer[op]);
      if (peer < 0 || peer >= rankCount || !isOpIn(stretch, block, op)) continue;
      if (!isInScope && !scope.hasRank(peer)) continue;
      const pair = kind === OpKind.get ? peer * rankCount + rank : rank * rankCount + peer;
      let place = places.get(pair);
      if (place === undefined) {
        place = pairs.push(pair) - 1;
        places.set(pair, place);
        messages.push(0);
        bytes.push(0);
      }
      messages[place]++;
      bytes[place] += ops.bytes[op];
    }
  });
  const order = [...pairs.keys()].sort((a, b) => bytes[b] - bytes[a] || pairs[a] - pairs[b]);
  return {
    rankCount,
    collectiveBytes,
    sender: Int32Array.from(order, (place) => Math.floor(pairs[place] / rankCount)),
    receiver: Int32Array.from(order, (place) => pairs[place] % rankCount),
    messages: Float64Array.from(order, (place) => messages[place]),
    bytes: Float64Array.from(order, (place) => bytes[place]),
  };
}
