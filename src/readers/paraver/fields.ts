import { grown } from '../../model/columns.ts';
import { textOf } from '../files/byte-strings.ts';
import { isLineEnd, lineEndAt } from '../files/lines.ts';

const [ZERO, COLON] = [48, 58];

/** The numbers of one record, which colons separate. */
export class Fields {
  values = new Float64Array(64);
  /** 0 when the line holds anything else. */
  count = 0;
  private bytes: Uint8Array = new Uint8Array(0);
  private from = 0;
  private texts: string[] | null = null;

  /** The line must have its line end. Gives the index of that. */
  parse(bytes: Uint8Array, from: number): number {
    this.bytes = bytes;
    this.from = from;
    this.texts = null;
    let { values } = this;
    let count = 0;
    for (let at = from; ; at++) {
      if (count === values.length) values = this.values = grown(values, 2 * count);
      let small = bytes[at] - ZERO;
      if (small >>> 0 > 9) return this.parseSlowly();
      // The first nine digits fit an int, which is much quicker to build than a double.
      const smallEnd = at + 9;
      let digit = bytes[++at] - ZERO;
      for (; digit >>> 0 < 10 && at < smallEnd; digit = bytes[++at] - ZERO) small = (small * 10 + digit) | 0;
      values[count] = small;
      for (; digit >>> 0 < 10; digit = bytes[++at] - ZERO) values[count] = values[count] * 10 + digit;
      count++;
      if (digit === COLON - ZERO) continue;
      if (!isLineEnd(digit + ZERO)) return this.parseSlowly();
      this.count = count;
      return at;
    }
  }

  /** For the few numbers that a double cannot hold. */
  exact(index: number): bigint {
    const text = this.split()[index];
    return text.length > 24 ? 2n ** 64n : BigInt(text);
  }

  /** Allows for signs, spaces and a colon at the end. */
  private parseSlowly(): number {
    const texts = this.split();
    this.count = texts.every((text) => /^-?\d+$/.test(text)) ? texts.length : 0;
    if (this.count > this.values.length) this.values = new Float64Array(this.count);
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
