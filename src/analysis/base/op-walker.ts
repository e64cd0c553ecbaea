import type { Block, BlockMeta } from '../../model/block.ts';
import { OpKind } from '../../model/ops.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import { TimeQueue } from './time-queue.ts';

/** The ops from `from` up to `to` of one block. */
export interface OpRun {
  lane: Lane;
  blockIndex: number;
  meta: BlockMeta;
  block: Block;
  from: number;
  to: number;
}

/** A place among a lane's ops. */
export interface OpPlace {
  lane: Lane;
  blockIndex: number;
  op: number;
}

export function countOps(lanes: readonly Lane[], ...kinds: OpKind[]): number {
  let count = 0;
  for (const lane of lanes) for (const kind of kinds) count += lane.opCounts[kind] ?? 0;
  return count;
}

/** The lanes whose order matters to MPI's matching rules. */
export function mpiLanesOf(process: Process): Lane[] {
  const { send, receivePosted, received, completed, cancelled, awaited, probe, collective } = OpKind;
  return process.lanes.filter(
    (lane) => countOps([lane], send, receivePosted, received, completed, cancelled, awaited, probe, collective) > 0,
  );
}

export function startOf(lane: Lane): OpPlace {
  return { lane, blockIndex: 0, op: 0 };
}

/** When the op took effect, on the process's clock: a completion at its call's end, anything else at the start. */
function effectNs(lane: Lane, block: Block, op: number): number {
  const call = block.ops.call[op];
  if (call < 0) return block.ops.timeNs[op] + lane.shiftNs;
  const kind = block.ops.kind[op];
  const isCompletion = kind >= OpKind.received && kind <= OpKind.cancelled;
  return block.startNs[call] + (isCompletion ? block.durationNs[call] : 0) + lane.shiftNs;
}

/** Gives the ops of some lanes of one process in the order in which they happened. It holds no block between runs. */
export class OpWalker {
  /** About when the next op happened, on the process's clock; Infinity after the last. */
  nextNs = -Infinity;
  private readonly queue: TimeQueue | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly places: OpPlace[],
  ) {
    if (places.length === 1) return;
    this.queue = new TimeQueue(places.length);
    for (const [index, place] of places.entries()) {
      const timeNs = this.timeAt(place);
      if (timeNs < Infinity) this.queue.add(index, timeNs);
    }
  }

  nextRun(maxOps: number): OpRun | null {
    const { queue } = this;
    const place = this.places[queue?.first ?? 0];
    if (queue?.size === 0 || !skipSpentBlocks(place)) {
      this.nextNs = Infinity;
      return null;
    }
    const { lane, blockIndex, op: from } = place;
    const meta = lane.blocks[blockIndex];
    const block = blockOf(this.trace, lane, blockIndex);
    const limit = Math.min(block.ops.count, from + maxOps);
    let to = queue ? from + 1 : limit;
    const untilNs = queue?.secondNs ?? Infinity;
    while (to < limit && effectNs(lane, block, to) <= untilNs) to++;
    place.op = to;
    this.nextNs = effectNs(lane, block, to - 1);
    queue?.moveFirst(this.timeAt(place));
    return { lane, blockIndex, meta, block, from, to };
  }

  private timeAt(place: OpPlace): number {
    if (!skipSpentBlocks(place)) return Infinity;
    return effectNs(place.lane, blockOf(this.trace, place.lane, place.blockIndex), place.op);
  }
}

/** Moves on to a block that has an op left, and says whether there is one. */
function skipSpentBlocks(place: OpPlace): boolean {
  const { blocks } = place.lane;
  while (place.blockIndex < blocks.length && place.op >= blocks[place.blockIndex].opCount) {
    place.blockIndex++;
    place.op = 0;
  }
  return place.blockIndex < blocks.length;
}
