import { CARRIAGE_RETURN, LINE_FEED } from '../files/lines.ts';
import { f64, give, i32, i64, placesOf, repeatWhile, Type, when } from '../wasm/code.ts';
import { DIGIT_TABLES_END, digitCountAt, digitValuer, MAX_DIGITS, writeDigitTables } from '../wasm/digit-code.ts';
import { Program, type Running } from '../wasm/program.ts';
import { BUCKET_BYTES, bucketOf, defineSlotFinder, isLineEnd, Slot } from '../wasm/text-table-code.ts';
import { WINDOW_BYTES, Window } from '../wasm/window.ts';

const [EQUALS, LETTER_A] = [61, 97];
const MAX_COUNT = 64;
const BUCKET_BITS = 10;

// Addresses.
const TEXTS_END = DIGIT_TABLES_END;
const SLOT = TEXTS_END + 4;
const COUNT = SLOT + 4;
const NUMBERS = COUNT + 8;
const WINDOW = NUMBERS + 8 * MAX_COUNT;
const TABLE = WINDOW + WINDOW_BYTES;
const TEXTS = TABLE + (BUCKET_BYTES << BUCKET_BITS);
const MEMORY_BYTES = TEXTS + (1 << 18);

/** It takes a line's address, and gives its end or -1. */
function defineScanner(program: Program): void {
  const findSlot = defineSlotFinder(program, TEXTS_END, MEMORY_BYTES);
  program.define(1, ([start], newLocal) => {
    const [at, places, length, slot, count] = Array.from({ length: 5 }, () => newLocal());
    const key = newLocal(Type.i64);
    const dataEnds = i32.and(placesOf(at, LETTER_A), placesOf(i32.add(at, 1), EQUALS));
    const stops = i32.or(dataEnds, placesOf(at, LINE_FEED, CARRIAGE_RETURN, 0));
    return [
      at.set(start),
      repeatWhile([places.set(stops), i32.isZero(places)], at.add(16)),
      at.add(i32.trailingZeros(places)),
      when(i32.ne(i32.loadByte(at), LETTER_A), give(-1)),
      at.add(1),
      places.set(start),
      repeatWhile(
        i32.lt(i32.add(places, 8), at),
        key.set(i64.add(i64.mul(key, 31n), i64.load(places))),
        key.set(i64.xor(key, i64.shr(key, 29n))),
        places.add(8),
      ),
      length.set(i32.sub(at, start)),
      findSlot(start, length, bucketOf(key, TABLE, BUCKET_BITS), slot),
      when(i32.isZero(slot), give(-1)),
      repeatWhile(
        i32.eq(i32.loadByte(at), EQUALS),
        length.set(digitCountAt(i32.add(at, 1))),
        when(i32.or(i32.gt(i32.sub(length, 1), MAX_DIGITS - 2), i32.eq(count, MAX_COUNT)), give(-1)),
        at.add(i32.add(length, 1)),
        f64.store(i32.shl(count, 3), NUMBERS, f64.ofI64(digitValuer(newLocal)(at, length))),
        count.add(1),
      ),
      when(i32.isZero(isLineEnd(at)), give(-1)),
      i32.store(SLOT, 0, slot),
      i32.store(COUNT, 0, count),
      at,
    ];
  });
}

/** WebAssembly for a line that ends in `data=1=2=3`: it reads those numbers, and numbers the text before them. */
class LineScanner {
  /** Of the line last scanned. Texts count from 1. */
  textId = 0;
  count = 0;
  readonly values: Float64Array;
  readonly window: Window;
  private textCount = 0;
  private readonly ints: Int32Array;
  private readonly main: Running['main'];

  constructor({ memory, main }: Running) {
    this.main = main;
    this.ints = new Int32Array(memory);
    this.values = new Float64Array(memory, NUMBERS, MAX_COUNT);
    this.window = new Window(memory, WINDOW);
    this.ints[TEXTS_END >> 2] = TEXTS;
    writeDigitTables(memory);
  }

  get textLength(): number {
    return this.ints[(this.ints[SLOT >> 2] + Slot.length) >> 2];
  }

  /** Gives the line's end, or -1 for any other line. */
  scan(bytes: Uint8Array, from: number): number {
    const { window, ints } = this;
    if (window.mustMoveTo(from)) window.moveTo(bytes, from);
    const address = this.main(from - window.shift);
    if (address < 0) return -1;
    const idAt = (ints[SLOT >> 2] + Slot.meaning) >> 2;
    if (ints[idAt] === 0) ints[idAt] = ++this.textCount;
    this.textId = ints[idAt];
    this.count = ints[COUNT >> 2];
    return address + window.shift;
  }

  /** Files number their nodes in their own ways, so after many of them the table holds little that is of use. */
  get isCrowded(): boolean {
    return this.textCount > 1 << BUCKET_BITS;
  }
}

let program: Program | undefined;
let shared: LineScanner | null = null;

/** The files of a thread share one. Null where WebAssembly cannot run. */
export function sharedLineScanner(): LineScanner | null {
  if (program && !shared?.isCrowded) return shared;
  if (!program) {
    program = new Program();
    defineScanner(program);
  }
  const running = program.start(MEMORY_BYTES);
  shared = running && new LineScanner(running);
  return shared;
}
