// One size, peer, tag and path for each call, from however many ops it has.

import type { Block } from '../../../model/block.ts';
import { ANY_TAG, NULL_PEER, OP_KIND_COUNT, OpKind } from '../../../model/ops.ts';
import { blockOf } from '../../../model/scan.ts';
import type { Lane } from '../../../model/trace.ts';
import type { Context } from '../../base/context.ts';
import { worldRankOf } from '../../base/groups.ts';
import { repeated } from './lazy-rows.ts';

/** By a block's own calls. NaN where the call has none, or several that differ. */
export interface CallTransfers {
  bytes: Float64Array;
  peer: Float64Array;
  tag: Float64Array;
  /** One more than the string id; 0 for none. */
  path: Int32Array;
}

/** Of a call's ops, those that come last here speak for it: a Sendrecv is its send, and a receive is as it was resolved. */
const KINDS_BY_WEIGHT: OpKind[][] = [
  [OpKind.receivePosted, OpKind.probe, OpKind.fileOther],
  [OpKind.received, OpKind.pairedReceive, OpKind.get, OpKind.fileRead],
  [OpKind.send, OpKind.pairedSend, OpKind.put, OpKind.fileWrite],
  [OpKind.collective],
];
const WEIGHTS = Array.from(
  { length: OP_KIND_COUNT },
  (_, kind) => 1 + KINDS_BY_WEIGHT.findIndex((kinds) => kinds.includes(kind as OpKind)),
);
/** The size of a posted receive is only the room that it offers. */
const MOVES_NOTHING = 1;

/** `hasEnds` adds the peers and tags, which cost more than the rest. */
export function transfersOf(
  { trace, groups }: Context,
  lane: Lane,
  blockIndex: number,
  hasEnds: boolean,
): CallTransfers {
  const { firstRow, rowCount } = lane.blocks[blockIndex];
  const [bytes, peer, tag] = [rowCount, hasEnds ? rowCount : 0, hasEnds ? rowCount : 0].map((count) =>
    repeated(count, NaN),
  );
  const [path, weights] = [new Int32Array(rowCount), new Uint8Array(rowCount)];
  const add = ({ ops }: Block, op: number, at: number): void => {
    const kind = ops.kind[op];
    const weight = WEIGHTS[kind];
    const isFile = kind >= OpKind.fileRead && kind <= OpKind.fileOther;
    if (isFile) path[at] = ops.comm[op] + 1;
    if (weight === 0 || weight < weights[at] || ops.peer[op] === NULL_PEER) return;
    const isFirst = weight > weights[at];
    weights[at] = weight;
    if (weight > MOVES_NOTHING) bytes[at] = (isFirst ? 0 : bytes[at]) + ops.bytes[op];
    if (isFile || !hasEnds) return;
    const rank = worldRankOf(groups.memberOf(lane.process, ops.comm[op]), ops.peer[op]);
    const hasTag = kind !== OpKind.collective && kind !== OpKind.put && kind !== OpKind.get && ops.tag[op] !== ANY_TAG;
    peer[at] = rank >= 0 && (isFirst || peer[at] === rank) ? rank : NaN;
    tag[at] = hasTag && (isFirst || tag[at] === ops.tag[op]) ? ops.tag[op] : NaN;
  };
  const block = blockOf(trace, lane, blockIndex);
  for (let op = 0; op < block.ops.count; op++) {
    if (block.ops.call[op] >= block.carried) add(block, op, block.ops.call[op] - block.carried);
  }
  // A call that outlasts its block has ops in the later blocks that carry it, too.
  for (let index = blockIndex + 1; index < lane.blocks.length; index++) {
    const later = blockOf(trace, lane, index);
    const isOwn = (row: number): boolean => row >= firstRow && row < firstRow + rowCount;
    if (!later.carriedRow.some(isOwn)) break;
    for (let op = 0; op < later.ops.count; op++) {
      const call = later.ops.call[op];
      if (call >= 0 && call < later.carried && isOwn(later.carriedRow[call]))
        add(later, op, later.carriedRow[call] - firstRow);
    }
  }
  return { bytes, peer, tag, path };
}
