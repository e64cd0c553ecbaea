import { grown } from '../../model/columns.ts';
import { POWERS, valueOfFour } from '../files/digits.ts';
import * as Json from './syntax.ts';
import { BACKSLASH, DOT, MINUS, QUOTE } from './syntax.ts';

export const NO_MATCH = -3;
export const MAX_TEMPLATE_FIELDS = 256;
/** Bytes after a value or a record that a match may look at. */
export const LOOKAHEAD = 5;

/** The values of one record, by field. Each `match` reads a well-formed one, and gives its end or a negative number. */
export class Values {
  bytes: Uint8Array = new Uint8Array(0);
  /** A number's whole part and its fraction, both with its sign; apart, since epoch times fill a double. */
  wholes = new Float64Array(MAX_TEMPLATE_FIELDS);
  fractions = new Float64Array(MAX_TEMPLATE_FIELDS);
  /** Where each value is, a string's quotes left out. */
  from = new Int32Array(MAX_TEMPLATE_FIELDS);
  to = new Int32Array(MAX_TEMPLATE_FIELDS);
  hashes = new Int32Array(MAX_TEMPLATE_FIELDS);
  protected view: DataView = new DataView(this.bytes.buffer);

  /** Takes four digits at a time, which also spares a hard-to-predict branch for each. */
  matchNumber(field: number, start: number, limit: number): number {
    const { view } = this;
    let at = start;
    let whole = 0;
    let word = view.getInt32(at, true) ^ 0x30303030;
    let nonDigits = ((word + 0x76767676) | word) & 0x80808080;
    if (nonDigits & 0x80) return this.matchNegative(field, start, limit);
    while (nonDigits === 0) {
      whole = whole * 1e4 + valueOfFour(word);
      at += 4;
      if (at > limit) return NO_MATCH;
      word = view.getInt32(at, true) ^ 0x30303030;
      nonDigits = ((word + 0x76767676) | word) & 0x80808080;
    }
    const bits = (31 - Math.clz32(nonDigits & (~nonDigits + 1))) & 24;
    this.wholes[field] = whole * POWERS[bits >> 3] + valueOfFour((word << 8) << (24 - bits));
    this.fractions[field] = 0;
    at += bits >> 3;
    return ((word >>> bits) & 0xff) === (DOT ^ 0x30) ? this.matchFraction(field, at + 1) : at;
  }

  private matchNegative(field: number, start: number, limit: number): number {
    if (this.bytes[start] !== MINUS || this.bytes[start + 1] === MINUS) return NO_MATCH;
    const end = this.matchNumber(field, start + 1, limit);
    this.wholes[field] = -this.wholes[field];
    this.fractions[field] = 0 - this.fractions[field];
    return end;
  }

  private matchFraction(field: number, start: number): number {
    const { bytes } = this;
    let at = start;
    let fraction = 0;
    let scale = 1;
    for (; at < bytes.length && bytes[at] >= 48 && bytes[at] <= 57; at++) {
      if (scale > 1e14) continue;
      fraction = fraction * 10 + (bytes[at] - 48);
      scale *= 10;
    }
    this.fractions[field] = fraction / scale;
    return at === start ? NO_MATCH : at;
  }

  matchString(field: number, start: number): number {
    const { bytes } = this;
    let hash = 0;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) {
        this.hashes[field] = hash;
        return at;
      }
      if (byte < 0x20 || byte === BACKSLASH) break;
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
    return NO_MATCH;
  }

  matchJson(start: number): number {
    const first = this.bytes[start];
    // A list, an object or a word. Numbers and strings have edges of their own.
    const isOwnType = first === Json.OPEN_LIST || first > 0x60;
    return isOwnType ? Json.valueEnd(this.bytes, start) : NO_MATCH;
  }

  protected use(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  protected growFields(): void {
    const length = 2 * this.from.length;
    for (const column of ['from', 'to', 'hashes'] as const) this[column] = grown(this[column], length);
    for (const column of ['wholes', 'fractions'] as const) this[column] = grown(this[column], length);
  }
}
