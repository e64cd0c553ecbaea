// WebAssembly that writes a matched record as `LaneWriter` would, by the recipe that its shape's slot holds.
import * as Row from '../../model/rows.ts';
import { MAX_EDGES, type Taker } from '../json/compiled-templates.ts';
import { FRACTIONS, FROM, TAKER, TO, WHOLES } from '../json/matcher-code.ts';
import {
  block,
  type Code,
  copyBytes,
  either,
  f64,
  give,
  i32,
  i64,
  jumpIf,
  type Local,
  repeatWhile,
  Type,
  when,
} from '../wasm/code.ts';
import type { NewLocal } from '../wasm/program.ts';

/** Times further than this from the first one are damage. It also keeps nanoseconds exact in a double. */
export const MAX_SPAN_US = 9e12;

/** The doubles at `STATE`. `freeNs` is the earliest time at which the next call may start. */
export const Real = { originUs: 0, step: 1, thread: 2, freeNs: 3, zero: 4, one: 5 } as const;
/** The i32s at `STATE`. `argShift` leads from an address in `ARGS` to an index into the lane's arguments. */
export const Int = { owner: 12, rowAt: 13, lastRowAt: 14, argAt: 15, argShift: 16, zero: 17, usedAt: 18 } as const;

/**
 * The i32s that start a recipe. Names that end in `At` are addresses: of a field's value, or of a constant.
 * `lengthPlace` is that of a form's length among the arguments' bytes, or 0. `lastRowAt` is 0 unless the recipe is listed in `USED`.
 */
export const Recipe = {
  owner: 0,
  name: 1,
  startAt: 2,
  durationAt: 3,
  stepAt: 4,
  threadAt: 5,
  textsEnd: 6,
  stepsEnd: 7,
  lengthPlace: 8,
  opType: 9,
  rootAt: 10,
  rootIfNone: 11,
  comm: 12,
  countAt: 13,
  itemBytesAt: 14,
  lastRowAt: 15,
} as const;
/** Pairs of i32s: the address of a number to write as a varint, and room for a constant. */
export const STEPS = 64;
export const MAX_STEPS = 56;
/** The strings that must come again: each is four times its field, its length, and its bytes in whole words. */
export const TEXTS = STEPS + 8 * MAX_STEPS;
export const RECIPE_BYTES = 1024;
/** A step's constant of this value, less four times a field, copies that field's text. */
export const COPIES_TEXT = -4;

export const MAX_ROWS = 1024;
const MAX_ARG_BYTES = 1 << 15;
const MAX_COPIED_BYTES = 127;
const DIGIT_ZERO = 0x30;

export const STATE = TAKER;
/** The addresses of the recipes that this run has used, up to `usedAt`. */
export const USED = STATE + 128;
export const RECIPES = USED + 4 * MAX_EDGES;
export const ROWS = RECIPES + MAX_EDGES * RECIPE_BYTES;
export const ARGS = ROWS + MAX_ROWS * Row.BYTES_PER_ROW;

const real = (index: number): Code => f64.load(0, STATE + 8 * index);
const int = (index: number): Code => i32.load(0, STATE + 4 * index);
const setInt = (index: number, value: Code): Code => i32.store(0, STATE + 4 * index, value);
const declineIf = (test: Code): Code => when(test, give(0));

class CallCode {
  private readonly recipe: Local;
  private readonly row: Local;
  private readonly out: Local;
  private readonly cursor: Local;
  private readonly value: Local;
  private readonly textAt: Local;
  private readonly startNs: Local;
  private readonly endNs: Local;

  constructor(
    private readonly shift: Local,
    newLocal: NewLocal,
  ) {
    [this.recipe, this.row, this.out, this.cursor, this.value, this.textAt] = [0, 0, 0, 0, 0, 0].map(() => newLocal());
    [this.startNs, this.endNs] = [newLocal(Type.f64), newLocal(Type.f64)];
  }

  /** Until the last lines it writes only where nothing counts yet. */
  take(slot: Local): Code {
    const { recipe, row, out } = this;
    return [
      recipe.set(i32.add(RECIPES, i32.mul(slot, RECIPE_BYTES))),
      declineIf(i32.ne(this.part(Recipe.owner), int(Int.owner))),
      row.set(int(Int.rowAt)),
      out.set(int(Int.argAt)),
      declineIf(i32.or(i32.gt(row, int(Int.lastRowAt)), i32.gt(out, ARGS + MAX_ARG_BYTES))),
      this.readTimes(),
      this.checkTexts(),
      this.writeArgs(),
      this.writeCall(),
      when(this.part(Recipe.opType), this.writeOp()),
      when(
        i32.isZero(this.part(Recipe.lastRowAt)),
        i32.store(int(Int.usedAt), 0, recipe),
        setInt(Int.usedAt, i32.add(int(Int.usedAt), 4)),
      ),
      i32.store(recipe, 4 * Recipe.lastRowAt, int(Int.rowAt)),
      setInt(Int.rowAt, row),
      setInt(Int.argAt, out),
      f64.store(0, STATE + 8 * Real.freeNs, this.endNs),
      1,
    ];
  }

  private part(index: number): Code {
    return i32.load(this.recipe, 4 * index);
  }

  /** Leaves it in `value`. */
  private readSmall(address: Code): Code {
    return [this.value.set(i32.load(address)), declineIf(i32.isNegative(this.value))];
  }

  /** Leaves its address in `textAt` and its length in `value`. */
  private findText(columnOffset: Code): Code {
    const { textAt, value } = this;
    return [
      textAt.set(i32.load(columnOffset, FROM)),
      value.set(i32.sub(i32.load(columnOffset, TO), textAt)),
      textAt.set(i32.sub(textAt, this.shift)),
    ];
  }

  private readTimes(): Code {
    const { startNs, endNs, value } = this;
    const differs = (part: number, index: number): Code =>
      i64.ne(i64.load(this.part(part)), i64.load(0, STATE + 8 * index));
    return [
      declineIf(differs(Recipe.stepAt, Real.step)),
      declineIf(differs(Recipe.threadAt, Real.thread)),
      declineIf(i64.ne(i64.load(this.part(Recipe.startAt), FRACTIONS - WHOLES), 0n)),
      this.readSmall(this.part(Recipe.durationAt)),
      startNs.set(f64.mul(f64.sub(f64.load(this.part(Recipe.startAt)), real(Real.originUs)), f64.of(1000))),
      endNs.set(f64.add(startNs, f64.mul(f64.ofI32(value), f64.of(1000)))),
      declineIf(i32.isZero(f64.ge(startNs, real(Real.freeNs)))),
      declineIf(f64.ge(endNs, f64.of(MAX_SPAN_US * 1000))),
    ];
  }

  private checkTexts(): Code {
    const { cursor, value, textAt } = this;
    const difference = i64.xor(i64.load(textAt), i64.load(cursor));
    return [
      cursor.set(i32.add(this.recipe, TEXTS)),
      repeatWhile(
        i32.lt(cursor, this.part(Recipe.textsEnd)),
        this.findText(i32.load(cursor)),
        declineIf(i32.ne(value, i32.load(cursor, 4))),
        cursor.add(8),
        repeatWhile(i32.gt(value, 8), declineIf(i64.ne(difference, 0n)), cursor.add(8), textAt.add(8), value.add(-8)),
        when(value, declineIf(i64.ne(i64.shl(difference, i64.ofI32(i32.mul(value, -8))), 0n)), cursor.add(8)),
      ),
    ];
  }

  private writeArgs(): Code {
    const { cursor, value, out, textAt } = this;
    const writeByte = (byte: Code): Code => [i32.storeByte(out, 0, byte), out.add(1)];
    const copyAddress = [
      declineIf(i32.eq(value, -1)),
      this.findText(i32.sub(COPIES_TEXT, value)),
      declineIf(i32.or(i32.gt(value, MAX_COPIED_BYTES), i32.ne(i32.loadByte(textAt), DIGIT_ZERO))),
      writeByte(value),
      copyBytes(out, textAt, value),
      out.add(value),
    ];
    const writeVarint = [
      repeatWhile(i32.gt(value, 127), writeByte(i32.or(value, 128)), value.set(i32.shr(value, 7))),
      writeByte(value),
    ];
    return [
      cursor.set(i32.add(this.recipe, STEPS)),
      repeatWhile(
        i32.lt(cursor, this.part(Recipe.stepsEnd)),
        value.set(i32.load(i32.load(cursor))),
        either(i32.isNegative(value), copyAddress, writeVarint),
        cursor.add(8),
      ),
      block((done) => [
        cursor.set(this.part(Recipe.lengthPlace)),
        jumpIf(i32.isZero(cursor), done),
        cursor.add(int(Int.argAt)),
        i32.storeByte(cursor, 0, i32.sub(i32.sub(out, cursor), 1)),
      ]),
    ];
  }

  private writeCall(): Code {
    const { row } = this;
    return [
      f64.store(row, 8 * Row.TIME, this.startNs),
      f64.store(row, 8 * Row.END, this.endNs),
      i64.store(row, 8 * Row.REPEATS, 0n),
      i32.store(row, 4 * Row.TYPE, Row.RowType.call),
      i32.store(row, 4 * Row.NAME, this.part(Recipe.name)),
      i32.store(row, 4 * Row.ARGS_FROM, i32.add(int(Int.argAt), int(Int.argShift))),
      i32.store(row, 4 * Row.ARGS_TO, i32.add(this.out, int(Int.argShift))),
      row.add(Row.BYTES_PER_ROW),
    ];
  }

  private writeOp(): Code {
    const { row, value } = this;
    return [
      i32.store(row, 4 * Row.TYPE, this.part(Recipe.opType)),
      this.readSmall(this.part(Recipe.rootAt)),
      i32.store(row, 4 * Row.PEER, i32.or(value, this.part(Recipe.rootIfNone))),
      i32.store(row, 4 * Row.TAG, 0),
      i32.store(row, 4 * Row.COMM, this.part(Recipe.comm)),
      this.readSmall(this.part(Recipe.countAt)),
      f64.store(row, 8 * Row.BYTES, f64.mul(f64.ofI32(value), f64.load(this.part(Recipe.itemBytesAt)))),
      i64.store(row, 8 * Row.REQUEST, 0n),
      row.add(Row.BYTES_PER_ROW),
    ];
  }
}

export const CALL_TAKER: Taker = {
  memoryBytes: ARGS + MAX_ARG_BYTES + MAX_STEPS * (1 + MAX_COPIED_BYTES) - TAKER,
  define: (program) => program.define(2, ([slot, shift], newLocal) => new CallCode(shift, newLocal).take(slot)),
};
