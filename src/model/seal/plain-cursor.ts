import { PLAIN_DURATION, PLAIN_NAME } from '../plain-calls.ts';
import { type ChunkSource, recycleRows } from '../rows.ts';
import { tieBreakOfCall } from './chunk-cursor.ts';
import type { JoinedChunk } from './join-parts.ts';

/** Walks a chunk of plain calls, which are in order as they stand. */
export class PlainCursor {
  private readonly doubles: Float64Array;
  private readonly ints: Int32Array;
  readonly rowCount: number;
  private readonly newIds: Int32Array | null;
  private readonly shiftNs: number;
  row = 0;

  constructor(
    chunk: JoinedChunk,
    readonly sequence: number,
    spool: ChunkSource,
  ) {
    const { rows } = spool.take(chunk.handle);
    chunk.handle = null;
    this.doubles = new Float64Array(rows);
    this.ints = new Int32Array(rows);
    this.rowCount = chunk.rowCount;
    this.newIds = chunk.newIds;
    this.shiftNs = chunk.shiftNs;
  }

  get timeNs(): number {
    return this.doubles[2 * this.row] + this.shiftNs;
  }

  tieBreakOf(row: number): number {
    return tieBreakOfCall(this.ints[4 * row + PLAIN_DURATION]);
  }

  /** Moves past its row and some of those after it that come before `limitNs`. Gives where the columns then end. */
  copyInto(
    startNs: Float64Array,
    durationNs: Float64Array,
    name: Int32Array,
    from: number,
    maxCount: number,
    limitNs: number,
  ): number {
    const { doubles, ints, newIds, shiftNs } = this;
    const end = Math.min(this.rowCount, this.row + maxCount);
    let { row } = this;
    let to = from;
    do {
      const id = ints[4 * row + PLAIN_NAME];
      startNs[to] = doubles[2 * row] + shiftNs;
      durationNs[to] = ints[4 * row + PLAIN_DURATION];
      name[to++] = newIds === null ? id : newIds[id];
    } while (++row < end && doubles[2 * row] + shiftNs < limitNs);
    this.row = row;
    return to;
  }

  release(): void {
    recycleRows(this.doubles.buffer as ArrayBuffer);
  }
}
