import type { BlockMeta, SummaryMeta } from '../block.ts';
import { CallKind } from '../call-kind.ts';
import { exact, narrow, packColumns, zerosOr } from '../columns.ts';
import { LIMITS } from '../limits.ts';
import type { CallTotal, OpenCall } from '../records.ts';
import * as Row from '../rows.ts';
import type { PageId } from '../store.ts';
import { ArgGatherer } from './arg-gatherer.ts';
import { CallStack } from './call-stack.ts';
import type { ChunkCursor } from './chunk-cursor.ts';
import type { JoinedLane } from './join-parts.ts';
import { OpColumns } from './op-columns.ts';

export const BLOCK_CALLS = 4096;
const BLOCK_OPS = 4 * BLOCK_CALLS;
const BLOCK_ARG_BYTES = 1 << 20;
const CAPACITY = BLOCK_CALLS + LIMITS.callDepth;

/** Where sealed pages go. */
export interface PageSink {
  put(page: Uint8Array): PageId;
  summarise(page: Uint8Array, meta: BlockMeta): SummaryMeta[];
}

/** Cuts a lane's calls, given in time order, into blocks. One builder serves lane after lane. */
export class BlockBuilder {
  readonly ops = new OpColumns();
  blocks: BlockMeta[] = [];
  openCalls: OpenCall[] = [];
  callCount = 0;
  deepest = 0;

  private readonly stack = new CallStack();
  private readonly startNs = new Float64Array(CAPACITY);
  private readonly durationNs = new Float64Array(CAPACITY);
  private readonly name = new Int32Array(CAPACITY);
  private readonly depth = new Int32Array(CAPACITY);
  private readonly enclosing = new Int32Array(CAPACITY);
  private readonly repeats = new Float64Array(CAPACITY);
  private readonly argLength = new Int32Array(CAPACITY);
  private readonly args = new ArgGatherer();
  private carriedRow: number[] = [];
  private count = 0;
  private fromNs = Infinity;
  private reachedNs = -Infinity;
  private isTangled = false;
  private isNested = false;
  private hasRepeats = false;
  private countByName = new Float64Array(0);
  private timeByName = new Float64Array(0);
  private namesSeen: number[] = [];
  private lane!: JoinedLane;
  private sink!: PageSink;

  startLane(lane: JoinedLane, sink: PageSink): void {
    this.lane = lane;
    this.sink = sink;
    this.blocks = [];
    this.openCalls = [];
    this.carriedRow = [];
    this.callCount = this.deepest = 0;
    this.fromNs = Infinity;
    this.reachedNs = -Infinity;
    this.stack.clear();
    this.clearFrom(0);
    this.ops.startLane();
    for (const name of this.namesSeen) this.countByName[name] = this.timeByName[name] = 0;
    this.namesSeen = [];
    if (this.countByName.length < lane.strings.texts.length) {
      this.countByName = new Float64Array(lane.strings.texts.length);
      this.timeByName = new Float64Array(lane.strings.texts.length);
    }
  }

  /** Gives the call's index in the current block. */
  addCall({ doubles, ints, args }: ChunkCursor, row: number): number {
    const { stack } = this;
    const startNs = doubles[row * Row.DOUBLES_PER_ROW + Row.TIME];
    const endNs = doubles[row * Row.DOUBLES_PER_ROW + Row.END];
    const repeats = doubles[row * Row.DOUBLES_PER_ROW + Row.REPEATS];
    const at = row * Row.INTS_PER_ROW;
    const name = ints[at + Row.NAME];
    stack.dropEndedBy(startNs);
    if (this.isFull()) this.startBlockAt(startNs);

    const index = this.count++;
    let depth = 0;
    if (stack.size === 0) {
      stack.pushFirst(index, endNs);
    } else {
      this.enclosing[index] = stack.index[stack.size - 1] + 1;
      this.depth[index] = depth = stack.push(index, endNs);
      this.isNested = true;
      this.isTangled ||= stack.isTangled;
      this.deepest = Math.max(this.deepest, depth);
    }
    if (repeats !== 0) {
      this.repeats[index] = repeats;
      this.hasRepeats = true;
    }
    if (endNs === Infinity) this.openCalls.push({ row: this.callCount, name, startNs, depth });
    this.startNs[index] = startNs;
    this.durationNs[index] = (endNs === Infinity ? this.lane.lastNs : endNs) - startNs;
    this.name[index] = name;
    this.argLength[index] = this.args.take(args, ints[at + Row.ARGS_FROM], ints[at + Row.ARGS_TO]);
    this.callCount++;
    return index;
  }

  /** The index of the call that an op at this time belongs to, or -1. */
  callOpenAt(timeNs: number): number {
    if (this.isFull()) this.startBlockAt(timeNs);
    this.fromNs = Math.min(this.fromNs, timeNs);
    this.reachedNs = Math.max(this.reachedNs, timeNs);
    const { stack } = this;
    let innermost = -1;
    for (let i = stack.size - 1; i >= 0; i--) {
      if (stack.endNs[i] < timeNs) continue;
      if (this.lane.strings.kinds[this.name[stack.index[i]]] >= CallKind.fileIo) return stack.index[i];
      if (innermost < 0) innermost = stack.index[i];
    }
    return innermost;
  }

  finishLane(): CallTotal[] {
    if (this.count > this.carriedRow.length || this.ops.count > 0) this.emit(null);
    for (const [name, count] of this.lane.offAxis) this.tally(name, count, 0);
    return this.namesSeen.map((name) => ({ name, count: this.countByName[name], timeNs: this.timeByName[name] }));
  }

  private tally(name: number, count: number, timeNs: number): void {
    if (this.countByName[name] === 0) this.namesSeen.push(name);
    this.countByName[name] += count;
    this.timeByName[name] += timeNs;
  }

  private isFull(): boolean {
    return (
      this.count - this.carriedRow.length >= BLOCK_CALLS ||
      this.ops.count >= BLOCK_OPS ||
      this.args.length >= BLOCK_ARG_BYTES
    );
  }

  private startBlockAt(timeNs: number): void {
    const firstRow = this.callCount - (this.count - this.carriedRow.length);
    this.emit(timeNs);
    this.carryOpenCalls(firstRow);
    this.fromNs = timeNs;
  }

  private tallyOwnCalls(): void {
    const { startNs, durationNs, name, repeats, count } = this;
    const first = this.carriedRow.length;
    let { reachedNs } = this;
    for (let i = first; i < count; i++) {
      this.tally(name[i], 1 + repeats[i], durationNs[i]);
      if (startNs[i] + durationNs[i] > reachedNs) reachedNs = startNs[i] + durationNs[i];
    }
    this.reachedNs = reachedNs;
    if (first < count) this.fromNs = Math.min(this.fromNs, startNs[first]);
  }

  /** The last block has no next one to end at, and ends with its last call. */
  private emit(nextFromNs: number | null): void {
    const { count } = this;
    this.tallyOwnCalls();
    const page = packColumns([
      exact(this.startNs.subarray(0, count)),
      exact(this.args.gathered()),
      narrow(new Float64Array(this.carriedRow)),
      narrow(this.durationNs.subarray(0, count)),
      narrow(this.name.subarray(0, count)),
      zerosOr(this.isNested, this.depth.subarray(0, count)),
      zerosOr(this.isNested, this.enclosing.subarray(0, count)),
      zerosOr(this.hasRepeats, this.repeats.subarray(0, count)),
      narrow(this.argLength.subarray(0, count)),
      ...this.ops.columns(),
    ]);
    const rowCount = count - this.carriedRow.length;
    const meta: BlockMeta = {
      page: this.sink.put(page),
      firstRow: this.callCount - rowCount,
      rowCount,
      opCount: this.ops.count,
      fromNs: this.fromNs,
      toNs: nextFromNs ?? this.reachedNs,
      tangled: this.isTangled,
      summaries: [],
    };
    meta.summaries = this.sink.summarise(page, meta);
    this.blocks.push(meta);
  }

  private carryOpenCalls(firstRow: number): void {
    const { stack } = this;
    const carriedBefore = this.carriedRow;
    this.carriedRow = [];
    for (let i = 0; i < stack.size; i++) {
      const old = stack.index[i];
      this.carriedRow.push(carriedBefore[old] ?? firstRow + old - carriedBefore.length);
      for (const column of [this.startNs, this.durationNs, this.name, this.depth, this.repeats])
        column[i] = column[old];
      this.enclosing[i] = i;
      this.argLength[i] = 0;
      stack.index[i] = i;
    }
    this.clearFrom(stack.size);
  }

  /** The rare columns are written only where they are not 0, so they must be left clean. */
  private clearFrom(carried: number): void {
    if (this.isNested) for (const column of [this.depth, this.enclosing]) column.fill(0, carried, this.count);
    if (this.hasRepeats) this.repeats.fill(0, carried, this.count);
    this.isNested = this.hasRepeats = carried > 0;
    this.isTangled = this.stack.isTangled;
    this.count = carried;
    this.args.clear();
    this.ops.startBlock();
  }
}
