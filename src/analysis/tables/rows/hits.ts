import type { Pacer } from '../../../base/pacer.ts';
import { blockOf } from '../../../model/scan.ts';
import type { Lane, NameId, Trace } from '../../../model/trace.ts';
import { type Matcher, matcherOf } from '../../../protocol/filter/match.ts';
import type { Filter } from '../../../protocol/filter/parse.ts';
import { rowsIn } from '../../../protocol/rows/batch.ts';
import { type EventBlock, type EventRows, eventBlocksOf, startsOf } from './events.ts';

/** The events of one block that pass a filter. Times are the lane's own. */
export interface BlockHits {
  block: EventBlock;
  /** Folded calls count one by one. */
  count: number;
  /** A bit for each of the block's own rows. */
  bits: Uint8Array;
  /** The first start and the last end. */
  fromNs: number;
  toNs: number;
  /** Of the first hit. */
  name: NameId;
  /** A bit for each depth that has a hit; the last bit stands for all that are deeper. */
  depths: number;
}

export function depthBit(depth: number): number {
  return 1 << Math.min(30, depth);
}

/** Visits the hits in time order, by their place among the block's own rows. */
export function forEachHit({ bits }: BlockHits, visit: (row: number) => void): void {
  for (let byte = 0; byte < bits.length; byte++) {
    for (let rest = bits[byte]; rest !== 0; rest &= rest - 1) visit(8 * byte + 31 - Math.clz32(rest & -rest));
  }
}

/** Which events pass a filter. A block is tested when first asked for, and then kept as one bit for each event. */
export class EventHits {
  private readonly known = new Map<EventBlock, BlockHits | null>();
  private readonly matches: Matcher;

  constructor(
    private readonly trace: Trace,
    private readonly rows: EventRows,
    filter: Filter | null,
  ) {
    this.matches = matcherOf(filter);
  }

  /** Null for a block without hits. */
  at(lane: Lane, block: EventBlock): BlockHits | null {
    if (!this.known.has(block)) this.known.set(block, this.test(lane, block));
    return this.known.get(block) ?? null;
  }

  /** The hits in the blocks that `isWanted` picks. */
  async *of(lane: Lane, pacer: Pacer, isWanted: (block: EventBlock) => boolean): AsyncGenerator<BlockHits> {
    for (const block of eventBlocksOf(lane)) {
      const hits = isWanted(block) && this.at(lane, block);
      if (hits) yield hits;
      if (hits !== false && pacer.isDue()) await pacer.pause();
    }
  }

  private test(lane: Lane, block: EventBlock): BlockHits | null {
    const rows = rowsIn(this.matches(this.rows.sourceOf(lane, block)));
    if (rows.length === 0) return null;
    const startNs = startsOf(this.trace, lane, block);
    const calls = block.series < 0 ? blockOf(this.trace, lane, block.index) : null;
    const name = lane.nameIds[calls ? calls.name[calls.carried + rows[0]] : lane.series[block.series].name];
    const bits = new Uint8Array(Math.ceil(startNs.length / 8));
    const hits = { block, count: rows.length, bits, fromNs: startNs[rows[0]], toNs: -Infinity, name, depths: 0 };
    for (const row of rows) {
      const call = (calls?.carried ?? 0) + row;
      bits[row >> 3] |= 1 << (row & 7);
      hits.count += calls?.repeats[call] ?? 0;
      hits.toNs = Math.max(hits.toNs, startNs[row] + (calls?.durationNs[call] ?? 0));
      hits.depths |= depthBit(calls?.depth[call] ?? 0);
    }
    return hits;
  }
}
