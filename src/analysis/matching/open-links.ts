import { toAxisNs } from '../../model/clock.ts';
import { grown } from '../../model/columns.ts';
import type { MessageEnd } from './message-end.ts';

export const MAX_PAGE_LINKS = 2048;

// A link is three doubles, and then five 32-bit fields.
const TO_NS = 0;
const GAP_NS = 1;
const FROM_ROW = 2;
const DOUBLES = 6;
const TO_BLOCK = 6;
const TO_OP = 7;
const POSTED_BEFORE = 8;
const FROM_LANE = 9;
const HELD_SENDER = 10;
const INTS = 12;

export interface LinkFacts {
  count: number;
  /** What the columns of a `LinkPage` count from. */
  baseNs: number;
  baseGapNs: number;
  baseBlock: number;
  baseLane: number;
  baseRow: number;
  lastNs: number;
  minFromLane: number;
  maxFromLane: number;
  /** The first row that posted one of its receives. */
  minPostRow: number;
}

export type LinkColumns = Record<'toNs' | 'gapNs' | 'fromRow', Float64Array> &
  Record<'toBlock' | 'toOp' | 'postedBefore' | 'fromLane' | 'heldSender', Int32Array>;

const doubleScratch = new Float64Array(3 * MAX_PAGE_LINKS);
const intScratch = new Int32Array(5 * MAX_PAGE_LINKS);

function scratchColumns(count: number): LinkColumns {
  const [toNs, gapNs, fromRow] = [0, 1, 2].map((i) => doubleScratch.subarray(i * count, (i + 1) * count));
  const [toBlock, toOp, postedBefore, fromLane, heldSender] = [0, 1, 2, 3, 4].map((i) =>
    intScratch.subarray(i * count, (i + 1) * count),
  );
  return { toNs, gapNs, toBlock, toOp, postedBefore, fromLane, fromRow, heldSender };
}

function holdsSender(send: MessageEnd, receive: MessageEnd): boolean {
  if (send.doneRow !== send.row || receive.doneRow !== receive.row) return false;
  const postedNs = toAxisNs(receive.track.map, receive.startNs);
  return toAxisNs(send.track.map, send.startNs) < postedNs && postedNs <= toAxisNs(send.track.map, send.doneNs);
}

/** The links into one lane that wait for their page to fill. */
export class OpenLinks {
  count = 0;
  private capacity = 0;
  private doubles = new Float64Array(0);
  private ints = new Int32Array(0);
  private minPostRow = Infinity;
  private lastNs = -Infinity;
  private isInOrder = true;

  get isFull(): boolean {
    return this.count === this.capacity;
  }

  grow(maxCount: number): void {
    this.capacity = Math.min(maxCount, Math.max(8, 4 * this.capacity));
    this.use(grown(this.doubles, this.capacity * DOUBLES));
  }

  add(send: MessageEnd, receive: MessageEnd): void {
    const { doubles, ints } = this;
    const link = this.count++;
    const { doneNs, doneRow } = receive;
    const postRow = receive.doneTrack === receive.track ? receive.row : doneRow;
    doubles[link * DOUBLES + TO_NS] = doneNs;
    doubles[link * DOUBLES + GAP_NS] = send.startNs - doneNs;
    doubles[link * DOUBLES + FROM_ROW] = send.row;
    ints[link * INTS + TO_BLOCK] = receive.doneBlock;
    ints[link * INTS + TO_OP] = receive.doneOp;
    ints[link * INTS + POSTED_BEFORE] = doneRow - postRow;
    ints[link * INTS + FROM_LANE] = send.track.index;
    ints[link * INTS + HELD_SENDER] = holdsSender(send, receive) ? 1 : 0;
    if (postRow < this.minPostRow) this.minPostRow = postRow;
    if (doneNs < this.lastNs) this.isInOrder = false;
    else this.lastNs = doneNs;
  }

  /** Empties it. The columns are in time order, and are scratch space, which the next page takes over. */
  takeColumns(): LinkFacts & { columns: LinkColumns } {
    if (!this.isInOrder) this.sort();
    const { doubles, ints, count, lastNs, minPostRow } = this;
    const taken = {
      columns: scratchColumns(count),
      count,
      baseNs: doubles[TO_NS],
      baseGapNs: doubles[GAP_NS],
      baseBlock: ints[TO_BLOCK],
      baseLane: ints[FROM_LANE],
      baseRow: doubles[FROM_ROW],
      lastNs,
      minFromLane: ints[FROM_LANE],
      maxFromLane: ints[FROM_LANE],
      minPostRow,
    };
    this.fill(taken.columns, taken);
    this.count = 0;
    this.minPostRow = Infinity;
    this.lastNs = -Infinity;
    this.isInOrder = true;
    return taken;
  }

  private fill(columns: LinkColumns, facts: LinkFacts): void {
    const { doubles, ints } = this;
    const { toNs, gapNs, toBlock, toOp, postedBefore, fromLane, fromRow, heldSender } = columns;
    const { count, baseNs, baseGapNs, baseBlock, baseLane, baseRow } = facts;
    for (let link = 0; link < count; link++) {
      const lane = ints[link * INTS + FROM_LANE];
      toNs[link] = doubles[link * DOUBLES + TO_NS] - baseNs;
      gapNs[link] = doubles[link * DOUBLES + GAP_NS] - baseGapNs;
      fromRow[link] = doubles[link * DOUBLES + FROM_ROW] - baseRow;
      toBlock[link] = ints[link * INTS + TO_BLOCK] - baseBlock;
      toOp[link] = ints[link * INTS + TO_OP];
      postedBefore[link] = ints[link * INTS + POSTED_BEFORE];
      fromLane[link] = lane - baseLane;
      heldSender[link] = ints[link * INTS + HELD_SENDER];
      facts.minFromLane = Math.min(facts.minFromLane, lane);
      facts.maxFromLane = Math.max(facts.maxFromLane, lane);
    }
  }

  private sort(): void {
    const { doubles, ints } = this;
    const order = Array.from({ length: this.count }, (_, link) => link);
    order.sort((a, b) => doubles[a * DOUBLES + TO_NS] - doubles[b * DOUBLES + TO_NS]);
    this.use(new Float64Array(doubles.length));
    for (const [to, from] of order.entries()) this.ints.set(ints.subarray(from * INTS, (from + 1) * INTS), to * INTS);
  }

  private use(doubles: Float64Array<ArrayBuffer>): void {
    this.doubles = doubles;
    this.ints = new Int32Array(doubles.buffer);
  }
}
