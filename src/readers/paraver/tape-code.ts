// WebAssembly that turns lines into a tape of entries. Half of a trace's numbers are in the heads of its lines
// (`kind:cpu:application:task:thread:`), and without counters the pairs of an event come again in every round of a loop.
// So both are numbered by their text, and JavaScript works out what each means only once.

import { CARRIAGE_RETURN, LINE_FEED } from '../files/lines.ts';
import {
  type Block,
  block,
  type Code,
  either,
  f64,
  i32,
  i64,
  jump,
  jumpIf,
  type Local,
  loop,
  placesOf,
  repeatWhile,
  Type,
  when,
} from '../wasm/code.ts';
import { DIGIT_TABLES_END, digitCountAt, digitValuer } from '../wasm/digit-code.ts';
import type { Call, NewLocal, Program } from '../wasm/program.ts';
import { WINDOW_BYTES } from '../wasm/window.ts';
import { BUCKET_BYTES, bucketOf, defineNumbering, isLineEnd, MAX_TEXT_BYTES } from './numbering-code.ts';
import { EVENT, STATE, TIME_FIELD } from './record-kinds.ts';

/**
 * The i32s of an entry. `head` is 0 for a line that is left to JavaScript, and `line` counts line ends before it.
 * `tail` is a state, or the number of an event's pairs. Where it is 0 for an event or a message, the fields after
 * the time are `count` doubles, from index `numbers` on.
 */
export const Entry = { head: 0, tail: 1, start: 2, line: 3, numbers: 6, count: 7 } as const;
/** Its doubles. Only a state has an end. */
export const TIME = 2;
export const END = 3;
const ENTRY_BYTES = 32;
export const INTS_PER_ENTRY = 8;
export const DOUBLES_PER_ENTRY = 4;
/** The i32s at `RESULTS`. */
export const Result = { entryCount: 0, lines: 1 } as const;

const MAX_ENTRIES = 512;
const MAX_NUMBERS = 1 << 12;
/** A double holds these exactly. */
const MAX_DIGITS = 15;
const [ZERO, COLON, SPACE] = [48, 58, 32];

const [HEAD_BUCKET_BITS, TAIL_BUCKET_BITS] = [15, 10];

export const RESULTS = DIGIT_TABLES_END;
const TEXT_COUNTS = RESULTS + 8;
export const ENTRIES = TEXT_COUNTS + 8;
export const NUMBERS = ENTRIES + MAX_ENTRIES * ENTRY_BYTES;
// One more line can fill the window with one-digit numbers.
export const WINDOW = NUMBERS + 8 * MAX_NUMBERS + 4 * WINDOW_BYTES;
const TAILS = WINDOW + WINDOW_BYTES;
const HEADS = TAILS + (BUCKET_BYTES << TAIL_BUCKET_BITS);
const TEXTS = HEADS + (BUCKET_BYTES << HEAD_BUCKET_BITS);
export const MEMORY_BYTES = TEXTS + (MAX_TEXT_BYTES << (TAIL_BUCKET_BITS + 2)) + (32 << (HEAD_BUCKET_BITS + 2));

class LineCode {
  readonly entry: Local;
  readonly numberCount: Local;
  private readonly places: Local;
  private readonly head: Local;
  private readonly from: Local;
  private readonly value: Local;
  private readonly count: Local;
  private readonly valueOfDigits: Code;

  constructor(
    private readonly at: Local,
    private readonly numberOf: Call,
    newLocal: NewLocal,
  ) {
    [this.entry, this.numberCount, this.places, this.head, this.from] = Array.from({ length: 5 }, () => newLocal());
    this.value = newLocal(Type.i64);
    this.count = newLocal();
    this.valueOfDigits = digitValuer(newLocal)(at, this.count);
  }

  /** Leaves `at` on the line end. */
  read(kind: Local): Code {
    return block((done) => [
      block((unusual) => [
        this.readHead(unusual),
        this.readNumber(unusual),
        f64.store(this.entry, 8 * TIME, f64.ofI64(this.value)),
        this.passColon(unusual),
        either(i32.eq(kind, ZERO + STATE), this.readState(unusual), this.readTail(kind, unusual)),
        this.put(Entry.head, this.head),
        jump(done),
      ]),
      this.put(Entry.head, 0),
      this.at.set(i32.load(this.entry, 4 * Entry.start)),
      this.moveToLineEnd(),
    ]);
  }

  put(field: number, content: Code): Code {
    return i32.store(this.entry, 4 * field, content);
  }

  private readHead(unusual: Block): Code {
    const { at, from, places, head } = this;
    const key = i64.add(i64.load(from), i64.shr(i64.load(i32.sub(at, 8)), 4n));
    return [
      places.set(i32.or(placesOf(at, COLON), i32.shl(placesOf(i32.add(at, 16), COLON), 16))),
      Array.from({ length: TIME_FIELD - 1 }, () => places.set(i32.and(places, i32.sub(places, 1)))),
      jumpIf(i32.isZero(places), unusual),
      from.set(at),
      at.add(i32.add(i32.trailingZeros(places), 1)),
      head.set(this.numberOf(from, i32.sub(at, from), bucketOf(key, HEADS, HEAD_BUCKET_BITS))),
      jumpIf(i32.isZero(head), unusual),
    ];
  }

  private readState(unusual: Block): Code {
    const { value } = this;
    return [
      this.readNumber(unusual),
      f64.store(this.entry, 8 * END, f64.ofI64(value)),
      this.passColon(unusual),
      this.readNumber(unusual),
      jumpIf(i32.or(i32.isZero(isLineEnd(this.at)), i64.gt(value, 2n ** 30n)), unusual),
      this.put(Entry.tail, i32.ofI64(value)),
    ];
  }

  private readTail(kind: Local, unusual: Block): Code {
    const { at, from, places, numberCount } = this;
    return block((done) => [
      when(
        i32.eq(kind, ZERO + EVENT),
        from.set(at),
        this.moveToLineEnd(),
        places.set(this.numberOf(from, i32.sub(at, from), bucketOf(i64.load(from, 2), TAILS, TAIL_BUCKET_BITS))),
        this.put(Entry.tail, places),
        jumpIf(places, done),
        at.set(from),
      ),
      this.put(Entry.tail, 0),
      this.put(Entry.numbers, numberCount),
      loop((again) => [
        this.readNumber(unusual),
        f64.store(i32.shl(numberCount, 3), NUMBERS, f64.ofI64(this.value)),
        numberCount.add(1),
        when(i32.eq(i32.loadByte(at), COLON), at.add(1), jump(again)),
      ]),
      jumpIf(i32.isZero(isLineEnd(at)), unusual),
      this.put(Entry.count, i32.sub(numberCount, i32.load(this.entry, 4 * Entry.numbers))),
    ]);
  }

  private readNumber(unusual: Block): Code {
    const { at, count } = this;
    return [
      count.set(digitCountAt(at)),
      jumpIf(i32.gt(i32.sub(count, 1), MAX_DIGITS - 1), unusual),
      at.add(count),
      this.value.set(this.valueOfDigits),
    ];
  }

  private passColon(unusual: Block): Code {
    return [jumpIf(i32.ne(i32.loadByte(this.at), COLON), unusual), this.at.add(1)];
  }

  private moveToLineEnd(): Code {
    const { at, places } = this;
    return [
      repeatWhile([places.set(placesOf(at, LINE_FEED, CARRIAGE_RETURN)), i32.isZero(places)], at.add(16)),
      at.add(i32.trailingZeros(places)),
    ];
  }
}

/** The main function takes the addresses from and up to which there are whole lines, and gives where it stopped. */
export function defineTape(program: Program): void {
  const numberOf = defineNumbering(program, TEXT_COUNTS, TEXTS);
  program.define(2, ([at, limit], newLocal) => {
    const [lines, byte] = [newLocal(), newLocal()];
    const line = new LineCode(at, numberOf, newLocal);
    const { entry } = line;
    const isLoneReturn = i32.and(i32.eq(byte, CARRIAGE_RETURN), i32.ne(i32.loadByte(at), LINE_FEED));
    return [
      entry.set(ENTRIES),
      block((done) =>
        loop((again) => [
          jumpIf(i32.eq(at, limit), done),
          byte.set(i32.loadByte(at)),
          when(
            i32.gt(byte, SPACE),
            jumpIf(i32.or(i32.eq(entry, NUMBERS), i32.gt(line.numberCount, MAX_NUMBERS)), done),
            line.put(Entry.start, at),
            line.put(Entry.line, lines),
            line.read(byte),
            entry.add(ENTRY_BYTES),
            byte.set(i32.loadByte(at)),
          ),
          at.add(1),
          either(i32.eq(byte, LINE_FEED), lines.add(1), lines.add(isLoneReturn)),
          jump(again),
        ]),
      ),
      i32.store(RESULTS, 4 * Result.entryCount, i32.shr(i32.sub(entry, ENTRIES), Math.log2(ENTRY_BYTES))),
      i32.store(RESULTS, 4 * Result.lines, lines),
      at,
    ];
  });
}
