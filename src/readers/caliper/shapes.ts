import { ByteStrings } from '../files/byte-strings.ts';
import type { Attribute } from './tree.ts';

const MAX_SHAPES = 1 << 14;

/** What an event's `ref` and `attr` fields stand for. */
export interface Shape {
  /** Pairs of a slot and its value. */
  slots: number[];
  attributes: Attribute[];
}

interface KnownShape extends Shape {
  /** Its line up to the `=` after `data`, and that as words, the last of which may overlap the one before. */
  length: number;
  words: Int32Array;
  /** The two shapes that last came after it. */
  next: KnownShape | undefined;
  otherNext: KnownShape | undefined;
}

function matches(shape: KnownShape | undefined, view: DataView, from: number): shape is KnownShape {
  if (!shape || from + shape.length > view.byteLength) return false;
  const { words, length } = shape;
  const last = words.length - 1;
  for (let index = 0; index < last; index++) if (view.getInt32(from + 4 * index, true) !== words[index]) return false;
  return view.getInt32(from + length - 4, true) === words[last];
}

/** Programs loop, so an event's line nearly always starts as it did the last time round. Then only its data is new. */
export class Shapes {
  private ids = new ByteStrings(() => '');
  private known: KnownShape[] = [];
  private last: KnownShape | undefined;

  predict(view: DataView, from: number): KnownShape | undefined {
    const { last } = this;
    if (!last) return undefined;
    const { next, otherNext } = last;
    if (matches(next, view, from)) this.last = next;
    else if (matches(otherNext, view, from)) this.follow(otherNext);
    else return undefined;
    return this.last;
  }

  learn(shape: Shape, view: DataView, bytes: Uint8Array, from: number, to: number): void {
    if (this.known.length === MAX_SHAPES) this.forget();
    const id = this.ids.idOf(bytes, from, to);
    if (id === this.known.length) {
      const count = Math.ceil((to - from) / 4);
      const words = Int32Array.from({ length: count }, (_, index) =>
        view.getInt32(Math.min(from + 4 * index, to - 4), true),
      );
      this.known.push({
        slots: shape.slots,
        attributes: shape.attributes,
        length: to - from,
        words,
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
