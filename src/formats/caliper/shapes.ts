import { ByteStrings } from '../files/byte-strings.ts';
import { hasWordsAt, wordsOf } from '../files/words.ts';
import type { Attribute } from './tree.ts';

const MAX_SHAPES = 1 << 14;

/** What an event's `ref` and `attr` fields stand for. */
export interface Shape {
  /** By `Slot`: what the refs say, and the data of the last event of this shape. NaN for what neither has. */
  slots: number[];
  /** Of the values in `data`. */
  attributes: Attribute[];
  trigger: Attribute | undefined;
}

interface KnownShape extends Shape {
  /** Its line up to the `=` after `data`, and that as words of eight bytes, the last of which overlaps the one before. */
  length: number;
  words: number[];
  /** The two shapes that last came after it. */
  next: KnownShape | undefined;
  otherNext: KnownShape | undefined;
}

function matches(shape: KnownShape | undefined, view: DataView, from: number, end: number): shape is KnownShape {
  return shape !== undefined && from + shape.length <= end && hasWordsAt(view, from, shape.length, shape.words);
}

/** Programs loop, so an event's line nearly always starts as it did the last time round. Then only its data is new. */
export class Shapes {
  private ids = new ByteStrings(() => '');
  private known: KnownShape[] = [];
  private last: KnownShape | undefined;

  predict(view: DataView, from: number, end: number): KnownShape | undefined {
    const { last } = this;
    if (!last) return undefined;
    const { next, otherNext } = last;
    if (matches(next, view, from, end)) this.last = next;
    else if (matches(otherNext, view, from, end)) this.follow(otherNext);
    else return undefined;
    return this.last;
  }

  learn(shape: Shape, view: DataView, bytes: Uint8Array, from: number, to: number): void {
    if (this.known.length === MAX_SHAPES) this.forget();
    const id = this.ids.idOf(bytes, from, to);
    if (id === this.known.length) {
      this.known.push({
        slots: shape.slots,
        attributes: shape.attributes,
        trigger: shape.trigger,
        length: to - from,
        words: wordsOf(view, from, to),
        next: undefined,
        otherNext: undefined,
      });
    }
    this.follow(this.known[id]);
  }

  forget(): void {
    if (this.known.length > 0) this.ids = new ByteStrings(() => '');
    this.known = [];
    this.last = undefined;
  }

  private follow(shape: KnownShape): void {
    if (this.last) {
      this.last.otherNext = this.last.next;
      this.last.next = shape;
    }
    this.last = shape;
  }
}
