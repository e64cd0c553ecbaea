import { addTo } from '../base/maps.ts';
import { objectList } from '../base/object-list.ts';
import { ArgWriter } from './args.ts';
import { OpenCalls } from './open-calls.ts';
import type { OpKind } from './ops.ts';
import * as Row from './rows.ts';
import { type CallKey, type RowChunk, RowType, type Spool } from './rows.ts';
import type { BlockBuilder } from './seal/block-builder.ts';
import type { StackId } from './stacks/stack-table.ts';
import type { StringId } from './strings.ts';
import { INTS_PER_OP, OpAt, type WholeCall } from './whole-call.ts';

/** A lane as one task saw it. */
export interface LanePiece {
  key: string;
  label: string | undefined;
  order: number | undefined;
  originNs: bigint;
  lastNs: number;
  chunks: RowChunk[];
  /** Calls entered and not left, outermost first within a key. */
  unclosed: { key: CallKey; chunk: number; row: number }[];
  /** Leaves that found no open call, in order; an earlier piece may hold their calls. */
  unopened: { key: CallKey; timeNs: number; isOptional?: boolean }[];
  /** Counts by name of calls that have no usable time. */
  offAxis: Map<number, number>;
  /** Its first calls, if those needed no rows. Only of a lane that is sealed where it was read. */
  begun?: BlockBuilder;
}

/** A chunk is put away with this much room left, so that a call's ops seldom make it grow. */
const CHUNK_ROW_LIMIT = Row.FULL_CHUNK_BYTES / Row.BYTES_PER_ROW - 128;

/**
 * Takes one thread's events, in any order. Times are whole nanoseconds from `originNs`.
 * `args`, `op`, `stack` and `repeat` apply to the call, marker or step that was written last.
 */
export class LaneWriter {
  label: string | undefined;
  order: number | undefined;
  /** Keep times small by moving this near to them: epoch nanoseconds do not fit a double. */
  originNs = 0n;
  readonly args = new ArgWriter();

  private doubles = new Float64Array(Row.allocateRows(Row.FIRST_CHUNK_BYTES));
  private ints = new Int32Array(this.doubles.buffer);
  private rowCount = 0;
  /** Up to this many rows, the next one needs no check for room. */
  private roomyRows = Row.FIRST_CHUNK_BYTES / Row.BYTES_PER_ROW;
  /** The row that takes arguments, or -1. */
  private subject = -1;
  private firstNs = Infinity;
  private lastNs = -Infinity;
  private readonly chunks = objectList<RowChunk>();
  /** Holds the lane's first calls, if they went straight into blocks. */
  private begun: BlockBuilder | undefined;
  private isInOrder = false;
  private readonly open = new OpenCalls();
  private readonly unopened: LanePiece['unopened'] = [];
  private readonly offAxisCounts = new Map<StringId, number>();

  constructor(
    readonly key: string,
    private readonly spool: Spool,
  ) {}

  /**
   * A call that starts when the one before has ended needs no sorting or nesting, and goes straight into a block. That
   * ends with the first that does not, or with `expectAnyOrder`; nothing may start before that point afterwards.
   */
  expectTimeOrder(blocks: BlockBuilder): void {
    this.begun = blocks;
    this.isInOrder = true;
  }

  expectAnyOrder(): void {
    this.isInOrder = false;
  }

  /** For a reader that fills their columns itself. Null once the order has ended. */
  get orderedBlocks(): BlockBuilder | null {
    return (this.isInOrder && this.begun) || null;
  }

  wholeCall(call: WholeCall): void {
    if (this.isInOrder && this.begun?.append(call)) return;
    const { ints, bytes, requests, opCount, args } = call;
    this.call(call.name, call.startNs, call.endNs);
    this.stack(call.stack);
    if (call.count > 1) this.repeat(call.count);
    if (args.length > 0) this.args.copy(args.bytes, 0, args.length);
    for (let op = 0, at = 0; op < opCount; op++, at += INTS_PER_OP) {
      const [kind, mode] = [ints[at + OpAt.kind] as OpKind, ints[at + OpAt.mode]];
      this.op(kind, ints[at + OpAt.peer], ints[at + OpAt.tag], ints[at + OpAt.comm], bytes[op], requests[op], mode);
    }
  }

  /** A whole call. An end of Infinity says that it never returned. */
  call(name: StringId, startNs: number, endNs: number): void {
    this.isInOrder = false;
    const at = this.namedRow(RowType.call, name, startNs) * Row.DOUBLES_PER_ROW;
    const { doubles } = this;
    doubles[at + Row.END] = Math.max(endNs, startNs);
    doubles[at + Row.REPEATS] = 0;
    if (endNs > this.lastNs && endNs !== Infinity) this.lastNs = endNs;
  }

  /** Starts a call that the next `leave` with the same key ends, even if a later piece of the file holds it. */
  enter(name: StringId, startNs: number, key: CallKey = 0): void {
    this.call(name, startNs, Infinity);
    this.open.push(key, this.chunks.length, this.subject, name);
  }

  /** Ends the innermost open call with this key. With `takesArgs`, a true result says that `args` now add to it. */
  leave(endNs: number, key: CallKey = 0, takesArgs = false): boolean {
    this.reach(endNs);
    if (!this.open.pop(key)) {
      this.unopened.push({ key, timeNs: endNs });
      return false;
    }
    const { chunk, row } = this.open;
    if (chunk < this.chunks.length) {
      this.chunks[chunk].lateEnds.push(row, endNs);
      return false;
    }
    const at = row * Row.DOUBLES_PER_ROW;
    this.doubles[at + Row.END] = Math.max(endNs, this.doubles[at + Row.TIME]);
    if (takesArgs) this.reopenArgs(row);
    return true;
  }

  /** For a state that goes through phases: ends the phase that it is in, if any. */
  leaveIfOpen(endNs: number, key: CallKey): void {
    if (this.isOpen(key)) this.leave(endNs, key);
    else if (!this.unopened.some((end) => end.key === key))
      this.unopened.push({ key, timeNs: endNs, isOptional: true });
  }

  isOpen(key: CallKey): boolean {
    return this.open.nameOf(key) >= 0;
  }

  /** The name of the innermost open call with this key, or -1. */
  openNameOf(key: CallKey): StringId {
    return this.open.nameOf(key);
  }

  /** Says that the last call stands for `count` calls. */
  repeat(count: number): void {
    this.doubles[this.subject * Row.DOUBLES_PER_ROW + Row.REPEATS] = count - 1;
  }

  /** Says where the last call was made from. */
  stack(stack: StackId): void {
    const at = this.subject * Row.INTS_PER_ROW + Row.TYPE;
    this.ints[at] = (this.ints[at] & 0xff) | (stack << 8);
  }

  /**
   * The thread was seen in this stack, which stands for the `weightNs` before; without that, for the usual time between
   * its samples. Samples do not lengthen a lane.
   */
  sample(timeNs: number, stack: StackId, weightNs = NaN): void {
    const { lastNs } = this;
    this.point(RowType.sample | (stack << 8), 0, timeNs, weightNs);
    this.lastNs = lastNs;
  }

  /** Counts calls whose time cannot be used. */
  offAxis(name: StringId, count = 1): void {
    addTo(this.offAxisCounts, name, count);
  }

  /** Says that time starts again. The rows so far then keep their order, which sorting could change within an instant. */
  startRun(): void {
    if (this.rowCount === 0) return;
    this.putChunkAway();
    this.writeInto(Row.allocateRows(Row.FIRST_CHUNK_BYTES));
  }

  /** A value other than 0 that is followed by a 0 of the same name is drawn as a span too. */
  marker(name: StringId, timeNs: number, value = NaN): void {
    this.point(RowType.marker, name, timeNs, value);
  }

  counter(name: StringId, timeNs: number, value: number): void {
    this.point(RowType.counter, name, timeNs, value);
  }

  /** The start of step number `step`. */
  step(timeNs: number, step: number): void {
    this.point(RowType.step, 0, timeNs, step);
  }

  /** Says that the thread was still there at this time. Calls that never returned last until then. */
  reach(timeNs: number): void {
    if (timeNs > this.lastNs) this.lastNs = timeNs;
  }

  /** An op of the call that was just written. */
  op(kind: OpKind, peer: number, tag: number, comm: number, bytes: number, request = 0, mode = 0): void {
    this.fillOp(this.nextRow(NaN), RowType.attachedOp | (kind << 8) | (mode << 16), peer, tag, comm, bytes, request);
  }

  /** An op of whichever call is open at this time, an MPI or I/O call for choice. */
  opAt(
    timeNs: number,
    kind: OpKind,
    peer: number,
    tag: number,
    comm: number,
    bytes: number,
    request = 0,
    mode = 0,
  ): void {
    this.fillOp(this.timedRow(timeNs), RowType.opAt | (kind << 8) | (mode << 16), peer, tag, comm, bytes, request);
  }

  /** An end of an arrow, on the first call that starts at or after this time. */
  opStarting(timeNs: number, kind: OpKind, request: number): void {
    this.fillOp(this.timedRow(timeNs), RowType.opStarting | (kind << 8), 0, 0, 0, 0, request);
  }

  /** Like `opAt`, but where one call ends and the next starts at this time, it is the first one's. */
  opEnding(timeNs: number, kind: OpKind, peer: number, tag: number, comm: number, bytes: number, request = 0): void {
    this.fillOp(this.timedRow(timeNs), RowType.opEnding | (kind << 8), peer, tag, comm, bytes, request);
  }

  finish(): LanePiece {
    if (this.rowCount > 0) this.putChunkAway();
    this.reach(this.begun?.appendedToNs ?? -Infinity);
    const unclosed = this.open.all();
    const { key, label, order, originNs, lastNs, chunks, unopened, offAxisCounts: offAxis } = this;
    return { key, label, order, originNs, lastNs, chunks, unclosed, unopened, offAxis, begun: this.begun };
  }

  private point(type: number, name: StringId, timeNs: number, value: number): void {
    const row = this.namedRow(type, name, timeNs);
    this.doubles[row * Row.DOUBLES_PER_ROW + Row.VALUE] = value;
  }

  private fillOp(
    row: number,
    type: number,
    peer: number,
    tag: number,
    comm: number,
    bytes: number,
    request: number,
  ): void {
    const { ints, doubles } = this;
    const at = row * Row.INTS_PER_ROW;
    ints[at + Row.TYPE] = type;
    ints[at + Row.PEER] = peer;
    ints[at + Row.TAG] = tag;
    ints[at + Row.COMM] = comm;
    doubles[row * Row.DOUBLES_PER_ROW + Row.BYTES] = bytes;
    doubles[row * Row.DOUBLES_PER_ROW + Row.REQUEST] = request;
  }

  private namedRow(type: number, name: StringId, timeNs: number): number {
    const row = this.timedRow(timeNs);
    const { ints } = this;
    this.closeArgs();
    const at = row * Row.INTS_PER_ROW;
    ints[at + Row.TYPE] = type;
    ints[at + Row.NAME] = name;
    ints[at + Row.ARGS_FROM] = this.args.length;
    this.subject = row;
    return row;
  }

  private timedRow(timeNs: number): number {
    const row = this.nextRow(timeNs);
    this.doubles[row * Row.DOUBLES_PER_ROW + Row.TIME] = timeNs;
    if (timeNs < this.firstNs) this.firstNs = timeNs;
    if (timeNs > this.lastNs) this.lastNs = timeNs;
    return row;
  }

  /** A row without a time of its own has NaN. */
  private nextRow(timeNs: number): number {
    if (this.rowCount >= this.roomyRows) this.makeRoomAt(timeNs);
    return this.rowCount++;
  }

  /** Rows of one instant stay in one chunk, where their order is kept. */
  private makeRoomAt(timeNs: number): void {
    const { rowCount } = this;
    const mayEnd = rowCount >= CHUNK_ROW_LIMIT && !Number.isNaN(timeNs);
    if (mayEnd && (timeNs !== this.previousNs() || rowCount >= 8 * CHUNK_ROW_LIMIT)) {
      this.putChunkAway();
      this.writeInto(Row.allocateRows(Row.FULL_CHUNK_BYTES));
    }
    this.growIfFull();
  }

  private previousNs(): number {
    let row = this.rowCount - 1;
    while (row > 0 && (this.ints[row * Row.INTS_PER_ROW + Row.TYPE] & 0xff) === RowType.attachedOp) row--;
    return this.doubles[row * Row.DOUBLES_PER_ROW + Row.TIME];
  }

  private growIfFull(): void {
    const rows = this.ints;
    if (this.rowCount * Row.INTS_PER_ROW < rows.length) return;
    this.writeInto(Row.allocateRows(4 * rows.byteLength));
    this.ints.set(rows);
    Row.recycleRows(rows.buffer as ArrayBuffer);
  }

  private writeInto(buffer: ArrayBuffer): void {
    this.doubles = new Float64Array(buffer);
    this.ints = new Int32Array(buffer);
    this.roomyRows = Math.min(CHUNK_ROW_LIMIT, (buffer.byteLength / Row.BYTES_PER_ROW) | 0);
  }

  private closeArgs(): void {
    if (this.subject >= 0) this.ints[this.subject * Row.INTS_PER_ROW + Row.ARGS_TO] = this.args.length;
  }

  private reopenArgs(row: number): void {
    if (row === this.subject) return;
    this.closeArgs();
    const at = row * Row.INTS_PER_ROW;
    const from = this.args.length;
    this.args.copy(this.args.bytes, this.ints[at + Row.ARGS_FROM], this.ints[at + Row.ARGS_TO]);
    this.ints[at + Row.ARGS_FROM] = from;
    this.subject = row;
  }

  private putChunkAway(): void {
    this.closeArgs();
    const data = { rows: this.doubles.buffer, args: this.args.bytes.slice(0, this.args.length) };
    const handle = this.spool.put(data, this.rowCount);
    this.chunks.push({ handle, rowCount: this.rowCount, firstNs: this.firstNs, lateEnds: [] });
    this.args.length = 0;
    this.rowCount = 0;
    this.subject = -1;
    this.firstNs = Infinity;
  }
}
