import { textOf } from '../files/byte-strings.ts';
import { POWERS, valueOfFour } from '../files/digits.ts';
import { isLineEnd, lineEndAt } from '../files/lines.ts';

/** As they are after `^ ZEROS`. */
const ZEROS = 0x30303030;
const COLON = 58 ^ 0x30;

/** The numbers of one record, which colons separate. */
export class Fields {
  values = new Float64Array(64);
  /** 0 when the line holds anything else. */
  count = 0;
  private view: DataView = new DataView(new ArrayBuffer(0));
  private bytes: Uint8Array = new Uint8Array(0);
  private from = 0;
  private texts: string[] | null = null;

  /**
   * Reads the line at `from`, which must have its line end, four digits at a time. Gives the index of that end.
   * The fields before `first`, which starts at `start`, may be left as they were.
   */
  parse(bytes: Uint8Array, from: number, first = 0, start = from): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.from = from;
    this.texts = null;
    const { view, values } = this;
    const limit = bytes.length - 4;
    let at = start;
    for (let count = first; count < values.length && at <= limit; at++) {
      let word = view.getInt32(at, true) ^ ZEROS;
      let others = ((word + 0x76767676) | word) & 0x80808080;
      if (others & 0x80) break;
      let value = 0;
      for (; others === 0 && at + 4 <= limit; others = ((word + 0x76767676) | word) & 0x80808080) {
        value = value * 1e4 + valueOfFour(word);
        at += 4;
        word = view.getInt32(at, true) ^ ZEROS;
      }
      if (others === 0) break;
      if ((others & 0x80) === 0) {
        const bits = (31 - Math.clz32(others & (~others + 1))) & 24;
        value = value * POWERS[bits >> 3] + valueOfFour(word << (32 - bits));
        at += bits >> 3;
        word >>= bits;
      }
      values[count++] = value;
      if ((word & 0xff) === COLON) continue;
      if (!isLineEnd((word ^ ZEROS) & 0xff)) break;
      this.count = count;
      return at;
    }
    return this.parseSlowly();
  }

  /** For the few numbers that a double cannot hold. */
  exact(index: number): bigint {
    const text = this.split()[index];
    return text.length > 24 ? 2n ** 64n : BigInt(text);
  }

  /** Allows for signs, spaces, a colon at the end, and the very end of the bytes. */
  private parseSlowly(): number {
    const texts = this.split();
    this.count = texts.every((text) => /^-?\d+$/.test(text)) ? texts.length : 0;
    if (this.count > this.values.length) this.values = new Float64Array(2 * this.count);
    for (let index = 0; index < this.count; index++) this.values[index] = Number(texts[index]);
    return lineEndAt(this.bytes, this.from);
  }

  private split(): string[] {
    if (!this.texts) {
      const line = textOf(this.bytes.subarray(this.from, lineEndAt(this.bytes, this.from)));
      this.texts = line.split(':').map((text) => text.trim());
      if (this.texts.at(-1) === '') this.texts.pop();
    }
    return this.texts;
  }
}
