import { grown } from '../../model/columns.ts';
import { textOf } from '../files/byte-strings.ts';
import { Digits } from '../files/digits.ts';
import { isLineEnd, lineEndAt } from '../files/lines.ts';

const [ZERO, COLON] = [48, 58];

/** The numbers of one record, which colons separate. */
export class Fields {
  values = new Float64Array(64);
  /** 0 when the line holds anything else. */
  count = 0;
  private bytes: Uint8Array = new Uint8Array(0);
  private from = 0;
  private readonly digits = new Digits();
  private texts: string[] | null = null;

  /** Gives the index of the line's end. */
  parse(bytes: Uint8Array, from: number): number {
    this.bytes = bytes;
    this.from = from;
    this.texts = null;
    const { digits } = this;
    digits.use(bytes);
    let { values } = this;
    let count = 0;
    for (let at = from; ; at = digits.end + 1) {
      if (count === values.length) values = this.values = grown(values, 2 * count);
      const first = bytes[at] - ZERO;
      // Most fields are one digit long.
      if (bytes[at + 1] === COLON && first >= 0 && first <= 9) {
        values[count++] = first;
        digits.end = at + 1;
        continue;
      }
      values[count++] = digits.read(at);
      const next = bytes[digits.end];
      if (digits.end === at || (next !== COLON && !isLineEnd(next))) return this.parseSlowly();
      if (next === COLON) continue;
      this.count = count;
      return digits.end;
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
