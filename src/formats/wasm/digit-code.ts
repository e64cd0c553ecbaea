// Code that reads a whole number of up to 16 digits at once, without a branch.
import { type Code, i32, i64, type Local, Type, v128 } from './code.ts';
import type { NewLocal } from './program.ts';

export const MAX_DIGITS = 16;

// Its constants, of 16 bytes each, lie at the start of the memory, from where they are quickest to get.
const [ZEROS, TENS, PAIR_SCALES, FOUR_SCALES, EIGHT_SCALES, MASKS] = [0, 16, 32, 48, 64, 80];
export const DIGIT_TABLES_END = MASKS + 32;

export function writeDigitTables(memory: ArrayBuffer): void {
  new Uint8Array(memory)
    .fill(0x30, ZEROS, TENS)
    .fill(0x80 - 10, TENS, PAIR_SCALES)
    .fill(0x0f, MASKS + 16, MASKS + 32);
  new Uint16Array(memory, PAIR_SCALES, 8).fill((10 << 8) | 1);
  new Uint32Array(memory, FOUR_SCALES, 4).fill((1 << 16) | 100);
  new Uint32Array(memory, EIGHT_SCALES, 4).fill((1 << 16) | 10_000);
}

const table = (address: number): Code => v128.load(0, address);

/** It stops counting at `MAX_DIGITS`. */
export function digitCountAt(at: Code): Code {
  const others = v128.addBytesUpTo255(v128.xor(v128.load(at), table(ZEROS)), table(TENS));
  return i32.trailingZeros(i32.or(v128.topBitsOfBytes(others), 1 << MAX_DIGITS));
}

/** Gives code for the i64 value of the `count` digits that come before the address `end`. */
export function digitValuer(newLocal: NewLocal): (end: Code, count: Local) => Code {
  const [fours, eights] = [newLocal(Type.v128), newLocal(Type.i64)];
  return (end, count) => {
    const digits = v128.and(v128.load(i32.sub(end, 16)), v128.load(count, MASKS));
    const pairs = v128.shrShorts(v128.mulShorts(digits, table(PAIR_SCALES)), 8);
    return [
      fours.set(v128.dotShorts(pairs, table(FOUR_SCALES))),
      eights.set(v128.firstI64(v128.dotShorts(v128.narrowToShorts(fours, fours), table(EIGHT_SCALES)))),
      i64.add(i64.mul(i64.ofI32(i32.ofI64(eights)), 100_000_000n), i64.shr(eights, 32n)),
    ];
  };
}
