// WebAssembly that reads lines. Half of a trace's numbers are in their heads (`kind:cpu:application:task:thread:`), and
// without counters the pairs of an event come again in every round of a loop. So both are looked up by their text.
import { CARRIAGE_RETURN, LINE_FEED } from '../files/lines.ts';
import {
  type Block,
  block,
  type Code,
  choose,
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
import { digitCountAt, digitValuer } from '../wasm/digit-code.ts';
import type { NewLocal, Program } from '../wasm/program.ts';
import { bucketOf, defineSlotFinder, isLineEnd, Slot, type SlotFinder } from '../wasm/text-table-code.ts';
import * as Memory from './memory-map.ts';
import { Global } from './memory-map.ts';
import { EVENT, MESSAGE, MESSAGE_FIELDS, STATE, TIME_FIELD } from './record-kinds.ts';
import { RowCode } from './row-code.ts';

/** A double holds these exactly. */
const MAX_DIGITS = 15;
const [ZERO, COLON, SPACE] = [48, 58, 32];

class LineCode {
  private readonly start: Local;
  private readonly from: Local;
  private readonly places: Local;
  private readonly count: Local;
  private readonly slot: Local;
  private readonly value: Local;
  private readonly valueOfDigits: Code;
  private readonly rows: RowCode;

  constructor(
    private readonly at: Local,
    private readonly findSlot: SlotFinder,
    newLocal: NewLocal,
  ) {
    [this.start, this.from, this.places, this.count, this.slot] = Array.from({ length: 5 }, () => newLocal());
    this.value = newLocal(Type.i64);
    this.valueOfDigits = digitValuer(newLocal)(at, this.count);
    this.rows = new RowCode(this.start, newLocal);
  }

  /** Leaves `at` on the line end; or else on the line's start, with what is known of the line, and jumps to `stop`. */
  read(kind: Local, stop: Block): Code {
    const { at, start } = this;
    return block((done) => [
      start.set(at),
      i64.store(Global.headSlot, 0, 0n),
      block((decline) => [
        jumpIf(i32.and(i32.ne(kind, ZERO + STATE), i32.ne(kind, ZERO + EVENT)), decline),
        this.readHead(decline),
        this.readTime(this.rows.timeNs, decline),
        either(i32.eq(kind, ZERO + STATE), this.readState(decline), this.readEvent(decline)),
        jump(done),
      ]),
      at.set(start),
      this.readNumbers(),
      block((decline) => [
        jumpIf(i32.ne(i32.load(Global.numberCount), MESSAGE_FIELDS), decline),
        jumpIf(f64.ne(f64.load(Memory.NUMBERS), f64.of(MESSAGE)), decline),
        this.rows.message(decline),
        jump(done),
      ]),
      i32.store(Global.lineEnd, 0, at),
      at.set(start),
      jump(stop),
    ]);
  }

  private readHead(decline: Block): Code {
    const { at, start, places, slot } = this;
    const key = i64.add(i64.load(start), i64.shr(i64.load(i32.sub(at, 8)), 4n));
    return [
      places.set(i32.or(placesOf(at, COLON), i32.shl(placesOf(i32.add(at, 16), COLON), 16))),
      Array.from({ length: TIME_FIELD - 1 }, () => places.set(i32.and(places, i32.sub(places, 1)))),
      jumpIf(i32.isZero(places), decline),
      at.add(i32.add(i32.trailingZeros(places), 1)),
      this.count.set(i32.sub(at, start)),
      this.findSlot(start, this.count, bucketOf(key, Memory.HEADS, Memory.HEAD_BUCKET_BITS), slot),
      this.readMeaning(Global.headSlot, this.rows.stage, decline),
    ];
  }

  private readState(decline: Block): Code {
    const { at, count, from: state } = this;
    const digitAt = (offset: number): Code => i32.sub(i32.loadByte(at, offset), ZERO);
    return [
      this.readTime(this.rows.endNs, decline),
      state.set(digitAt(0)),
      jumpIf(i32.gt(state, 9), decline),
      count.set(i32.lt(digitAt(1), 10)),
      state.set(choose(count, i32.add(i32.mul(state, 10), digitAt(1)), state)),
      at.add(i32.add(count, 1)),
      jumpIf(i32.isZero(isLineEnd(at)), decline),
      count.set(i32.load(i32.shl(state, 2), Memory.STATE_NAMES)),
      jumpIf(i32.isZero(count), decline),
      this.rows.state(count, decline),
    ];
  }

  /** Pairs are told by their start. Where that has many endings, some of them find room in a second table. */
  private readEvent(decline: Block): Code {
    const { at, from, slot } = this;
    const find = (key: Code, table: number): Code =>
      this.findSlot(from, this.count, bucketOf(key, table, Memory.TAIL_BUCKET_BITS), slot);
    const middle = i32.shr(i32.add(from, i32.sub(at, 8)), 1);
    return [
      from.set(at),
      this.moveToLineEnd(),
      this.count.set(i32.sub(at, from)),
      find(i64.load(from, 2), Memory.TAILS),
      when(i32.isZero(slot), find(i64.add(i64.load(middle), i64.shr(i64.load(i32.sub(at, 8)), 4n)), Memory.RARE_TAILS)),
      this.readMeaning(Global.tailSlot, slot, decline),
      this.rows.event(slot, decline),
    ];
  }

  /** A slot that has no meaning yet is reported at `reportAt`. */
  private readMeaning(reportAt: number, target: Local, decline: Block): Code {
    const { slot } = this;
    return [
      jumpIf(i32.isZero(slot), decline),
      when(i32.isZero(i32.load(slot, Slot.meaning)), i32.store(reportAt, 0, slot), jump(decline)),
      target.set(i32.load(slot, Slot.meaning)),
    ];
  }

  /** Leaves `at` on the line end. */
  private readNumbers(): Code {
    const { at, from } = this;
    return block((done) => [
      from.set(0),
      block((other) => [
        loop((again) => [
          jumpIf(i32.eq(from, Memory.MAX_NUMBERS), other),
          this.readNumber(other),
          f64.store(i32.shl(from, 3), Memory.NUMBERS, f64.ofI64(this.value)),
          from.add(1),
          when(i32.eq(i32.loadByte(at), COLON), at.add(1), jump(again)),
        ]),
        i32.store(Global.numberCount, 0, from),
        jumpIf(isLineEnd(at), done),
      ]),
      i32.store(Global.numberCount, 0, 0),
      this.moveToLineEnd(),
    ]);
  }

  private readTime(target: Local, decline: Block): Code {
    return [
      this.readNumber(decline),
      this.rows.setTime(target, f64.ofI64(this.value), decline),
      jumpIf(i32.ne(i32.loadByte(this.at), COLON), decline),
      this.at.add(1),
    ];
  }

  private readNumber(decline: Block): Code {
    const { at, count } = this;
    return [
      count.set(digitCountAt(at)),
      jumpIf(i32.gt(i32.sub(count, 1), MAX_DIGITS - 1), decline),
      at.add(count),
      this.value.set(this.valueOfDigits),
    ];
  }

  private moveToLineEnd(): Code {
    const { at, places } = this;
    return [
      repeatWhile([places.set(placesOf(at, LINE_FEED, CARRIAGE_RETURN)), i32.isZero(places)], at.add(16)),
      at.add(i32.trailingZeros(places)),
    ];
  }
}

/**
 * The main function takes the addresses from and up to which there are whole lines. It gives the start of the first
 * line that it could not write, or else the limit.
 */
export function defineLineReader(program: Program): void {
  const findSlot = defineSlotFinder(program, Global.textsEnd, Memory.HEAP);
  program.define(2, ([at, limit], newLocal) => {
    const [lines, byte] = [newLocal(), newLocal()];
    const line = new LineCode(at, findSlot, newLocal);
    const isLoneReturn = i32.and(i32.eq(byte, CARRIAGE_RETURN), i32.ne(i32.loadByte(at), LINE_FEED));
    return [
      block((stop) =>
        loop((again) => [
          jumpIf(i32.eq(at, limit), stop),
          byte.set(i32.loadByte(at)),
          when(i32.gt(byte, SPACE), line.read(byte, stop), byte.set(i32.loadByte(at))),
          at.add(1),
          either(i32.eq(byte, LINE_FEED), lines.add(1), lines.add(isLoneReturn)),
          jump(again),
        ]),
      ),
      i32.store(Global.lines, 0, lines),
      at,
    ];
  });
}
