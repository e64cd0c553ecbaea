import { hasWordsAt, wordsOf } from '../files/words.ts';
import type { Pairs } from './events.ts';

/** The shortest usual tail is `50000001:0` and its line end. */
const KEY_BYTES = 11;
const MAX_TAIL_BYTES = 512;
const SLOT_BITS = 10;
/** A slot is never given up, so a kind of tail that always differs costs only these few comparisons. */
const MAX_IN_SLOT = 4;

export interface KnownTail {
  pairs: Pairs;
  /** With its line end. */
  length: number;
  /** Of eight bytes each, the last of which overlaps the one before. */
  words: number[];
  next: KnownTail | null;
}

function slotOf(view: DataView, from: number): number {
  const value = view.getInt32(from + 7, true);
  return Math.imul(value ^ Math.imul(view.getInt32(from + 3, true), 0x85ebca6b), 0x9e3779b1) >>> (32 - SLOT_BITS);
}

/** Without counters, what follows the time of an event comes again in every round of a program's loop. */
export class LineTails {
  private readonly slots: (KnownTail | null)[] = new Array(1 << SLOT_BITS).fill(null);

  /** `end` is that of the view. */
  find(view: DataView, from: number, end: number): KnownTail | null {
    if (from + KEY_BYTES > end) return null;
    for (let tail = this.slots[slotOf(view, from)]; tail !== null; tail = tail.next) {
      if (from + tail.length <= end && hasWordsAt(view, from, tail.length, tail.words)) return tail;
    }
    return null;
  }

  /** `to` is just after the line end. The pairs are copied. */
  learn({ count, types, values, hasDetails, leaves }: Pairs, view: DataView, from: number, to: number): void {
    if (to - from < KEY_BYTES || to - from > MAX_TAIL_BYTES) return;
    const slot = slotOf(view, from);
    let last = this.slots[slot];
    for (let taken = 1; last?.next; last = last.next) if (++taken === MAX_IN_SLOT) return;
    // A larger value is read again from its line, for its exact digits.
    if (!values.slice(0, count).every(Number.isSafeInteger)) return;
    const pairs = { count, types: types.slice(0, count), values: values.slice(0, count), hasDetails, leaves };
    const tail = { pairs, length: to - from, words: wordsOf(view, from, to), next: null };
    if (last) last.next = tail;
    else this.slots[slot] = tail;
  }
}
