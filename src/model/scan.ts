import type { Pacer } from '../base/pacer.ts';
import { firstWhere } from '../base/search.ts';
import type { Block, BlockMeta } from './block.ts';
import { type Axis, toLaneNs } from './clock.ts';
import { blockAt, type Lane, type NameId, type Trace } from './trace.ts';

/** A part of a trace: some lanes over a stretch of an axis, which may be endless. */
export interface Scope {
  axis: Axis;
  fromNs: number;
  toNs: number;
  /** All of them, if left out. */
  lanes?: readonly Lane[];
  /** Lanes without a call of one of these names are passed over. */
  names?: ReadonlySet<NameId>;
  pacer: Pacer;
}

/** The same stretch in a lane's own time. */
export interface Stretch {
  fromNs: number;
  toNs: number;
}

export const ENDLESS: Stretch = { fromNs: -Infinity, toNs: Infinity };

export interface ScannedBlock {
  lane: Lane;
  /** Its place in `lane.blocks`. */
  index: number;
  meta: BlockMeta;
  block: Block;
  stretch: Stretch;
  /** In the first block of a stretch, the copies of earlier calls have not been seen yet. */
  isFirst: boolean;
}

export function stretchOf({ axis, fromNs, toNs }: Omit<Scope, 'pacer'>, lane: Lane): Stretch {
  const [map, kept] = [axis.maps[lane.index], lane.kept ?? ENDLESS];
  return { fromNs: Math.max(kept.fromNs, toLaneNs(map, fromNs)), toNs: Math.min(kept.toNs, toLaneNs(map, toNs)) };
}

export function overlapNs({ fromNs, toNs }: Stretch, startNs: number, endNs: number): number {
  return Math.max(0, Math.min(endNs, toNs) - Math.max(startNs, fromNs));
}

export function firstBlockIn(lane: Lane, { fromNs }: Stretch): number {
  return firstWhere(lane.blocks, ({ toNs }) => toNs >= fromNs);
}

/** For a reader that keeps its own place among a lane's blocks. */
export function blockOf(trace: Trace, lane: Lane, index: number): Block {
  return blockAt(trace, lane.blocks[index]);
}

/** The blocks of a lane that touch a stretch, in time order. They are read one by one, so any length of lane will do. */
export function* blocksOf(trace: Trace, lane: Lane, stretch: Stretch = ENDLESS): Generator<ScannedBlock> {
  const first = firstBlockIn(lane, stretch);
  for (let index = first; index < lane.blocks.length && lane.blocks[index].fromNs <= stretch.toNs; index++) {
    const meta = lane.blocks[index];
    yield { lane, index, meta, block: blockAt(trace, meta), stretch, isFirst: index === first };
  }
}

/** Visits the blocks in a scope, lane after lane, and lets other work in between them. */
export async function scan(trace: Trace, scope: Scope, visit: (scanned: ScannedBlock) => void): Promise<void> {
  const { lanes = trace.lanes, names, pacer } = scope;
  for (const lane of lanes) {
    if (names && !lane.totals.some(({ name }) => names.has(lane.nameIds[name]))) continue;
    for (const scanned of blocksOf(trace, lane, stretchOf(scope, lane))) {
      visit(scanned);
      if (pacer.isDue()) await pacer.pause();
    }
  }
}

/** An op belongs to the stretch in which its call starts. */
export function isOpIn({ fromNs, toNs }: Stretch, block: Block, op: number): boolean {
  const call = block.ops.call[op];
  const startNs = call < 0 ? block.ops.timeNs[op] : block.startNs[call];
  return startNs >= fromNs && startNs < toNs;
}
