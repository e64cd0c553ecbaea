import { textOf } from '../files/byte-strings.ts';

/** What a field reads as when it is undefined, or when an older writer did not know it. */
export const UNDEFINED = -1;
export const TWO_TO_32 = 2 ** 32;

const ALL_ONES = 255;
const scratch = new DataView(new ArrayBuffer(8));

export const ValueType = {
  uint8: 1,
  uint16: 2,
  int8: 5,
  int16: 6,
  int32: 7,
  int64: 8,
  float: 9,
  double: 10,
  string: 11,
};

/** Reads the fields of one record, and never beyond it. */
export class Cursor {
  bytes: Uint8Array = new Uint8Array(0);
  at = 0;
  end = 0;
  isBigEndian = false;
  /** The halves of the last integer. */
  high = 0;
  low = 0;

  get hasMore(): boolean {
    return this.at < this.end;
  }

  byte(): number {
    return this.at < this.end ? this.bytes[this.at++] : UNDEFINED;
  }

  /** A size byte, then that many bytes. */
  uint(): number {
    const size = this.at < this.end ? this.bytes[this.at++] : ALL_ONES;
    if (size <= 8) return this.fixed(size);
    if (size !== ALL_ONES) this.at = this.end;
    return this.undefinedValue();
  }

  fixed(size: number): number {
    const { bytes, at } = this;
    if (at + size > this.end) {
      this.at = this.end;
      return this.undefinedValue();
    }
    const step = this.isBigEndian ? -1 : 1;
    let from = this.isBigEndian ? at + size - 1 : at;
    let low = 0;
    let high = 0;
    for (let index = 0; index < size; index++, from += step) {
      if (index < 4) low |= bytes[from] << (8 * index);
      else high |= bytes[from] << (8 * index - 32);
    }
    this.at = at + size;
    this.low = low >>> 0;
    this.high = high >>> 0;
    return this.high * TWO_TO_32 + this.low;
  }

  /** The last integer, with every digit. */
  exact(): bigint {
    return (BigInt(this.high) << 32n) | BigInt(this.low);
  }

  exactUint(): bigint {
    this.uint();
    return this.exact();
  }

  int(): number {
    this.uint();
    return (this.high | 0) * TWO_TO_32 + this.low;
  }

  /** `count` integers, or as many as the record holds. */
  list<T>(count: number, item: () => T): T[] {
    const items: T[] = [];
    while (items.length < count && this.hasMore) items.push(item());
    return items;
  }

  text(): string {
    const from = this.at;
    while (this.at < this.end && this.bytes[this.at] !== 0) this.at++;
    return textOf(this.bytes.subarray(from, this.at++));
  }

  /** A metric's value: 64 bits, packed as an integer whatever their type. */
  metricValue(type: number): number {
    if (type === ValueType.int64) return this.int();
    const whole = this.uint();
    return type === ValueType.double ? this.lastAsDouble() : whole;
  }

  /** An attribute's value. A reference gives its id. */
  attributeValue(type: number): number {
    if (type === ValueType.uint8) return this.byte();
    if (type === ValueType.int8) return (this.byte() << 24) >> 24;
    if (type === ValueType.uint16) return this.fixed(2);
    if (type === ValueType.int16) return (this.fixed(2) << 16) >> 16;
    if (type === ValueType.int32) return this.uint() | 0;
    if (type === ValueType.int64) return this.int();
    if (type === ValueType.float) {
      scratch.setUint32(0, this.fixed(4));
      return scratch.getFloat32(0);
    }
    if (type !== ValueType.double) return this.uint();
    this.fixed(8);
    return this.lastAsDouble();
  }

  private lastAsDouble(): number {
    scratch.setUint32(0, this.high);
    scratch.setUint32(4, this.low);
    return scratch.getFloat64(0);
  }

  private undefinedValue(): number {
    this.high = this.low = TWO_TO_32 - 1;
    return UNDEFINED;
  }
}
