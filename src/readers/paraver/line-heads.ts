import type { LaneWriter } from '../../model/lane-writer.ts';

/** `kind:cpu:application:task:thread:`, with which every record starts. */
const HEAD_FIELDS = 5;
/** A head is told by its first 12 bytes, and checked by those and its last 12. */
const KEY_BYTES = 12;
const MAX_HEAD_BYTES = 24;
const MIN_SLOTS = 4096;
const SLOTS_PER_TASK = 64;
const MAX_SLOTS = 1 << 18;
const COLON = 58;

/** Whose record it is. */
export interface Head {
  kind: number;
  rank: number;
  thread: number;
  lane: LaneWriter;
}

interface KnownHead extends Head {
  length: number;
  first: number;
  second: number;
  third: number;
  lastButTwo: number;
  lastButOne: number;
  last: number;
}

function hashOf(first: number, second: number, third: number): number {
  return Math.imul(first ^ Math.imul(second ^ Math.imul(third, 0xc2b2ae35), 0x85ebca6b), 0x9e3779b1) >>> 14;
}

/** Half of a trace's numbers are in the heads of its lines, and a thread has only a few. Knowing one spares reading it. */
export class LineHeads {
  private readonly slots: (KnownHead | null)[];

  constructor(taskCount: number) {
    const wanted = Math.min(MAX_SLOTS, Math.max(MIN_SLOTS, SLOTS_PER_TASK * taskCount));
    this.slots = new Array(2 ** Math.ceil(Math.log2(wanted))).fill(null);
  }

  /** `length` is that of the view. */
  find(view: DataView, from: number, length: number): KnownHead | null {
    if (from + MAX_HEAD_BYTES > length) return null;
    const first = view.getInt32(from, true);
    const second = view.getInt32(from + 4, true);
    const third = view.getInt32(from + 8, true);
    const head = this.slots[hashOf(first, second, third) & (this.slots.length - 1)];
    if (head === null || head.first !== first || head.second !== second || head.third !== third) return null;
    if (head.length <= KEY_BYTES) return head;
    const end = from + head.length;
    const isSame =
      view.getInt32(end - 4, true) === head.last &&
      view.getInt32(end - 8, true) === head.lastButOne &&
      view.getInt32(end - 12, true) === head.lastButTwo;
    return isSame ? head : null;
  }

  /** From a whole record. */
  learn({ kind, rank, thread, lane }: Head, view: DataView, from: number): void {
    if (from + MAX_HEAD_BYTES > view.byteLength) return;
    let length = 0;
    for (let colons = 0; colons < HEAD_FIELDS; length++) {
      if (length === MAX_HEAD_BYTES) return;
      if (view.getUint8(from + length) === COLON) colons++;
    }
    const end = Math.max(length, KEY_BYTES);
    const [first, second, third, lastButTwo, lastButOne, last] = [0, 4, 8, end - 12, end - 8, end - 4].map((at) =>
      view.getInt32(from + at, true),
    );
    const known = { kind, rank, thread, lane, length, first, second, third, lastButTwo, lastButOne, last };
    this.slots[hashOf(first, second, third) & (this.slots.length - 1)] = known;
  }
}
