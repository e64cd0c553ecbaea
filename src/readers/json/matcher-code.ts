// Turns templates into straight-line WebAssembly. A trace's text goes into it only as numbers to compare with.
import {
  block,
  type Code,
  choose,
  either,
  f64,
  give,
  i32,
  i64,
  jump,
  jumpIf,
  type Local,
  loop,
  repeatWhile,
  Type,
  when,
} from '../wasm/code.ts';
import { digitBitsOf, digitReader, POWERS_BYTES, valueOfDigits, wordAt } from '../wasm/digit-code.ts';
import type { Call, Program } from '../wasm/program.ts';
import { WINDOW_BYTES } from '../wasm/window.ts';
import { BACKSLASH, COMMA, DOT, followsBrace, isSpace, NEWLINE, QUOTE } from './syntax.ts';
import { type Edge, RECORD_END, ValueType } from './templates.ts';
import { MAX_TEMPLATE_FIELDS } from './values.ts';

// Addresses. First come the columns of `Values`, and one more: a number as an i32, or -1 unless it is a small whole one.
export const WHOLES = 0;
export const FRACTIONS = WHOLES + 8 * MAX_TEMPLATE_FIELDS;
export const FROM = FRACTIONS + 8 * MAX_TEMPLATE_FIELDS;
export const TO = FROM + 4 * MAX_TEMPLATE_FIELDS;
export const HASHES = TO + 4 * MAX_TEMPLATE_FIELDS;
export const SMALL = HASHES + 4 * MAX_TEMPLATE_FIELDS;
export const POWERS = SMALL + 4 * MAX_TEMPLATE_FIELDS;
/** By byte. */
export const CLASSES = POWERS + POWERS_BYTES;
export const RESULTS = CLASSES + 256;
export const WINDOW = RESULTS + 64;
/** From here on, the memory is the taker's. */
export const TAKER = WINDOW + WINDOW_BYTES;

/** The i32s at `RESULTS`. `resumeAt` is the end of the last record taken, and `lines` counts up to the next start. */
export const Result = { slot: 0, newlines: 1, start: 2, resumeAt: 3, lines: 4 } as const;

const [SPACE, FOLLOWS_BRACE, ENDS_STRING] = [1, 2, 4];
/** With more digits, the result would be rounded otherwise than by `Values`. */
const MAX_WHOLE_DIGITS = 16;
const MAX_FRACTION_DIGITS = 15;

export function classOf(byte: number): number {
  const endsString = byte < 0x20 || byte === QUOTE || byte === BACKSLASH;
  return (isSpace(byte) ? SPACE : 0) | (followsBrace(byte) ? FOLLOWS_BRACE : 0) | (endsString ? ENDS_STRING : 0);
}

/** The rare values, which JavaScript reads. Each takes a field and an address, and gives the end or -1. */
export interface RareValues {
  number: Call;
  json: Call;
}

const isOfClass = (byte: Code, kind: number): Code => i32.and(i32.loadByte(byte, CLASSES), kind);
const resultAt = (result: number): number => RESULTS + 4 * result;

function defineLongNumber(program: Program, rare: RareValues): Call {
  return program.define(2, ([field, start], newLocal) => {
    const [at, fractionAt, value] = [newLocal(), newLocal(), newLocal(Type.i64)];
    const readDigits = digitReader(POWERS, newLocal);
    const [doubleAt, intAt] = [i32.shl(field, 3), i32.shl(field, 2)];
    const leaveUnless = (from: Local, maxDigits: number): Code =>
      when(i32.gt(i32.sub(i32.sub(at, from), 1), maxDigits - 1), give(rare.number(field, start)));
    return [
      i32.store(intAt, SMALL, -1),
      at.set(start),
      readDigits(at, value),
      leaveUnless(start, MAX_WHOLE_DIGITS),
      f64.store(doubleAt, WHOLES, f64.ofI64(value)),
      when(
        i32.ne(i32.loadByte(at), DOT),
        i64.store(doubleAt, FRACTIONS, 0n),
        i32.store(intAt, SMALL, choose(i64.lt(value, 2n ** 31n), i32.ofI64(value), -1)),
        give(at),
      ),
      at.add(1),
      fractionAt.set(at),
      readDigits(at, value),
      leaveUnless(fractionAt, MAX_FRACTION_DIGITS),
      f64.store(
        doubleAt,
        FRACTIONS,
        f64.div(f64.ofI64(value), f64.ofI64(i64.load(i32.shl(i32.sub(at, fractionAt), 3), POWERS))),
      ),
      at,
    ];
  });
}

function defineString(program: Program): Call {
  return program.define(2, ([field, at], newLocal) => {
    const [hash, byte] = [newLocal(), newLocal()];
    return [
      repeatWhile(
        [byte.set(i32.loadByte(at)), i32.isZero(isOfClass(byte, ENDS_STRING))],
        hash.set(i32.add(i32.mul(hash, 31), byte)),
        at.add(1),
      ),
      i32.store(i32.shl(field, 2), HASHES, hash),
      choose(i32.eq(byte, QUOTE), at, -1),
    ];
  });
}

/** One test for each eight bytes. The last overlaps the one before. */
function differences(text: Uint8Array, at: Local): Code[] {
  const padded = new DataView(Uint8Array.of(...text, 0, 0, 0, 0, 0, 0, 0, 0).buffer);
  if (text.length < 8) {
    return [i64.ne(i64.and(i64.load(at), (1n << BigInt(8 * text.length)) - 1n), padded.getBigInt64(0, true))];
  }
  return Array.from({ length: Math.ceil(text.length / 8) }, (_, word) => {
    const offset = Math.min(8 * word, text.length - 8);
    return i64.ne(i64.load(at, offset), padded.getBigInt64(offset, true));
  });
}

/** It takes an address and the window's shift, and gives the record's end or -1. A slot is an index into `ends`. */
function defineMatch(program: Program, edges: Edge<unknown>[], ends: Edge<unknown>[], rare: RareValues): Call {
  const longNumber = defineLongNumber(program, rare);
  const string = defineString(program);
  return program.define(2, ([at, shift], newLocal) => {
    const [word, bits, value] = [newLocal(Type.i64), newLocal(), newLocal()];
    const readBy = (read: Call, field: number): Code => [at.set(read(field, at)), when(i32.isNegative(at), give(-1))];
    const readNumber = (field: number): Code => [
      word.set(wordAt(at)),
      bits.set(digitBitsOf(word)),
      value.set(i32.add(at, i32.shr(bits, 3))),
      either(
        i32.and(i32.lt(i32.sub(bits, 8), 56), i32.ne(i32.loadByte(value), DOT)),
        [
          at.set(value),
          value.set(i32.ofI64(valueOfDigits(word, bits))),
          i32.store(0, SMALL + 4 * field, value),
          f64.store(0, WHOLES + 8 * field, f64.ofI32(value)),
          i64.store(0, FRACTIONS + 8 * field, 0n),
        ],
        readBy(longNumber, field),
      ),
    ];
    const afterText = (edge: Edge<unknown>, newlines: number): Code => {
      const { type, field } = edge;
      if (type === RECORD_END) {
        const newlinesAt = resultAt(Result.newlines);
        return [
          i32.store(0, resultAt(Result.slot), ends.indexOf(edge)),
          newlines > 0 ? i32.store(0, newlinesAt, i32.add(i32.load(0, newlinesAt), newlines)) : [],
          give(choose(isOfClass(i32.loadByte(at), FOLLOWS_BRACE), at, -1)),
        ];
      }
      return [
        i32.store(0, FROM + 4 * field, i32.add(at, shift)),
        type === ValueType.number ? readNumber(field) : readBy(type === ValueType.string ? string : rare.json, field),
        i32.store(0, TO + 4 * field, i32.add(at, shift)),
        tryEach(
          edges.filter(({ parent }) => parent === edge),
          newlines,
        ),
      ];
    };
    const tryEach = (siblings: Edge<unknown>[], newlines: number): Code => [
      siblings.map((edge) =>
        block((next) => [
          differences(edge.text, at).map((differs) => jumpIf(differs, next)),
          at.add(edge.length),
          afterText(edge, newlines + edge.newlines),
        ]),
      ),
      give(-1),
    ];
    const firstEdges = edges.filter(({ parent }) => parent?.parent === null);
    return [i32.store(0, resultAt(Result.newlines), 0), tryEach(firstEdges, 0)];
  });
}

/**
 * The main function goes on from the end of a record, given with the window's shift. It gives the end of the first
 * record that is not taken, or -1 where it matches none.
 */
export function defineMatcher(
  program: Program,
  edges: Edge<unknown>[],
  ends: Edge<unknown>[],
  rare: RareValues,
  take: Call | undefined,
): void {
  const match = defineMatch(program, edges, ends, rare);
  program.define(2, ([at, shift], newLocal) => {
    const [start, end, byte, lines, gapLines] = Array.from({ length: 5 }, () => newLocal());
    return [
      block((done) =>
        loop((again) => [
          start.set(i32.add(at, i32.eq(i32.loadByte(at), COMMA))),
          gapLines.set(0),
          repeatWhile(
            [byte.set(i32.loadByte(start)), isOfClass(byte, SPACE)],
            gapLines.add(i32.eq(byte, NEWLINE)),
            start.add(1),
          ),
          end.set(match(start, shift)),
          jumpIf(i32.isNegative(end), done),
          lines.add(gapLines),
          jumpIf(i32.isZero(take?.(i32.load(0, resultAt(Result.slot)), shift) ?? 0), done),
          lines.add(i32.load(0, resultAt(Result.newlines))),
          at.set(end),
          jump(again),
        ]),
      ),
      i32.store(0, resultAt(Result.start), i32.add(start, shift)),
      i32.store(0, resultAt(Result.resumeAt), i32.add(at, shift)),
      i32.store(0, resultAt(Result.lines), lines),
      end,
    ];
  });
}
