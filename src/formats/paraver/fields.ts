import { textOf } from '../files/byte-strings.ts';

import { isDigit, isLineEnd, lineEndAt } from '../files/lines.ts';

const COLON = 58;

/** The numbers of one record, which colons separate. */
export class Fields {
  values = new Float64Array(64);
  /** 0 when the line holds anything else. */
  count = 0;

  private bytes: Uint8Array = new Uint8Array(0);
  private from = 0;
  private texts: string[] | null = null;

  /** Says which line is in hand. It must have its line end. */
  moveTo(bytes: Uint8Array, from: number): void {
    this.bytes = bytes;
    this.from = from;
    this.texts = null;
  }

  /** Gives the index of the line end. */
  parse(): number {
    const { bytes, values } = this;
    for (let count = 0, at = this.from; count < values.length; at++) {
      const start = at;
      let value = 0;
      for (; isDigit(bytes[at]); at++) value = value * 10 + (bytes[at] - 48);
      values[count++] = value;
      if (at === start) break;
      if (bytes[at] === COLON) continue;
      if (!isLineEnd(bytes[at])) break;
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

  /** Allows for signs, spaces and a colon at the end. */
  private parseSlowly(): number {
    const texts = this.split();
    this.resize(texts.every((text) => /^-?\d+$/.test(text)) ? texts.length : 0);
    for (let index = 0; index < this.count; index++) this.values[index] = Number(texts[index]);
    return lineEndAt(this.bytes, this.from);
  }

  private resize(count: number): void {
    this.count = count;
    if (count > this.values.length) this.values = new Float64Array(2 * count);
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
