import { ArgWriter } from '../args.ts';
import { isFileOp } from '../ops.ts';
import * as Row from '../rows.ts';
import {
  DOUBLES_PER_ROW,
  END,
  INTS_PER_ROW,
  type RowChunk,
  type RowChunkSource,
  RowType,
  TIME,
  TYPE,
} from '../rows.ts';

export interface JoinedRowChunk extends RowChunk {
  /** From its part's string ids to the joined table's; null when they are the same. */
  newIds: Int32Array | null;
  /** The same for its stack ids. */
  newStackIds: Int32Array | null;
  /** Brings its times to the lane's origin. */
  shiftNs: number;
}

const ATTACHED_OP = RowType.attachedOp;
const CALL = RowType.call;

function tieBreakOfCall(durationNs: number): number {
  return durationNs === 0 ? -Number.MAX_VALUE : -Math.min(durationNs, 1e300);
}

/** Walks one chunk's rows in time order. Attached ops are not stops of their own: they follow their row. */
export class RowCursor {
  readonly doubles: Float64Array;
  readonly ints: Int32Array;
  readonly rowCount: number;
  args: Uint8Array;
  /** The current row, or `rowCount` at the end. */
  row = 0;
  /** The rows that are stops, and then `rowCount`. */
  private readonly order: Int32Array;
  private place = 0;

  constructor(
    chunk: JoinedRowChunk,
    readonly sequence: number,
    spool: RowChunkSource,
  ) {
    const { rows, args } = spool.take(chunk.handle);
    chunk.handle = null;
    this.doubles = new Float64Array(rows);
    this.ints = new Int32Array(rows);
    this.rowCount = chunk.rowCount;
    this.args = args;
    for (let i = 0; i < chunk.lateEnds.length; i += 2) {
      const at = chunk.lateEnds[i] * DOUBLES_PER_ROW;
      this.doubles[at + END] = Math.max(chunk.lateEnds[i + 1], this.doubles[at + TIME]);
    }
    if (chunk.shiftNs !== 0) this.shift(chunk.shiftNs);
    if (chunk.newIds) this.args = this.renumber(chunk.newIds).bytes;
    if (chunk.newStackIds) this.renumberStacks(chunk.newStackIds);
    this.order = this.sorted();
    this.row = this.order[0];
  }

  advance(): void {
    this.row = this.order[++this.place];
  }

  /** The first row after the ops that are attached to the current one. */
  endOfOps(): number {
    let end = this.row + 1;
    while (end < this.rowCount && this.typeOf(end) === ATTACHED_OP) end++;
    return end;
  }

  get timeNs(): number {
    return this.doubles[this.row * DOUBLES_PER_ROW + TIME];
  }

  get type(): number {
    return this.typeOf(this.row);
  }

  /** Orders rows of one instant: what ends there, then callers before those they call, then what they do. */
  tieBreakOf(row: number): number {
    const type = this.typeOf(row);
    if (type >= RowType.opEnding) return -Number.MAX_VALUE;
    if (type !== CALL) return 0;
    return tieBreakOfCall(this.doubles[row * DOUBLES_PER_ROW + END] - this.doubles[row * DOUBLES_PER_ROW + TIME]);
  }

  release(): void {
    Row.recycleRows(this.doubles.buffer as ArrayBuffer);
  }

  /** The reader's own order of one instant is kept, unless it puts a call before its caller or the like. */
  private isInOrder(): boolean {
    const { doubles, ints } = this;
    let previousNs = -Infinity;
    let shortestEndNs = Infinity;
    for (let row = 0; row < this.rowCount; row++) {
      const type = ints[row * INTS_PER_ROW + TYPE] & 0xff;
      if (type === ATTACHED_OP) continue;
      const timeNs = doubles[row * DOUBLES_PER_ROW + TIME];
      if (timeNs < previousNs) return false;
      if (timeNs > previousNs) shortestEndNs = Infinity;
      else if (type >= RowType.opEnding) return false;
      previousNs = timeNs;
      if (type !== CALL) continue;
      const endNs = doubles[row * DOUBLES_PER_ROW + END];
      if (endNs > shortestEndNs) return false;
      if (endNs > timeNs) shortestEndNs = endNs;
    }
    return true;
  }

  /** A method of its own: V8 compiles a long loop early, and drops that code on reaching what follows it. */
  private stops(): number[] {
    const rows: number[] = [];
    for (let row = 0; row < this.rowCount; row++) if (this.typeOf(row) !== ATTACHED_OP) rows.push(row);
    return rows;
  }

  private sorted(): Int32Array {
    const rows = this.stops();
    const timeOf = (row: number): number => this.doubles[row * DOUBLES_PER_ROW + TIME];
    if (!this.isInOrder()) rows.sort((a, b) => timeOf(a) - timeOf(b) || this.tieBreakOf(a) - this.tieBreakOf(b));
    rows.push(this.rowCount);
    return new Int32Array(rows);
  }

  private typeOf(row: number): number {
    return this.ints[row * INTS_PER_ROW + TYPE] & 0xff;
  }

  private shift(shiftNs: number): void {
    const { doubles, ints } = this;
    for (let row = 0; row < this.rowCount; row++) {
      doubles[row * DOUBLES_PER_ROW + TIME] += shiftNs;
      if ((ints[row * INTS_PER_ROW + TYPE] & 0xff) === CALL) doubles[row * DOUBLES_PER_ROW + END] += shiftNs;
    }
  }

  private renumberStacks(newIds: Int32Array): void {
    const { ints } = this;
    for (let at = TYPE; at < this.rowCount * INTS_PER_ROW; at += INTS_PER_ROW) {
      const type = ints[at] & 0xff;
      if (type < ATTACHED_OP) ints[at] = type | (newIds[ints[at] >>> 8] << 8);
    }
  }

  /** Gives the arguments, renumbered. */
  private renumber(newIds: Int32Array): ArgWriter {
    const { ints } = this;
    const source = this.args;
    const args = new ArgWriter(source.length + (source.length >> 2) + 256);
    for (let row = 0; row < this.rowCount; row++) {
      const at = row * INTS_PER_ROW;
      const type = ints[at + TYPE] & 0xff;
      if (type >= ATTACHED_OP) {
        if (isFileOp((ints[at + TYPE] >> 8) & 0xff)) ints[at + Row.COMM] = newIds[ints[at + Row.COMM]];
        continue;
      }
      ints[at + Row.NAME] = newIds[ints[at + Row.NAME]];
      const from = args.length;
      if (ints[at + Row.ARGS_TO] > ints[at + Row.ARGS_FROM]) {
        args.copyRenumbered(source, ints[at + Row.ARGS_FROM], ints[at + Row.ARGS_TO], newIds);
      }
      ints[at + Row.ARGS_FROM] = from;
      ints[at + Row.ARGS_TO] = args.length;
    }
    return args;
  }
}
