// A lane's waits, in time order and a few at a time, so that no block is held while other lanes have their turn.
import { type Block, type BlockMeta, rowOf } from '../../model/block.ts';
import { Flow } from '../../model/call-semantics.ts';
import { type Axis, type TimeMap, toAxisNs } from '../../model/clock.ts';
import { firstWhere, lowerBound } from '../../model/columns.ts';
import { OpKind } from '../../model/ops.ts';
import { firstBlockIn, type Stretch } from '../../model/scan.ts';
import { blockAt, type Lane } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import type { Member } from '../base/groups.ts';
import type { Collectives } from '../matching/collectives.ts';
import { departureNs, type LinkPage, type LinkPageMeta, linksAt } from '../matching/link-log.ts';
import { WaitKind, type Waits } from './waits.ts';

export interface WaitStream {
  /** Looks at about `count` more events, each of which adds at most two waits; false when there were none. */
  pull(count: number, waits: Waits): boolean;
}

export class MessageWaits implements WaitStream {
  private pageIndex: number;
  private link = -1;
  private readonly map: TimeMap;
  // A call that takes several messages waits once, for the last of them.
  private row = -1;
  private fromNs = NaN;
  private toNs = NaN;
  private culprit = -1;

  constructor(
    private readonly context: Context,
    private readonly axis: Axis,
    private readonly lane: Lane,
    private readonly pages: LinkPageMeta[],
    private readonly stretch: Stretch,
  ) {
    this.map = axis.maps[lane.index];
    this.pageIndex = firstWhere(pages, ({ lastNs }) => lastNs >= stretch.fromNs);
  }

  pull(count: number, waits: Waits): boolean {
    const { lane, pages } = this;
    const { trace } = this.context;
    if (this.pageIndex >= pages.length) return this.flush(waits);
    const meta = pages[this.pageIndex];
    const page = linksAt(trace, meta);
    if (this.link < 0) this.link = lowerBound(page.toNs, this.stretch.fromNs - meta.baseNs);
    const end = Math.min(meta.count, this.link + count);
    for (let link = this.link; link < end; ) {
      const blockMeta = lane.blocks[meta.baseBlock + page.toBlock[link]];
      link = this.takeLinks(meta, page, link, end, blockMeta, blockAt(trace, blockMeta), waits);
    }
    this.link = end < meta.count ? end : 0;
    const isPast = this.row >= 0 && this.fromNs > toAxisNs(this.map, this.stretch.toNs);
    this.pageIndex += isPast ? pages.length : Number(this.link === 0);
    return true;
  }

  /** Gives the first link that ends in another block. */
  private takeLinks(
    meta: LinkPageMeta,
    page: LinkPage,
    from: number,
    end: number,
    blockMeta: BlockMeta,
    block: Block,
    waits: Waits,
  ): number {
    const { map } = this;
    const { maps } = this.axis;
    const { toBlock, toOp, fromLane, heldSender } = page;
    const calls = block.ops.call;
    let link = from;
    for (; link < end && toBlock[link] === toBlock[from]; link++) {
      const call = calls[toOp[link]];
      if (call < 0) continue;
      const row = rowOf(blockMeta, block, call);
      if (row !== this.row) {
        this.flush(waits);
        this.row = row;
        this.fromNs = this.toNs = toAxisNs(map, this.waitStartNs(block, call));
      }
      const sender = (meta.baseLane + fromLane[link]) | 0;
      const sentNs = toAxisNs(maps[sender], departureNs(meta, page, link));
      if (heldSender[link]) waits.add(WaitKind.lateReceiver, sender, -1, this.lane.index, sentNs, this.fromNs);
      if (sentNs > this.toNs) {
        this.toNs = Math.min(sentNs, toAxisNs(map, block.startNs[call] + block.durationNs[call]));
        this.culprit = sender;
      }
    }
    return link;
  }

  /** Where a blocking probe comes just before the receive, the wait is in the probe. */
  private waitStartNs(block: Block, call: number): number {
    const before = call > block.carried ? this.context.semantics[this.lane.nameIds[block.name[call - 1]]] : null;
    return block.startNs[before?.isProbe && !before.isPoll ? call - 1 : call];
  }

  private flush(waits: Waits): boolean {
    if (this.culprit < 0) return false;
    waits.add(WaitKind.lateSender, this.lane.index, this.row, this.culprit, this.fromNs, this.toNs);
    this.culprit = -1;
    return true;
  }
}

/** Numbers the collective calls of one block as the sweep did, from the checkpoints that it left. */
export class OrdinalCursor {
  member: Member | undefined = undefined;
  ordinal = 0;
  private readonly nextOrdinals = new Map<Member, number>();
  private comm = NaN;
  private runs: number[] = [];
  private run = 0;

  constructor(
    private readonly context: Context,
    private readonly collectives: Collectives,
    private readonly lane: Lane,
  ) {}

  startBlock(blockIndex: number): void {
    this.runs = this.collectives.runsOfBlock[this.lane.index][blockIndex] ?? [];
    this.run = 0;
    this.nextOrdinals.clear();
  }

  /** Give it every collective op of the block in turn. False for one that belongs to no meeting. */
  take({ ops, name }: Block, op: number): boolean {
    const { lane } = this;
    if (ops.call[op] < 0 || !this.context.semantics[lane.nameIds[name[ops.call[op]]]].isOrdered) return false;
    if (ops.comm[op] !== this.comm) {
      if (this.member) this.nextOrdinals.set(this.member, this.ordinal);
      this.comm = ops.comm[op];
      this.member = this.context.groups.memberOf(lane.process, this.comm);
      this.ordinal = (this.member && this.nextOrdinals.get(this.member)) ?? 0;
    }
    if (this.member === undefined || this.member.group.members.length < 2) return false;
    this.ordinal++;
    if (this.run < this.runs.length && this.runs[this.run] === op) {
      this.ordinal = this.runs[this.run + 1];
      this.run += 2;
    }
    return true;
  }
}

export class CollectiveWaits implements WaitStream {
  private blockIndex: number;
  private op = 0;
  private readonly cursor: OrdinalCursor;
  private readonly awaited = { lane: 0, timeNs: NaN };
  /** Who each active non-blocking collective needs. */
  private readonly requests = new Map<number, { lane: number; timeNs: number }>();
  private hasRequests = false;

  constructor(
    private readonly context: Context,
    private readonly map: TimeMap,
    private readonly lane: Lane,
    private readonly collectives: Collectives,
    private readonly stretch: Stretch,
  ) {
    this.cursor = new OrdinalCursor(context, collectives, lane);
    // A call that reaches into the stretch has its op in the block where it starts.
    this.blockIndex = Math.max(0, firstBlockIn(lane, stretch) - 1);
  }

  pull(count: number, waits: Waits): boolean {
    const { blocks } = this.lane;
    if (this.blockIndex >= blocks.length || blocks[this.blockIndex].fromNs > this.stretch.toNs) return false;
    const meta = blocks[this.blockIndex];
    if (this.op === 0) this.cursor.startBlock(this.blockIndex);
    const op = this.takeOps(meta, blockAt(this.context.trace, meta), count, waits);
    this.op = op < meta.opCount ? op : 0;
    this.blockIndex += Number(op === meta.opCount);
    return true;
  }

  /** Gives the op at which it stopped. */
  private takeOps(meta: BlockMeta, block: Block, count: number, waits: Waits): number {
    const { lane, cursor, awaited, requests } = this;
    const { startNs, durationNs } = block;
    const { kind: kinds, call: calls, request: requestIds, count: opCount } = block.ops;
    const { scale, shiftNs } = this.map;
    let { op } = this;
    for (let left = count; op < opCount && left > 0; op++) {
      const kind = kinds[op];
      if (kind !== OpKind.collective && (kind !== OpKind.completed || !this.hasRequests)) continue;
      left--;
      if (kind === OpKind.collective) {
        if (!cursor.take(block, op) || !cursor.member) continue;
        if (!this.collectives.readAwaited(cursor.member.group, cursor.ordinal, awaited)) continue;
        if (requestIds[op] !== 0) {
          requests.set(requestIds[op], { ...awaited });
          this.hasRequests = true;
          continue;
        }
      } else if (!this.complete(requestIds[op])) continue;
      const call = calls[op];
      if (call < 0) continue;
      const fromNs = startNs[call] * scale + shiftNs;
      const { timeNs } = awaited;
      if (timeNs <= fromNs) continue;
      const endNs = fromNs + durationNs[call] * scale;
      // A call that returned before the last one came did not wait for it, unless it had to and the clocks are off.
      if (timeNs > endNs && this.context.semantics[lane.nameIds[block.name[call]]].flow !== Flow.everyone) continue;
      waits.add(
        WaitKind.collective,
        lane.index,
        rowOf(meta, block, call),
        awaited.lane,
        fromNs,
        Math.min(timeNs, endNs),
      );
    }
    return op;
  }

  /** If the request is a collective's, puts what it needs into `awaited`. */
  private complete(request: number): boolean {
    const needed = this.requests.get(request);
    if (!needed) return false;
    this.requests.delete(request);
    this.hasRequests = this.requests.size > 0;
    Object.assign(this.awaited, needed);
    return true;
  }
}
