import { grown } from '../../model/columns.ts';
import { isDigit } from '../files/lines.ts';
import * as Json from './syntax.ts';
import { BACKSLASH, DOT, MINUS, QUOTE } from './syntax.ts';

export const NO_MATCH = -3;
export const MAX_TEMPLATE_FIELDS = 256;

/** The values of one record, by field. Each `match` reads a well-formed one, and gives its end or a negative number. */
export class Values {
  bytes: Uint8Array = new Uint8Array(0);
  /** A number's whole part and its fraction, both with its sign; apart, since epoch times fill a double. */
  wholes = new Float64Array(MAX_TEMPLATE_FIELDS);
  fractions = new Float64Array(MAX_TEMPLATE_FIELDS);
  /** Where each value is, a string's quotes left out. */
  from = new Int32Array(MAX_TEMPLATE_FIELDS);
  to = new Int32Array(MAX_TEMPLATE_FIELDS);

  protected view: DataView = new DataView(this.bytes.buffer);

  matchNumber(field: number, start: number): number {
    const { bytes } = this;
    const sign = bytes[start] === MINUS ? -1 : 1;
    const from = sign < 0 ? start + 1 : start;
    let at = from;
    let whole = 0;
    for (; at < bytes.length && isDigit(bytes[at]); at++) whole = whole * 10 + (bytes[at] - 48);
    if (at === from || at === bytes.length) return NO_MATCH;
    this.wholes[field] = sign * whole;
    this.fractions[field] = 0;
    if (bytes[at] !== DOT) return at;
    const dotAt = at++;
    let fraction = 0;
    let scale = 1;
    for (; at < bytes.length && isDigit(bytes[at]); at++) {
      if (scale > 1e14) continue;
      fraction = fraction * 10 + (bytes[at] - 48);
      scale *= 10;
    }
    this.fractions[field] = (sign * fraction) / scale || 0;
    return at === dotAt + 1 ? NO_MATCH : at;
  }

  matchString(start: number): number {
    const { bytes } = this;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) return at;
      if (byte < 0x20 || byte === BACKSLASH) break;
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
    for (const column of ['from', 'to'] as const) this[column] = grown(this[column], length);
    for (const column of ['wholes', 'fractions'] as const) this[column] = grown(this[column], length);
  }
}
