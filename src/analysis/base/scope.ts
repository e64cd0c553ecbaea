import type { Block, BlockMeta } from '../../model/block.ts';
import { type Axis, toLaneNs } from '../../model/clock.ts';
import { firstWhere } from '../../model/columns.ts';
import type { Pacer } from '../../model/pacer.ts';
import { blockAt, type Lane, type Trace } from '../../model/trace.ts';

/** What a table is asked for: a stretch of an axis, which may be endless. */
export interface Scope {
  axis: Axis;
  fromNs: number;
  toNs: number;
  pacer: Pacer;
}

/** The same stretch in a lane's own time. */
export interface Stretch {
  fromNs: number;
  toNs: number;
}

export function stretchOf({ axis, fromNs, toNs }: Scope, lane: Lane): Stretch {
  return { fromNs: toLaneNs(axis.maps[lane.index], fromNs), toNs: toLaneNs(axis.maps[lane.index], toNs) };
}

export function overlapNs({ fromNs, toNs }: Stretch, startNs: number, endNs: number): number {
  return Math.max(0, Math.min(endNs, toNs) - Math.max(startNs, fromNs));
}

export function firstBlockIn(lane: Lane, { fromNs }: Stretch): number {
  return firstWhere(lane.blocks, ({ toNs }) => toNs >= fromNs);
}

export type BlockVisitor = (block: Block, meta: BlockMeta, stretch: Stretch, isFirst: boolean) => void;

export async function scanBlocks(trace: Trace, scope: Scope, lane: Lane, visit: BlockVisitor): Promise<void> {
  const stretch = stretchOf(scope, lane);
  const first = firstBlockIn(lane, stretch);
  for (let index = first; index < lane.blocks.length && lane.blocks[index].fromNs <= stretch.toNs; index++) {
    visit(blockAt(trace, lane.blocks[index]), lane.blocks[index], stretch, index === first);
    if (scope.pacer.isDue()) await scope.pacer.pause();
  }
}

/** An op belongs to the stretch in which its call starts. */
export function isOpIn({ fromNs, toNs }: Stretch, block: Block, op: number): boolean {
  const call = block.ops.call[op];
  const startNs = call < 0 ? block.ops.timeNs[op] : block.startNs[call];
  return startNs >= fromNs && startNs < toNs;
}
