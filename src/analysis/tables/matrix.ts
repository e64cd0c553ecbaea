import { OpKind } from '../../model/ops.ts';
import { isOpIn, type Scope, scan } from '../../model/scan.ts';
import type { Context } from '../base/context.ts';
import { worldRankOf } from '../base/groups.ts';
import { countOps } from '../base/op-walker.ts';

export const TRAFFIC_OPS = [OpKind.send, OpKind.pairedSend, OpKind.put, OpKind.get];
const MAX_BINS = 512;

export interface Traffic {
  binCount: number;
  ranksPerBin: number;
  rankCount: number;
  /** At `sender's bin * binCount + receiver's bin`. */
  messages: Float64Array;
  bytes: Float64Array;
}

/** Neighbouring ranks share a bin, so the matrix stays small however many ranks there are. */
export async function trafficOf({ trace, groups }: Context, scope: Scope, maxBins: number): Promise<Traffic> {
  const rankCount = groups.world.members?.length ?? 0;
  const ranksPerBin = Math.max(1, Math.ceil(rankCount / Math.min(MAX_BINS, Math.max(1, Math.floor(maxBins) || 1))));
  const binCount = Math.ceil(rankCount / ranksPerBin);
  const [messages, bytes] = [new Float64Array(binCount ** 2), new Float64Array(binCount ** 2)];
  for (const lane of trace.lanes) {
    if (countOps([lane], ...TRAFFIC_OPS) === 0) continue;
    const ownBin = Math.floor(trace.processes[lane.process].rank / ranksPerBin);
    await scan(trace, { ...scope, lanes: [lane] }, ({ block, stretch }) => {
      const { ops } = block;
      for (let op = 0; op < ops.count; op++) {
        const kind = ops.kind[op];
        if (kind !== OpKind.send && kind !== OpKind.pairedSend && kind !== OpKind.put && kind !== OpKind.get) continue;
        const peer = worldRankOf(groups.seatOf(lane.process, ops.comm[op]), ops.peer[op]);
        if (peer < 0 || peer >= rankCount || !isOpIn(stretch, block, op)) continue;
        const peerBin = Math.floor(peer / ranksPerBin);
        const cell = kind === OpKind.get ? peerBin * binCount + ownBin : ownBin * binCount + peerBin;
        messages[cell]++;
        bytes[cell] += ops.bytes[op];
      }
    });
  }
  return { binCount, ranksPerBin, rankCount, messages, bytes };
}
