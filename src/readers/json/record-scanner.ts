import { grown } from '../../model/columns.ts';
import { ByteStrings, textOf } from '../files/byte-strings.ts';
import * as Json from './syntax.ts';
import { DAMAGED, INCOMPLETE } from './syntax.ts';
import * as Edge from './templates.ts';
import { Templates, ValueType } from './templates.ts';

/** A member of a record, or of the object under its `args`. */
export interface Field {
  key: string;
  inArgs: boolean;
  /** `json` is a list, an object, or a bare word such as `true` or `nan`. */
  type: ValueType;
}

const { LENGTH, TYPE, CHILD, SIBLING, NEWLINES, WORDS, RECORD_END } = Edge;
const { QUOTE, BACKSLASH, MINUS, DOT } = Json;
const NO_MATCH = -3;
const MAX_LAYOUTS = 1 << 14;
const MAX_TEMPLATE_FIELDS = 256;
const NUMBER = /^-?\d+(\.\d+)?([eE][-+]?\d+)?$/;

/**
 * Reads one JSON object at a time into numbered fields, and makes no object or string for it. `layoutOf` is asked once
 * for each sequence of keys and types, so that a reader can work out there which field is which.
 */
export class RecordScanner<Layout> {
  /** Of the record last scanned. */
  layout!: Layout;
  bytes: Uint8Array = new Uint8Array(0);
  /** A number's whole part and its fraction, both with its sign; apart, since epoch times fill a double. */
  wholes = new Float64Array(MAX_TEMPLATE_FIELDS);
  fractions = new Float64Array(MAX_TEMPLATE_FIELDS);
  /** Where each value is, a string's quotes left out. */
  from = new Int32Array(MAX_TEMPLATE_FIELDS);
  to = new Int32Array(MAX_TEMPLATE_FIELDS);
  /** It was not valid JSON. */
  wasRepaired = false;
  newlines = 0;
  readonly strings = new ByteStrings(Json.decodeString);

  private hashes = new Int32Array(MAX_TEMPLATE_FIELDS);
  private view: DataView = new DataView(this.bytes.buffer);
  private readonly templates = new Templates();
  private readonly layouts: Layout[] = [];
  private readonly layoutIndexes = new Map<string, number>();

  constructor(private readonly layoutOf: (fields: Field[]) => Layout) {}

  /** Scans the object whose brace is at `start`. Gives its end, INCOMPLETE or DAMAGED. */
  scan(bytes: Uint8Array, start: number, isLast: boolean): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.wasRepaired = false;
    const end = this.matchTemplate(start);
    return end === NO_MATCH ? this.parse(start, isLast) : end;
  }

  numberOf(field: number): number {
    return this.wholes[field] + this.fractions[field];
  }

  /** An index into `strings.texts`, for a field of the string type. */
  stringIdOf(field: number): number {
    return this.strings.idOfHashed(this.bytes, this.from[field], this.to[field], this.hashes[field]);
  }

  /** Any field's text, without keeping it. */
  textOf(field: number): string {
    return Json.decodeString(this.bytes.subarray(this.from[field], this.to[field]));
  }

  private matchTemplate(start: number): number {
    const { bytes, view, from, to } = this;
    const { edges } = this.templates;
    // Words are read past the end of a text, and one byte past the end of the record.
    const limit = bytes.length - 5;
    let at = start;
    let field = 0;
    let newlines = 0;
    let edge = edges[CHILD];
    while (edge !== 0) {
      const length = edges[edge + LENGTH];
      const type = edges[edge + TYPE];
      const valueAt = at + length;
      let matches = valueAt <= limit;
      if (matches) {
        let word = edge + WORDS;
        let wordAt = at;
        for (; wordAt + 4 <= valueAt && view.getInt32(wordAt, true) === edges[word]; wordAt += 4) word++;
        matches =
          wordAt + 4 > valueAt && (view.getInt32(wordAt, true) & ((1 << (8 * (length & 3))) - 1)) === edges[word];
      }
      let end = NO_MATCH;
      if (matches) {
        if (type === 0) end = this.matchNumber(field, valueAt);
        else if (type === 1) end = this.matchString(field, valueAt);
        else if (type !== RECORD_END) end = this.matchJson(valueAt);
        else if (Json.followsBrace(bytes[valueAt])) end = valueAt;
      }
      if (end < 0) {
        edge = edges[edge + SIBLING];
        continue;
      }
      newlines += edges[edge + NEWLINES];
      if (type === RECORD_END) {
        this.layout = this.layouts[edges[edge + CHILD]];
        this.newlines = newlines;
        return end;
      }
      if (type === 2) newlines += Json.countNewlines(bytes, valueAt, end);
      from[field] = valueAt;
      to[field++] = at = end;
      edge = edges[edge + CHILD];
    }
    return NO_MATCH;
  }

  private matchNumber(field: number, start: number): number {
    const { bytes } = this;
    const last = bytes.length - 1;
    const first = bytes[start] === MINUS ? start + 1 : start;
    let at = first;
    let digit = bytes[at] - 48;
    // The first nine digits fit an int, which is much quicker to build than a double.
    let small = 0;
    for (const smallEnd = Math.min(last, at + 9); digit >>> 0 < 10 && at < smallEnd; digit = bytes[++at] - 48) {
      small = (small * 10 + digit) | 0;
    }
    if (at === first) return NO_MATCH;
    let whole = small;
    for (; digit >>> 0 < 10 && at < last; digit = bytes[++at] - 48) whole = whole * 10 + digit;
    let fraction = 0;
    if (digit === DOT - 48 && at < last) {
      const dotAt = at;
      let scale = 1;
      for (digit = bytes[++at] - 48; digit >>> 0 < 10 && at < last; digit = bytes[++at] - 48) {
        if (scale > 1e14) continue;
        fraction = fraction * 10 + digit;
        scale *= 10;
      }
      if (at === dotAt + 1) return NO_MATCH;
      fraction /= scale;
    }
    this.wholes[field] = first === start ? whole : -whole;
    this.fractions[field] = first === start ? fraction : -fraction;
    return at;
  }

  private matchString(field: number, start: number): number {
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

  private matchJson(start: number): number {
    const first = this.bytes[start];
    // A list, an object or a word. Numbers and strings have edges of their own.
    const isOwnType = first === Json.OPEN_LIST || first > 0x60;
    return isOwnType ? Json.valueEnd(this.bytes, start) : NO_MATCH;
  }

  /** The careful way, for a shape of record that is new, or that needs repair. */
  private parse(start: number, isLast: boolean): number {
    const { bytes } = this;
    const fields: Field[] = [];
    let inArgs = false;
    let at = start + 1;
    let needsComma = false;
    let isTemplate = true;
    for (;;) {
      at = Json.skipSpace(bytes, at);
      if (at === bytes.length) return INCOMPLETE;
      if (bytes[at] === Json.CLOSE_OBJECT) {
        at++;
        if (!inArgs) break;
        inArgs = false;
        needsComma = true;
      } else if (needsComma) {
        if (bytes[at++] !== Json.COMMA) return DAMAGED;
        needsComma = false;
      } else {
        const keyEnd = bytes[at] === QUOTE ? Json.keyEnd(bytes, at) : DAMAGED;
        if (keyEnd < 0) return keyEnd;
        const key = Json.decodeString(bytes.subarray(at + 1, keyEnd));
        at = Json.skipSpace(bytes, Json.skipSpace(bytes, keyEnd + 1) + 1);
        if (at === bytes.length) return INCOMPLETE;
        if (key === 'args' && !inArgs) {
          inArgs = bytes[at] === Json.OPEN_OBJECT;
          if (inArgs) {
            at++;
            continue;
          }
          isTemplate = false;
        }
        at = this.parseValue(fields, key, inArgs, at, isLast);
        if (at < 0) return at;
        needsComma = true;
      }
    }
    this.newlines = Json.countNewlines(bytes, start, at);
    this.learn(fields, start, at, isTemplate && !this.wasRepaired);
    return at;
  }

  private parseValue(fields: Field[], key: string, inArgs: boolean, start: number, isLast: boolean): number {
    const { bytes } = this;
    const field = fields.length;
    if (field === this.from.length) this.growFields();
    const isString = bytes[start] === QUOTE;
    const from = isString ? start + 1 : start;
    const to = isString ? Json.stringEnd(bytes, from, isLast) : Json.valueEnd(bytes, from);
    if (to < 0) return to;
    this.from[field] = from;
    this.to[field] = to;
    const value = bytes.subarray(from, to);
    if (isString) {
      fields.push({ key, inArgs, type: ValueType.string });
      this.hashes[field] = value.reduce((hash, byte) => (Math.imul(hash, 31) + byte) | 0, 0);
      if (bytes[to] !== QUOTE || !Json.isValidString(value)) this.wasRepaired = true;
      return bytes[to] === QUOTE ? to + 1 : to;
    }
    const text = value.length < 400 ? textOf(value) : '';
    const isNumber = NUMBER.test(text);
    fields.push({ key, inArgs, type: isNumber ? ValueType.number : ValueType.json });
    if (isNumber && this.matchNumber(field, from) !== to) {
      this.wholes[field] = Math.trunc(Number(text));
      this.fractions[field] = Number(text) % 1 || 0;
    }
    return to;
  }

  private learn(fields: Field[], start: number, end: number, isTemplate: boolean): void {
    const signature = JSON.stringify(fields.map(({ key, inArgs, type }) => `${type}${Number(inArgs)}${key}`));
    let index = this.layoutIndexes.get(signature);
    this.layout = index === undefined ? this.layoutOf(fields) : this.layouts[index];
    if (index === undefined) {
      if (this.layouts.length === MAX_LAYOUTS) return;
      index = this.layouts.push(this.layout) - 1;
      this.layoutIndexes.set(signature, index);
    }
    if (!isTemplate || fields.length > MAX_TEMPLATE_FIELDS) return;
    const texts = [...fields, null].map((field, i) =>
      this.bytes.subarray(i === 0 ? start : this.to[i - 1], field ? this.from[i] : end),
    );
    this.templates.add(
      texts,
      fields.map(({ type }) => type),
      index,
    );
  }

  private growFields(): void {
    const length = 2 * this.from.length;
    for (const column of ['from', 'to', 'hashes'] as const) this[column] = grown(this[column], length);
    for (const column of ['wholes', 'fractions'] as const) this[column] = grown(this[column], length);
  }
}
