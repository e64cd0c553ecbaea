// Turns templates into straight-line WebAssembly. A trace's text goes into it only as numbers to compare with.
import {
  block,
  type Code,
  choose,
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
import { DIGIT_TABLES_END, digitCountAt, digitValuer, MAX_DIGITS } from '../wasm/digit-code.ts';
import type { Call, Program } from '../wasm/program.ts';
import { WINDOW_BYTES } from '../wasm/window.ts';
import { BACKSLASH, COMMA, DOT, followsBrace, isSpace, NEWLINE, QUOTE } from './syntax.ts';
import { type Edge, RECORD_END, ValueType } from './templates.ts';
import { MAX_TEMPLATE_FIELDS } from './values.ts';

// Addresses. First come the columns of `Values`, and one more: a number as an i32, or -1 unless it is a small whole one.
export const WHOLES = DIGIT_TABLES_END;
export const FRACTIONS = WHOLES + 8 * MAX_TEMPLATE_FIELDS;
export const FROM = FRACTIONS + 8 * MAX_TEMPLATE_FIELDS;
export const TO = FROM + 4 * MAX_TEMPLATE_FIELDS;
export const HASHES = TO + 4 * MAX_TEMPLATE_FIELDS;
export const SMALL = HASHES + 4 * MAX_TEMPLATE_FIELDS;
/** Of ten, as doubles. */
export const POWERS = SMALL + 4 * MAX_TEMPLATE_FIELDS;
/** By byte. */
export const CLASSES = POWERS + 8 * MAX_DIGITS;
export const RESULTS = CLASSES + 256;
export const WINDOW = RESULTS + 64;
/** From here on, the memory is the taker's. */
export const TAKER = WINDOW + WINDOW_BYTES;

/** The i32s at `RESULTS`. `resumeAt` is the end of the last record taken, and `lines` counts up to the next start. */
export const Result = { slot: 0, newlines: 1, start: 2, resumeAt: 3, lines: 4 } as const;

const [SPACE, FOLLOWS_BRACE, ENDS_STRING, CONTINUES_NUMBER] = [1, 2, 4, 8];

export function classOf(byte: number): number {
  const endsString = byte < 0x20 || byte === QUOTE || byte === BACKSLASH;
  const continuesNumber = byte === DOT || (byte >= 0x30 && byte <= 0x39);
  return (
    (continuesNumber ? CONTINUES_NUMBER : 0) |
    (isSpace(byte) ? SPACE : 0) |
    (followsBrace(byte) ? FOLLOWS_BRACE : 0) |
    (endsString ? ENDS_STRING : 0)
  );
}

/** The rare values, which JavaScript reads. Each takes a field and an address, and gives the end or -1. */
export interface RareValues {
  number: Call;
  json: Call;
}

const isOfClass = (byte: Code, kind: number): Code => i32.and(i32.loadByte(byte, CLASSES), kind);
const resultAt = (result: number): number => RESULTS + 4 * result;

/** Itself it reads fractions, where both parts have few enough digits to come out as from `Values`. */
function defineOtherNumber(program: Program, rare: RareValues): Call {
  return program.define(2, ([field, start], newLocal) => {
    const [at, count] = [newLocal(), newLocal()];
    const valueOfDigits = digitValuer(newLocal);
    const leaveIf = (test: Code): Code => when(test, give(rare.number(field, start)));
    const readPart = (maxDigits: number): Code => [
      count.set(digitCountAt(at)),
      leaveIf(i32.gt(i32.sub(count, 1), maxDigits - 1)),
      at.add(count),
      f64.ofI64(valueOfDigits(at, count)),
    ];
    return [
      i32.store(i32.shl(field, 2), SMALL, -1),
      at.set(start),
      f64.store(i32.shl(field, 3), WHOLES, readPart(MAX_DIGITS)),
      leaveIf(i32.ne(i32.loadByte(at), DOT)),
      at.add(1),
      f64.store(i32.shl(field, 3), FRACTIONS, f64.div(readPart(MAX_DIGITS - 1), f64.load(i32.shl(count, 3), POWERS))),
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
  const otherNumber = defineOtherNumber(program, rare);
  const string = defineString(program);
  return program.define(2, ([at, shift], newLocal) => {
    const [count, end, value] = [newLocal(), newLocal(), newLocal(Type.i64)];
    const valueOfDigits = digitValuer(newLocal);
    const readBy = (read: Call, field: number): Code => [at.set(read(field, at)), when(i32.isNegative(at), give(-1))];
    const readNumber = (field: number): Code =>
      block((done) => [
        block((other) => [
          count.set(digitCountAt(at)),
          end.set(i32.add(at, count)),
          jumpIf(i32.isZero(count), other),
          jumpIf(isOfClass(i32.loadByte(end), CONTINUES_NUMBER), other),
          at.set(end),
          value.set(valueOfDigits(end, count)),
          i32.store(0, SMALL + 4 * field, choose(i64.lt(value, 2n ** 31n), i32.ofI64(value), -1)),
          f64.store(0, WHOLES + 8 * field, f64.ofI64(value)),
          i64.store(0, FRACTIONS + 8 * field, 0n),
          jump(done),
        ]),
        readBy(otherNumber, field),
      ]);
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
