// A large file's rows wait in memory until it has been read to its end, and as they stand they take four times what
// the sealed trace will. So they wait packed. Each row becomes eight differences from what is usual: a time from the
// time before, an end from its start, the rest from 0. One byte says which differences are not 0, and those follow
// as varints. A double whose difference is no small integer is stored whole, after a 0 that no varint can be.
import * as Row from './rows.ts';
import { RowType } from './rows.ts';

const MAX_ROW_BYTES = 1 + 4 * 5 + 4 * 9;

const whole = new Float64Array(1);
const wholeBytes = new Uint8Array(whole.buffer);

/** Writes a row's mask and its differences. */
class Packer {
  bytes = new Uint8Array(0);
  at = 0;
  mask = 0;

  int(bit: number, difference: number): void {
    if (difference === 0) return;
    const { bytes } = this;
    let { at } = this;
    let rest = (difference << 1) ^ (difference >> 31);
    for (; (rest & ~0x7f) !== 0; rest >>>= 7) bytes[at++] = rest | 0x80;
    bytes[at] = rest;
    this.at = at + 1;
    this.mask |= bit;
  }

  double(bit: number, value: number, usual: number): void {
    const difference = (value - usual) | 0;
    if (usual + difference === value) {
      this.int(bit, difference);
      return;
    }
    whole[0] = value;
    this.bytes[this.at] = 0;
    this.bytes.set(wholeBytes, this.at + 1);
    this.at += 9;
    this.mask |= bit;
  }
}

class Unpacker {
  at = 0;

  constructor(readonly bytes: Uint8Array) {}

  int(): number {
    const { bytes } = this;
    let { at } = this;
    let rest = bytes[at] & 0x7f;
    for (let shift = 7; bytes[at++] > 0x7f; shift += 7) rest |= (bytes[at] & 0x7f) << shift;
    this.at = at;
    return (rest >>> 1) ^ -(rest & 1);
  }

  double(usual: number): number {
    if (this.bytes[this.at] !== 0) return usual + this.int();
    for (let byte = 0; byte < 8; byte++) wholeBytes[byte] = this.bytes[++this.at];
    this.at++;
    return whole[0];
  }
}

const packer = new Packer();

/** The result is good until the next call. Fields that a row's type does not use are left out. */
export function packRows(rows: ArrayBuffer, rowCount: number): Uint8Array {
  if (packer.bytes.length < rowCount * MAX_ROW_BYTES) packer.bytes = new Uint8Array(rowCount * MAX_ROW_BYTES);
  const doubles = new Float64Array(rows);
  const ints = new Int32Array(rows);
  let timeNs = 0;
  let argsEnd = 0;
  packer.at = 0;
  for (let row = 0; row < rowCount; row++) {
    const d = row * Row.DOUBLES_PER_ROW;
    const i = row * Row.INTS_PER_ROW;
    const type = ints[i + Row.TYPE] & 0xff;
    const isOp = type >= RowType.attachedOp;
    const from = ints[i + Row.ARGS_FROM];
    const to = ints[i + Row.ARGS_TO];
    const maskAt = packer.at++;
    packer.mask = 0;
    packer.int(1, ints[i + Row.TYPE]);
    packer.int(2, ints[i + Row.NAME]);
    packer.int(4, isOp ? from : from - argsEnd);
    packer.int(8, isOp ? to : to - from);
    if (type !== RowType.attachedOp) {
      packer.double(16, doubles[d + Row.TIME], timeNs);
      timeNs = doubles[d + Row.TIME];
    }
    if (!isOp) {
      argsEnd = to;
      packer.double(32, doubles[d + Row.END], type === RowType.call ? timeNs : 0);
    }
    if (isOp || type === RowType.call) packer.double(64, doubles[d + Row.BYTES], 0);
    if (isOp) packer.double(128, doubles[d + Row.REQUEST], 0);
    packer.bytes[maskAt] = packer.mask;
  }
  return packer.bytes.subarray(0, packer.at);
}

export function unpackRows(packed: Uint8Array, rowCount: number): ArrayBuffer {
  const next = new Unpacker(packed);
  const rows = Row.allocateRows(Math.max(Row.FULL_CHUNK_BYTES, rowCount * Row.BYTES_PER_ROW));
  const doubles = new Float64Array(rows);
  const ints = new Int32Array(rows);
  let timeNs = 0;
  let argsEnd = 0;
  for (let row = 0; row < rowCount; row++) {
    const d = row * Row.DOUBLES_PER_ROW;
    const i = row * Row.INTS_PER_ROW;
    const mask = next.bytes[next.at++];
    const type = mask & 1 ? next.int() : 0;
    const isOp = (type & 0xff) >= RowType.attachedOp;
    ints[i + Row.TYPE] = type;
    ints[i + Row.NAME] = mask & 2 ? next.int() : 0;
    const from = (isOp ? 0 : argsEnd) + (mask & 4 ? next.int() : 0);
    const to = (isOp ? 0 : from) + (mask & 8 ? next.int() : 0);
    ints[i + Row.ARGS_FROM] = from;
    ints[i + Row.ARGS_TO] = to;
    if (!isOp) argsEnd = to;
    if (mask & 16) timeNs = next.double(timeNs);
    const usualEnd = (type & 0xff) === RowType.call ? timeNs : 0;
    doubles[d + Row.TIME] = timeNs;
    doubles[d + Row.END] = mask & 32 ? next.double(usualEnd) : usualEnd;
    doubles[d + Row.BYTES] = mask & 64 ? next.double(0) : 0;
    doubles[d + Row.REQUEST] = mask & 128 ? next.double(0) : 0;
  }
  return rows;
}
