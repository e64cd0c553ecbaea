import type { LaneWriter } from './lane-writer.ts';
import * as Row from './rows.ts';
import type { StringId } from './strings.ts';

// A plain row is a start, as a double, and then two 32-bit fields.
export const PLAIN_DURATION = 2;
export const PLAIN_NAME = 3;
export const BYTES_PER_PLAIN_ROW = 16;
export const MAX_PLAIN_DURATION_NS = 2 ** 31 - 1;

/**
 * Takes all of a lane's calls, where they have no arguments and no ops. For as long as each follows the one before,
 * they need a third of the memory and no sorting; from the first that does not, they go to the lane as they are.
 */
export class PlainCalls {
  private doubles = new Float64Array(Row.allocateRows(Row.FIRST_CHUNK_BYTES));
  private ints = new Int32Array(this.doubles.buffer);
  private count = 0;
  private capacity = Row.FIRST_CHUNK_BYTES / BYTES_PER_PLAIN_ROW;
  /** The end of the last call; Infinity once they have gone to the lane. */
  freeNs = -Infinity;

  constructor(private readonly lane: LaneWriter) {}

  add(name: StringId, startNs: number, endNs: number): void {
    const durationNs = endNs - startNs;
    const fits = startNs >= this.freeNs && durationNs >= 0 && durationNs <= MAX_PLAIN_DURATION_NS;
    if (!fits || (this.count === this.capacity && !this.makeRoomAt(startNs))) {
      if (this.freeNs !== Infinity) this.giveUp();
      this.lane.call(name, startNs, endNs);
      return;
    }
    const row = this.count++;
    this.doubles[2 * row] = startNs;
    this.ints[4 * row + PLAIN_DURATION] = durationNs;
    this.ints[4 * row + PLAIN_NAME] = name;
    this.freeNs = endNs;
  }

  /** How many rows `append` can take now. */
  get rowsLeft(): number {
    return this.capacity - this.count;
  }

  /** Finished rows, which follow each other from `freeNs` to `endNs`. */
  append(rows: Int32Array, endNs: number): void {
    this.ints.set(rows, 4 * this.count);
    this.count += rows.length >> 2;
    this.freeNs = endNs;
  }

  putChunkAway(): void {
    if (this.count === 0) return;
    this.lane.addPlainChunk(this.doubles.buffer, this.count, this.doubles[0], this.freeNs);
    this.count = 0;
  }

  /** False where a chunk would end within an instant, whose rows keep their order only in one chunk. */
  private makeRoomAt(timeNs: number): boolean {
    const full = this.ints;
    const isLargest = full.byteLength === Row.FULL_CHUNK_BYTES;
    if (isLargest && timeNs === this.doubles[2 * this.count - 2]) return false;
    if (isLargest) this.putChunkAway();
    this.doubles = new Float64Array(Row.allocateRows(isLargest ? full.byteLength : 4 * full.byteLength));
    this.ints = new Int32Array(this.doubles.buffer);
    this.capacity = this.ints.length >> 2;
    if (isLargest) return true;
    this.ints.set(full);
    Row.recycleRows(full.buffer);
    return true;
  }

  private giveUp(): void {
    const { doubles, ints } = this;
    for (let row = 0; row < this.count; row++) {
      this.lane.call(ints[4 * row + PLAIN_NAME], doubles[2 * row], doubles[2 * row] + ints[4 * row + PLAIN_DURATION]);
    }
    Row.recycleRows(doubles.buffer);
    this.count = 0;
    this.freeNs = Infinity;
  }
}
