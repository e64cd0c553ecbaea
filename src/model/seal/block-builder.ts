import { ArgWriter } from '../args.ts';
import type { BlockMeta, SummaryMeta } from '../block.ts';
import { CallKind } from '../call-kind.ts';
import { exact, narrow, packColumns } from '../columns.ts';
import { LIMITS } from '../limits.ts';
import type { CallTotal, OpenCall } from '../records.ts';
import * as Row from '../rows.ts';
import type { PageId } from '../store.ts';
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
  depthCount = 0;

  private readonly stack = new CallStack();
  private readonly startNs = new Float64Array(CAPACITY);
  private readonly durationNs = new Float64Array(CAPACITY);
  private readonly name = new Int32Array(CAPACITY);
  private readonly depth = new Int32Array(CAPACITY);
  private readonly enclosing = new Int32Array(CAPACITY);
  private readonly repeats = new Float64Array(CAPACITY);
  private readonly argLength = new Int32Array(CAPACITY);
  private readonly args = new ArgWriter();
  private carriedRow: number[] = [];
  private count = 0;
  private fromNs = Infinity;
  private reachedNs = -Infinity;
  private isTangled = false;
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
    this.callCount = this.depthCount = this.count = this.args.length = 0;
    this.fromNs = Infinity;
    this.reachedNs = -Infinity;
    this.isTangled = false;
    this.stack.clear();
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
    this.makeRoomAt(startNs);

    const index = this.count++;
    const durationNs = (endNs === Infinity ? this.lane.lastNs : endNs) - startNs;
    this.startNs[index] = startNs;
    this.durationNs[index] = durationNs;
    this.name[index] = name;
    this.repeats[index] = repeats;
    this.enclosing[index] = stack.size > 0 ? stack.index[stack.size - 1] + 1 : 0;
    const depth = stack.push(index, endNs);
    this.depth[index] = depth;
    const argLength = ints[at + Row.ARGS_TO] - ints[at + Row.ARGS_FROM];
    this.argLength[index] = argLength;
    if (argLength > 0) this.args.copy(args, ints[at + Row.ARGS_FROM], ints[at + Row.ARGS_TO]);

    if (stack.isTangled) this.isTangled = true;
    if (depth >= this.depthCount) this.depthCount = depth + 1;
    if (startNs + durationNs > this.reachedNs) this.reachedNs = startNs + durationNs;
    if (endNs === Infinity) this.openCalls.push({ row: this.callCount, name, startNs, depth });
    this.callCount++;
    this.tally(name, 1 + repeats, durationNs);
    return index;
  }

  /** The index of the call that an op at this time belongs to, or -1. */
  callOpenAt(timeNs: number): number {
    this.makeRoomAt(timeNs);
    if (timeNs > this.reachedNs) this.reachedNs = timeNs;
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
    if (this.count > this.carriedRow.length || this.ops.count > 0) this.emit(this.reachedNs);
    for (const [name, count] of this.lane.offAxis) this.tally(name, count, 0);
    return this.namesSeen.map((name) => ({ name, count: this.countByName[name], timeNs: this.timeByName[name] }));
  }

  private tally(name: number, count: number, timeNs: number): void {
    if (this.countByName[name] === 0) this.namesSeen.push(name);
    this.countByName[name] += count;
    this.timeByName[name] += timeNs;
  }

  private makeRoomAt(timeNs: number): void {
    if (timeNs < this.fromNs) this.fromNs = timeNs;
    const ownCount = this.count - this.carriedRow.length;
    if (ownCount < BLOCK_CALLS && this.ops.count < BLOCK_OPS && this.args.length < BLOCK_ARG_BYTES) return;
    this.emit(timeNs);
    this.carryOpenCalls(this.callCount - ownCount);
    this.fromNs = timeNs;
  }

  private emit(toNs: number): void {
    const { count } = this;
    const columns = [this.durationNs, this.name, this.depth, this.enclosing, this.repeats, this.argLength];
    const page = packColumns([
      exact(this.startNs.subarray(0, count)),
      exact(this.args.bytes.subarray(0, this.args.length)),
      narrow(Float64Array.from(this.carriedRow)),
      ...columns.map((column) => narrow(column.subarray(0, count))),
      ...this.ops.columns(),
    ]);
    const rowCount = count - this.carriedRow.length;
    const meta: BlockMeta = {
      page: this.sink.put(page),
      firstRow: this.callCount - rowCount,
      rowCount,
      opCount: this.ops.count,
      fromNs: this.fromNs,
      toNs,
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
    this.count = stack.size;
    this.args.length = this.ops.count = 0;
    this.isTangled = stack.isTangled;
  }
}
