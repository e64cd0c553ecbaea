import { ByteStrings } from '../files/byte-strings.ts';
import { hasWordsAt, wordsOf } from '../files/words.ts';
import type { Attribute } from './tree.ts';

const MAX_CONTEXTS = 1 << 14;

/** What an event's `ref` and `attr` fields stand for. */
export interface Context {
  /** By `Slot`: what the refs say, and the data of the last event of this context. NaN for what neither has. */
  slots: number[];
  /** Of the values in `data`. */
  attributes: Attribute[];
  trigger: Attribute | undefined;
}

interface KnownContext extends Context {
  /** Its line up to the `=` after `data`, and that as words of eight bytes, the last of which overlaps the one before. */
  length: number;
  words: number[];
  /** The two contexts that last came after it. */
  next: KnownContext | undefined;
  otherNext: KnownContext | undefined;
}

function matches(
  context: KnownContext | undefined,
  view: DataView,
  from: number,
  end: number,
): context is KnownContext {
  return context !== undefined && from + context.length <= end && hasWordsAt(view, from, context.length, context.words);
}

/** Programs loop, so an event's line nearly always starts as it did the last time round. Then only its data is new. */
export class Contexts {
  private ids = new ByteStrings(() => '');
  private known: KnownContext[] = [];
  private last: KnownContext | undefined;

  predict(view: DataView, from: number, end: number): KnownContext | undefined {
    const { last } = this;
    if (!last) return undefined;
    const { next, otherNext } = last;
    if (matches(next, view, from, end)) this.last = next;
    else if (matches(otherNext, view, from, end)) this.follow(otherNext);
    else return undefined;
    return this.last;
  }

  learn(context: Context, view: DataView, bytes: Uint8Array, from: number, to: number): void {
    if (this.known.length === MAX_CONTEXTS) this.forget();
    const id = this.ids.idOf(bytes, from, to);
    if (id === this.known.length) {
      this.known.push({
        slots: context.slots,
        attributes: context.attributes,
        trigger: context.trigger,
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

  private follow(context: KnownContext): void {
    if (this.last) {
      this.last.otherNext = this.last.next;
      this.last.next = context;
    }
    this.last = context;
  }
}
