// Code that reads whole numbers eight digits at a time. A `word` holds eight bytes of text, each less the code of `0`.
import { type Code, i32, i64, jump, type Local, loop, Type, when } from './code.ts';
import type { NewLocal } from './program.ts';

export const eachByte = (byte: number): bigint => 0x0101010101010101n * BigInt(byte);

export function wordAt(at: Code): Code {
  return i64.xor(i64.load(at), eachByte(0x30));
}

/** Eight times the number of digits that the word starts with. */
export function digitBitsOf(word: Local): Code {
  const others = i64.and(i64.or(i64.add(word, eachByte(0x76)), word), eachByte(0x80));
  return i32.and(i32.ofI64(i64.trailingZeros(others)), ~7);
}

/** The i64 value of the word's first digits, of which there must be at least one. */
export function valueOfDigits(word: Local, bits: Local): Code {
  const merged = (parts: Code, mask: bigint, scale: bigint, partBits: bigint): Code =>
    i64.shr(i64.mul(i64.and(parts, mask), (scale << partBits) + 1n), partBits);
  const digits = i64.shl(word, i64.ofI32(i32.sub(64, bits)));
  const pairs = merged(digits, eachByte(0x0f), 10n, 8n);
  return merged(merged(pairs, 0x00ff00ff00ff00ffn, 100n, 16n), 0x0000ffff0000ffffn, 10_000n, 32n);
}

/** Takes room for the powers of ten up to 10^15, as i64s. */
export const POWERS_BYTES = 16 * 8;

export function writePowers(memory: ArrayBuffer, address: number): void {
  new BigInt64Array(memory, address, 16).set(Array.from({ length: 16 }, (_, power) => 10n ** BigInt(power)));
}

/** Gives code that moves `at` over any digits and puts them into an i64, which wraps round after 19 of them. */
export function digitReader(powersAt: number, newLocal: NewLocal): (at: Local, value: Local) => Code {
  const [word, bits] = [newLocal(Type.i64), newLocal()];
  return (at, value) => [
    value.set(0n),
    loop((again) => [
      word.set(wordAt(at)),
      bits.set(digitBitsOf(word)),
      when(
        bits,
        value.set(i64.add(i64.mul(value, i64.load(bits, powersAt)), valueOfDigits(word, bits))),
        when(i32.eq(bits, 64), at.add(8), jump(again)),
        at.add(i32.shr(bits, 3)),
      ),
    ]),
  ];
}
