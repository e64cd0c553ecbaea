// WebAssembly that gives each text a slot in a hash table.
import { CARRIAGE_RETURN, LINE_FEED } from '../files/lines.ts';
import {
  block,
  type Code,
  copyBytes,
  give,
  i32,
  i64,
  jumpIf,
  type Local,
  loop,
  repeatWhile,
  Type,
  when,
} from './code.ts';
import type { Call, Program } from './program.ts';

/** A text's first and last words, its length, its address, and what its reader knows of it, or 0. */
export const Slot = { first: 0, last: 8, length: 16, textAt: 20, meaning: 24 } as const;
const SLOT_BYTES = 32;
/** A slot is never given up, so a kind of text that always differs costs only these few comparisons. */
export const BUCKET_BYTES = 4 * SLOT_BYTES;
const MAX_TEXT_BYTES = 256;
const LEAST_TEXT_BYTES = 10;

export function isLineEnd(at: Code): Code {
  return i32.or(i32.eq(i32.loadByte(at), LINE_FEED), i32.eq(i32.loadByte(at), CARRIAGE_RETURN));
}

export function bucketOf(key: Code, table: number, bits: number): Code {
  const hash = i32.ofI64(i64.shr(i64.mul(key, 0x9e3779b97f4a7c15n), BigInt(64 - bits)));
  return i32.add(table, i32.mul(hash, BUCKET_BYTES));
}

/** It takes a text's address, its length and its bucket. It gives the slot, or 0 if there is no room or the text spans lines. */
function defineSearch(program: Program, textsEndAt: number, textsLimit: number): Call {
  return program.define(3, ([at, length, slot], newLocal) => {
    const [bucketEnd, place, first, last] = [newLocal(), newLocal(), newLocal(Type.i64), newLocal(Type.i64)];
    const compare = block((differs) => [
      jumpIf(i64.ne(last, i64.load(slot, Slot.last)), differs),
      jumpIf(i64.ne(first, i64.load(slot, Slot.first)), differs),
      jumpIf(i32.ne(length, i32.load(slot, Slot.length)), differs),
      place.set(8),
      repeatWhile(
        i32.lt(place, i32.sub(length, 8)),
        jumpIf(i64.ne(i64.load(i32.add(at, place)), i64.load(i32.add(i32.load(slot, Slot.textAt), place))), differs),
        place.add(8),
      ),
      give(slot),
    ]);
    const add = [
      when(i32.gt(i32.load(textsEndAt), textsLimit - MAX_TEXT_BYTES), give(0)),
      place.set(at),
      repeatWhile(i32.lt(place, i32.add(at, length)), when(isLineEnd(place), give(0)), place.add(1)),
      i64.store(slot, Slot.first, first),
      i64.store(slot, Slot.last, last),
      i32.store(slot, Slot.length, length),
      i32.store(slot, Slot.textAt, i32.load(textsEndAt)),
      copyBytes(i32.load(slot, Slot.textAt), at, length),
      i32.store(textsEndAt, 0, i32.add(i32.load(textsEndAt), length)),
      give(slot),
    ];
    return [
      when(i32.gt(i32.sub(length, LEAST_TEXT_BYTES), MAX_TEXT_BYTES - LEAST_TEXT_BYTES), give(0)),
      first.set(i64.load(at)),
      last.set(i64.load(i32.sub(i32.add(at, length), 8))),
      bucketEnd.set(i32.add(slot, BUCKET_BYTES)),
      loop((again) => [
        compare,
        when(i32.isZero(i32.load(slot, Slot.length)), add),
        slot.add(SLOT_BYTES),
        jumpIf(i32.lt(slot, bucketEnd), again),
      ]),
      0,
    ];
  });
}

export type SlotFinder = (from: Local, length: Local, bucket: Code, slot: Local) => Code;

/**
 * Gives code that sets `slot` as the search does; a short text that is first in its bucket needs no call.
 * Copies of the texts are kept from the address that `textsEndAt` holds, up to `textsLimit`.
 */
export function defineSlotFinder(program: Program, textsEndAt: number, textsLimit: number): SlotFinder {
  const search = defineSearch(program, textsEndAt, textsLimit);
  return (from, length, bucket, slot) =>
    block((found) => [
      slot.set(bucket),
      block((other) => [
        jumpIf(i32.ne(length, i32.load(slot, Slot.length)), other),
        jumpIf(i64.ne(i64.load(from), i64.load(slot, Slot.first)), other),
        jumpIf(i64.ne(i64.load(i32.sub(i32.add(from, length), 8)), i64.load(slot, Slot.last)), other),
        jumpIf(i32.lt(length, 17), found),
      ]),
      slot.set(search(from, length, slot)),
    ]);
}
