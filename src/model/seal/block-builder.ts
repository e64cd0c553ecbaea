import { LIMITS } from '../../base/limits.ts';
import type { BlockMeta, Calls, SummaryMeta } from '../block.ts';
import { CallKind } from '../call-kind.ts';
import { exact, narrow, packColumns, zerosOr } from '../columns.ts';
import type { CallTotal, OpenCall } from '../records.ts';
import * as Row from '../rows.ts';
import { RowType } from '../rows.ts';
import type { Stacks } from '../stacks/stack-table.ts';
import type { PageId } from '../store.ts';
import type { StringId, Strings } from '../strings.ts';
import type { WholeCall } from '../whole-call.ts';
import { ArgGatherer } from './arg-gatherer.ts';
import { CallStack } from './call-stack.ts';
import { type ChunkCursor, isAttachedOp } from './chunk-cursor.ts';
import { NameTotals } from './name-totals.ts';
import { OpColumns } from './op-columns.ts';

export const BLOCK_CALLS = 4096;
const BLOCK_OPS = 4 * BLOCK_CALLS;
/** Short runs let the engine compile their loop once, and not a second time while it runs. */
const RUN_CALLS = 256;
const BLOCK_ARG_BYTES = 1 << 20;
/** Copies of open calls included. */
export const BLOCK_CAPACITY = BLOCK_CALLS + LIMITS.callDepth;

/** Where sealed pages go. */
export interface PageSink {
  put(page: Uint8Array): PageId;
  /** The columns are scratch space, and reach beyond `count`. */
  summarise(calls: Calls, meta: BlockMeta, isNested: boolean): SummaryMeta[];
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
  readonly args = new ArgGatherer();
  private carriedRow: number[] = [];
  /** Copies of the rows of ops whose call is yet to start. */
  private opsOfNextCall: Float64Array[] = [];
  count = 0;
  private fromNs = Infinity;
  private reachedNs = -Infinity;
  private hasOverlaps = false;
  private isNested = false;
  private hasRepeats = false;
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
    this.args.writer.copy(args.bytes, 0, args.length);
    if (call.count > 1) this.repeat(index, call.count - 1);
    this.ops.write(call, index);
    this.endAppending(index + 1, this.ops.count + call.opCount);
    return true;
  }

  /**
   * For calls that follow each other from `fromNs` on, and are written into the columns from `count`, `ops.count` and
   * the end of `args.writer`. Gives the count up to which there is room.
   */
  startAppending(fromNs: number, callCount: number, opCount: number): number {
    this.makeRoomFor(fromNs, opCount);
    return Math.min(BLOCK_CALLS, this.count + callCount);
  }

  endAppending(count: number, opCount: number): void {
    if (count === this.count) return;
    this.appendedFromNs = Math.min(this.appendedFromNs, this.startNs[this.count]);
    this.appendedToNs = this.startNs[count - 1] + this.durationNs[count - 1];
    this.count = count;
    this.args.length = this.args.writer.length;
    this.ops.extendTo(opCount);
  }

  /** Takes the cursor's call or op, and some of those after it that come before `limitNs`. */
  take(cursor: ChunkCursor, limitNs: number): void {
    const at = cursor.row * Row.INTS_PER_ROW;
    if (cursor.type === RowType.call) this.stack.dropEndedBy(cursor.timeNs);
    this.makeRoomFor(cursor.timeNs, cursor.rowCount + this.opsOfNextCall.length);
    if (cursor.type === RowType.call) {
      this.args.moveTo(cursor.args, cursor.ints[at + Row.ARGS_FROM]);
      for (const op of this.opsOfNextCall) this.ops.add(new Int32Array(op.buffer), op, 0, this.count, 0);
      this.opsOfNextCall.length = 0;
    }
    // While ops wait for the next call, rows go one by one, so that the call comes by here.
    this.takeRun(cursor, this.opsOfNextCall.length > 0 ? -Infinity : limitNs);
  }

  keepForNextCall(cursor: ChunkCursor): void {
    const { doubles, row, order } = cursor;
    this.opsOfNextCall.push(doubles.slice(row * Row.DOUBLES_PER_ROW, (row + 1) * Row.DOUBLES_PER_ROW));
    cursor.row = order === null ? row + 1 : order[++cursor.place];
  }

  /** Passes over the cursor's point. Ops that were written after it belong to the call around it. */
  skipPoint(cursor: ChunkCursor): void {
    const { ints, doubles, rowCount, order, timeNs } = cursor;
    let row = cursor.row + 1;
    if (isAttachedOp(ints, row, rowCount)) {
      this.makeRoomFor(cursor.timeNs, cursor.rowCount);
      const call = this.callOpenAt(timeNs);
      while (isAttachedOp(ints, row, rowCount)) this.ops.add(ints, doubles, row++, call, timeNs);
    }
    cursor.row = order === null ? row : order[++cursor.place];
  }

  finishLane(): CallTotal[] {
    if (this.count > this.carriedRow.length || this.ops.count > 0) this.emit(null);
    this.totals.reserve(this.lane.strings.texts.length);
    spareBuilders.push(this);
    for (const [name, count] of this.lane.offAxis) this.totals.add(name, count);
    return this.totals.all();
  }

  /** Stops at a point, a full block or a gap in the arguments. Its counts stay in locals until then, for speed. */
  private takeRun(cursor: ChunkCursor, limitNs: number): void {
    const { doubles, ints, rowCount, order } = cursor;
    const { stack, args, ops, startNs, durationNs, name, stackId, argLength } = this;
    const fullCount = this.runEnd();
    const firstArgsTo = args.source === cursor.args ? args.to : -1;
    const fullArgsTo = firstArgsTo + BLOCK_ARG_BYTES - args.length;
    let argsTo = firstArgsTo;
    let { count } = this;
    let { row, place } = cursor;
    let timeNs = doubles[row * Row.DOUBLES_PER_ROW + Row.TIME];
    for (;;) {
      const at = row * Row.INTS_PER_ROW;
      const type = ints[at + Row.TYPE] & 0xff;
      let call = count;
      if (type === RowType.call) {
        const argsFrom = ints[at + Row.ARGS_FROM];
        const argBytes = (ints[at + Row.ARGS_TO] - argsFrom) | 0;
        if (argBytes > 0 && argsFrom !== argsTo) break;
        const endNs = doubles[row * Row.DOUBLES_PER_ROW + Row.END];
        const repeats = doubles[row * Row.DOUBLES_PER_ROW + Row.REPEATS];
        startNs[call] = timeNs;
        durationNs[call] = endNs - timeNs;
        name[call] = ints[at + Row.NAME];
        stackId[call] = ints[at + Row.TYPE] >>> 8;
        argLength[call] = argBytes;
        argsTo = (argsTo + argBytes) | 0;
        stack.dropEndedBy(timeNs);
        if (stack.size === 0) stack.pushFirst(call, endNs);
        else this.nest(call, endNs);
        if (repeats !== 0) this.repeat(call, repeats);
        if (endNs === Infinity) this.keepOpen(call);
        count++;
      } else if (type >= RowType.attachedOp && type !== RowType.opStarting) {
        call = this.callOpenAt(timeNs);
      } else {
        break;
      }
      if (type === RowType.call) row++;
      for (let isOp = type !== RowType.call; isOp || isAttachedOp(ints, row, rowCount); isOp = false)
        ops.add(ints, doubles, row++, call, timeNs);
      if (order !== null) row = order[++place];
      if (row === rowCount || count >= fullCount || ops.count >= BLOCK_OPS || argsTo >= fullArgsTo) break;
      timeNs = doubles[row * Row.DOUBLES_PER_ROW + Row.TIME];
      if (!(timeNs < limitNs)) break;
    }
    this.count = count;
    cursor.row = row;
    cursor.place = place;
    args.extend(argsTo - firstArgsTo);
  }

  private runEnd(): number {
    return Math.min(this.carriedRow.length + BLOCK_CALLS, this.count + RUN_CALLS);
  }

  private nest(call: number, endNs: number): void {
    const { stack } = this;
    this.enclosing[call] = stack.index[stack.size - 1] + 1;
    const depth = stack.push(call, endNs);
    this.depth[call] = depth;
    this.isNested = true;
    this.hasOverlaps ||= stack.hasOverlaps;
    if (depth > this.deepest) this.deepest = depth;
  }

  private repeat(call: number, repeats: number): void {
    this.repeats[call] = repeats;
    this.hasRepeats = true;
  }

  private keepOpen(call: number): void {
    const startNs = this.startNs[call];
    const row = this.callCount + call - this.carriedRow.length;
    this.openCalls.push({ row, name: this.name[call], startNs, depth: this.depth[call] });
    this.durationNs[call] = this.lane.lastNs - startNs;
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
    let { reachedNs } = this;
    this.totals.reserve(this.lane.strings.texts.length);
    for (let i = first; i < count; i++) {
      this.totals.add(name[i], 1 + repeats[i]);
      this.totals.addTime(name[i], startNs[i], durationNs[i]);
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
      zerosOr(this.lane.stacks.frames.length > 0, this.stackId.subarray(0, count)),
      zerosOr(this.args.length > 0, this.argLength.subarray(0, count)),
      ...this.ops.columns(),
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
    const { startNs, durationNs, name, depth, enclosing } = this;
    const calls = { carried: count - rowCount, count, startNs, durationNs, name, depth, enclosing };
    meta.summaries = this.sink.summarise(calls, meta, this.isNested);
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

  /** The rare columns are written only where they are not 0, so they must be left clean. */
  private clearFrom(carried: number): void {
    if (this.isNested) for (const column of [this.depth, this.enclosing]) column.fill(0, carried, this.count);
    if (this.hasRepeats) this.repeats.fill(0, carried, this.count);
    this.isNested = this.hasRepeats = carried > 0;
    this.hasOverlaps = this.stack.hasOverlaps;
    this.count = carried;
    this.args.clear();
    this.ops.startBlock();
  }
}
