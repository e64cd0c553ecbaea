import { LIMITS } from '../../base/limits.ts';
import { ArgWriter } from '../args.ts';
import type { BlockMeta, Calls, SummaryMeta } from '../block.ts';
import { CallKind } from '../call-kind.ts';
import { exact, narrow, packColumns } from '../columns.ts';
import type { CallTotal, OpenCall } from '../records.ts';
import * as Row from '../rows.ts';
import { RowType } from '../rows.ts';
import type { Stacks } from '../stacks/stack-table.ts';
import type { PageId } from '../store.ts';
import type { StringId, Strings } from '../strings.ts';
import type { WholeCall } from '../whole-call.ts';
import { CallStack } from './call-stack.ts';
import { NameTotals } from './name-totals.ts';
import { OpColumns } from './op-columns.ts';
import type { RowCursor } from './row-cursor.ts';

const BLOCK_CALLS = 4096;
const BLOCK_OPS = 4 * BLOCK_CALLS;
const BLOCK_ARG_BYTES = 1 << 20;
/** Copies of open calls included. */
export const BLOCK_CAPACITY = BLOCK_CALLS + LIMITS.callDepth;

/** Where sealed pages go. */
export interface PageSink {
  put(page: Uint8Array): PageId;
  /** The columns are scratch space, and reach beyond `count`. */
  summarise(calls: Calls, meta: BlockMeta): SummaryMeta[];
}

interface LaneFacts {
  strings: Strings;
  stacks: Stacks;
  lastNs: number;
  offAxis: Map<StringId, number>;
}

const spareBuilders: BlockBuilder[] = [];

/** It is taken back when it has finished the lane, since its columns are large. */
export function takeBlockBuilder(lane: LaneFacts, sink: PageSink): BlockBuilder {
  const builder = spareBuilders.pop() ?? new BlockBuilder();
  builder.startLane(lane, sink);
  return builder;
}

/** Cuts a lane's calls, given in time order, into blocks. One builder serves lane after lane. */
export class BlockBuilder {
  readonly ops = new OpColumns();
  blocks: BlockMeta[] = [];
  openCalls: OpenCall[] = [];
  /** In the blocks that are done. */
  callCount = 0;
  deepest = 0;
  lane!: LaneFacts;
  /** Of the calls that came by `append`. */
  appendedFromNs = Infinity;
  appendedToNs = -Infinity;

  private readonly stack = new CallStack();
  readonly startNs = new Float64Array(BLOCK_CAPACITY);
  readonly durationNs = new Float64Array(BLOCK_CAPACITY);
  readonly name = new Int32Array(BLOCK_CAPACITY);
  private readonly depth = new Int32Array(BLOCK_CAPACITY);
  private readonly enclosing = new Int32Array(BLOCK_CAPACITY);
  private readonly repeats = new Float64Array(BLOCK_CAPACITY);
  readonly stackId = new Int32Array(BLOCK_CAPACITY);
  readonly argLength = new Int32Array(BLOCK_CAPACITY);
  readonly args = new ArgWriter();
  private carriedRow: number[] = [];
  /** Copies of the rows of ops whose call is yet to start. */
  private opsOfNextCall: Float64Array[] = [];
  count = 0;
  private fromNs = Infinity;
  private reachedNs = -Infinity;
  private hasOverlaps = false;

  private readonly totals = new NameTotals();
  private sink!: PageSink;

  startLane(lane: LaneFacts, sink: PageSink): void {
    this.lane = lane;
    this.sink = sink;
    this.blocks = [];
    this.openCalls = [];
    this.carriedRow = [];
    this.opsOfNextCall = [];
    this.callCount = this.deepest = 0;
    this.fromNs = this.appendedFromNs = Infinity;
    this.reachedNs = this.appendedToNs = -Infinity;
    this.stack.clear();
    this.clearFrom(0);
    this.ops.startLane();
    this.totals.startLane();
  }

  /** Adds a call before any row is taken. False if it overlaps the one before, or never returned. */
  append(call: WholeCall): boolean {
    const { startNs, endNs, args } = call;
    if (!(startNs >= this.appendedToNs && endNs >= startNs) || endNs === Infinity) return false;
    this.startAppending(startNs, 1, call.opCount);
    const index = this.count;
    this.startNs[index] = startNs;
    this.durationNs[index] = endNs - startNs;
    this.name[index] = call.name;
    this.stackId[index] = call.stack;
    this.argLength[index] = args.length;
    this.args.copy(args.bytes, 0, args.length);
    this.repeats[index] = call.count - 1;
    this.ops.addAllOf(call, index);
    this.endAppending(index + 1);
    return true;
  }

  /**
   * For calls that follow each other from `fromNs` on, and are written into the columns from `count`, `ops.count` and
   * the end of `args`. Gives the count up to which there is room.
   */
  startAppending(fromNs: number, callCount: number, opCount: number): number {
    this.makeRoomFor(fromNs, opCount);
    return Math.min(BLOCK_CALLS, this.count + callCount);
  }

  endAppending(count: number): void {
    if (count === this.count) return;
    this.appendedFromNs = Math.min(this.appendedFromNs, this.startNs[this.count]);
    this.appendedToNs = this.startNs[count - 1] + this.durationNs[count - 1];
    this.count = count;
  }

  /** Takes the cursor's call or op, and the ops attached to its row. Those of a point belong to the call around it. */
  take(cursor: RowCursor): void {
    const { ints, doubles, row, type, timeNs } = cursor;
    if (type === RowType.opStarting) {
      this.opsOfNextCall.push(doubles.slice(row * Row.DOUBLES_PER_ROW, (row + 1) * Row.DOUBLES_PER_ROW));
      return;
    }
    const [firstOp, endOp] = [type > RowType.attachedOp ? row : row + 1, cursor.endOfOps()];
    if (type === RowType.call) this.stack.dropEndedBy(timeNs);
    else if (firstOp === endOp) return;
    this.makeRoomFor(timeNs, endOp - firstOp + this.opsOfNextCall.length);
    const call = type === RowType.call ? this.addCall(cursor) : this.callOpenAt(timeNs);
    for (let op = firstOp; op < endOp; op++) this.ops.add(ints, doubles, op, call, timeNs);
  }

  finishLane(): CallTotal[] {
    if (this.count > this.carriedRow.length || this.ops.count > 0) this.emit(null);
    this.totals.reserve(this.lane.strings.texts.length);
    spareBuilders.push(this);
    for (const [name, count] of this.lane.offAxis) this.totals.add(name, count);
    return this.totals.all();
  }

  private addCall({ ints, doubles, args, row, timeNs }: RowCursor): number {
    const { stack } = this;
    const call = this.count++;
    const at = row * Row.INTS_PER_ROW;
    const endNs = doubles[row * Row.DOUBLES_PER_ROW + Row.END];
    const name = ints[at + Row.NAME];
    this.startNs[call] = timeNs;
    this.durationNs[call] = (endNs === Infinity ? this.lane.lastNs : endNs) - timeNs;
    this.name[call] = name;
    this.repeats[call] = doubles[row * Row.DOUBLES_PER_ROW + Row.REPEATS];
    this.stackId[call] = ints[at + Row.TYPE] >>> 8;
    this.argLength[call] = ints[at + Row.ARGS_TO] - ints[at + Row.ARGS_FROM];
    this.args.copy(args, ints[at + Row.ARGS_FROM], ints[at + Row.ARGS_TO]);
    this.enclosing[call] = stack.size > 0 ? stack.index[stack.size - 1] + 1 : 0;
    const depth = stack.push(call, endNs);
    this.depth[call] = depth;
    this.deepest = Math.max(this.deepest, depth);
    this.hasOverlaps ||= stack.hasOverlaps;
    if (endNs === Infinity)
      this.openCalls.push({ row: this.callCount + call - this.carriedRow.length, name, startNs: timeNs, depth });
    if (this.opsOfNextCall.length > 0)
      for (const op of this.opsOfNextCall.splice(0)) this.ops.add(new Int32Array(op.buffer), op, 0, call, 0);
    return call;
  }

  /** The index of the call that an op at this time belongs to, or -1. */
  private callOpenAt(timeNs: number): number {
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

  private makeRoomFor(timeNs: number, opCount: number): void {
    const ownCount = this.count - this.carriedRow.length;
    if (ownCount >= BLOCK_CALLS || this.ops.count >= BLOCK_OPS || this.args.length >= BLOCK_ARG_BYTES) {
      this.emit(timeNs);
      this.carryOpenCalls(this.callCount - ownCount);
      this.fromNs = timeNs;
    }
    this.ops.reserve(opCount);
  }

  private tallyOwnCalls(): void {
    const { startNs, durationNs, name, repeats, count } = this;
    const first = this.carriedRow.length;
    if (first < count) this.fromNs = Math.min(this.fromNs, startNs[first]);
    this.totals.reserve(this.lane.strings.texts.length);
    for (let i = first; i < count; i++) {
      this.totals.add(name[i], 1 + repeats[i]);
      this.totals.addTime(name[i], startNs[i], durationNs[i]);
      if (startNs[i] + durationNs[i] > this.reachedNs) this.reachedNs = startNs[i] + durationNs[i];
    }
  }

  /** The last block has no next one to end at, and ends with its last call. */
  private emit(nextFromNs: number | null): void {
    const { count, startNs, durationNs, name, depth, enclosing, repeats, stackId, argLength, args } = this;
    this.tallyOwnCalls();
    const page = packColumns([
      exact(startNs.subarray(0, count)),
      exact(args.bytes.subarray(0, args.length)),
      narrow(new Float64Array(this.carriedRow)),
      ...[durationNs, name, depth, enclosing, repeats, stackId, argLength].map((all) => narrow(all.subarray(0, count))),
      ...this.ops.finishBlock(),
    ]);
    const rowCount = count - this.carriedRow.length;
    const meta: BlockMeta = {
      page: this.sink.put(page),
      firstRow: this.callCount,
      rowCount,
      opCount: this.ops.count,
      fromNs: this.fromNs,
      toNs: nextFromNs ?? this.reachedNs,
      hasOverlaps: this.hasOverlaps,
      summaries: [],
    };
    const calls = { carried: count - rowCount, count, startNs, durationNs, name, depth, enclosing };
    meta.summaries = this.sink.summarise(calls, meta);
    this.blocks.push(meta);
    this.callCount += rowCount;
  }

  private carryOpenCalls(firstRow: number): void {
    const { stack } = this;
    const carriedBefore = this.carriedRow;
    this.carriedRow = [];
    for (let i = 0; i < stack.size; i++) {
      const old = stack.index[i];
      this.carriedRow.push(carriedBefore[old] ?? firstRow + old - carriedBefore.length);
      for (const column of [this.startNs, this.durationNs, this.name, this.depth, this.repeats, this.stackId])
        column[i] = column[old];
      this.enclosing[i] = i;
      this.argLength[i] = 0;
      stack.index[i] = i;
    }
    this.clearFrom(stack.size);
  }

  /** Calls that come in order leave these three columns as they find them. */
  private clearFrom(carried: number): void {
    for (const column of [this.depth, this.enclosing, this.repeats]) column.fill(0, carried, this.count);
    this.hasOverlaps = this.stack.hasOverlaps;
    this.count = carried;
    this.args.length = 0;
    this.ops.startBlock();
  }
}
