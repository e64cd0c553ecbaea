import { grown } from '../../model/columns.ts';
import { ByteStrings, textOf } from '../files/byte-strings.ts';
import * as Json from './syntax.ts';
import { BACKSLASH, DAMAGED, DOT, INCOMPLETE, MINUS, QUOTE } from './syntax.ts';
import { RECORD_END, Templates, ValueType } from './templates.ts';

/** A member of a record, or of the object under its `args`. */
export interface Field {
  key: string;
  inArgs: boolean;
  /** `json` is a list, an object, or a bare word such as `true` or `nan`. */
  type: ValueType;
  /** Set when every record of this layout has this text as the value. */
  fixedText?: string;
}

interface Shape<Layout> {
  layout: Layout;
  /** By field: the id of its fixed text, or -1. */
  fixedIds: number[];
}

const NO_MATCH = -3;
const MAX_LAYOUTS = 1 << 14;
const MAX_TEMPLATE_FIELDS = 256;
const NUMBER = /^(-?)(\d+)(\.\d+)?([eE][-+]?\d+)?$/;
/** Bytes after a value or a record that the quick way may look at. */
const LOOKAHEAD = 5;

/** The value of four digits, each less its ASCII offset, read as a little-endian word. */
function fourDigits(word: number): number {
  const pairs = (Math.imul(word, 10) + (word >>> 8)) & 0x00ff00ff;
  return (Math.imul(pairs, 100) + (pairs >>> 16)) & 0xffff;
}

/**
 * Reads one JSON object at a time into numbered fields, and makes no object or string for it. `layoutOf` is asked once
 * for each sequence of keys, types and fixed texts, so that a reader can work out there which field is which.
 * `mayFix` names the strings that take few values. Those may get no `from` and `to`: use `stringIdOf` or `textOf`.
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
  private fixedIds: number[] = [];
  private readonly templates = new Templates<Shape<Layout>>();
  private readonly plainLayouts = new Map<string, Layout>();

  constructor(
    private readonly layoutOf: (fields: Field[]) => Layout,
    private readonly mayFix: (field: Field, text: string) => boolean = () => false,
  ) {}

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
    const fixedId = this.fixedIds[field];
    if (fixedId >= 0) return fixedId;
    return this.strings.idOfHashed(this.bytes, this.from[field], this.to[field], this.hashes[field]);
  }

  /** Any field's text, without keeping it. */
  textOf(field: number): string {
    if (this.fixedIds[field] >= 0) return this.strings.texts[this.fixedIds[field]];
    return Json.decodeString(this.bytes.subarray(this.from[field], this.to[field]));
  }

  private matchTemplate(start: number): number {
    const { view, from, to } = this;
    const limit = this.bytes.length - LOOKAHEAD;
    let at = start;
    let newlines = 0;
    let edge = this.templates.root.child;
    while (edge !== null) {
      const { type, field } = edge;
      const valueAt = at + edge.length;
      let end = NO_MATCH;
      if (valueAt <= limit && edge.isAt(view, at)) {
        if (type === 0) end = this.matchNumber(field, valueAt, limit);
        else if (type === RECORD_END) end = Json.followsBrace(view.getUint8(valueAt)) ? valueAt : NO_MATCH;
        else end = type === 1 ? this.matchString(field, valueAt) : this.matchJson(valueAt);
      }
      if (end < 0) {
        edge = edge.sibling;
        continue;
      }
      newlines += edge.newlines;
      if (edge.leaf !== null) {
        this.layout = edge.leaf.layout;
        this.fixedIds = edge.leaf.fixedIds;
        this.newlines = newlines;
        return end;
      }
      if (type === 2) newlines += Json.countNewlines(this.bytes, valueAt, end);
      from[field] = valueAt;
      to[field] = at = end;
      edge = edge.child;
    }
    return NO_MATCH;
  }

  /** Takes four digits at a time, which also spares a hard-to-predict branch for each. */
  private matchNumber(field: number, start: number, limit: number): number {
    const { view } = this;
    let at = start;
    let whole = 0;
    let word = view.getInt32(at, true) ^ 0x30303030;
    let nonDigits = ((word + 0x76767676) | word) & 0x80808080;
    while (nonDigits === 0) {
      whole = whole * 1e4 + fourDigits(word);
      at += 4;
      if (at > limit) return NO_MATCH;
      word = view.getInt32(at, true) ^ 0x30303030;
      nonDigits = ((word + 0x76767676) | word) & 0x80808080;
    }
    const digits = (31 - Math.clz32(nonDigits & (~nonDigits + 1))) >> 3;
    const isFraction = ((word >>> (8 * digits)) & 0xff) === (DOT ^ 0x30);
    if (digits > 0) {
      whole = whole * (digits === 1 ? 10 : digits === 2 ? 100 : 1000) + fourDigits(word << (32 - 8 * digits));
      at += digits;
    } else if (at === start) {
      return this.matchNegative(field, start, limit);
    }
    this.wholes[field] = whole;
    this.fractions[field] = 0;
    return isFraction ? this.matchFraction(field, at + 1) : at;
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
    const [isNumber, sign, digits, fraction = '', exponent] = NUMBER.exec(text) ?? [];
    fields.push({ key, inArgs, type: isNumber ? ValueType.number : ValueType.json });
    this.wholes[field] = exponent ? Math.trunc(Number(text)) : Number(sign + digits);
    this.fractions[field] = (exponent ? Number(text) % 1 : Number(`${sign}0${fraction.slice(0, 16)}`)) || 0;
    return to;
  }

  private learn(fields: Field[], start: number, end: number, isTemplate: boolean): void {
    this.fixedIds = fields.map(() => -1);
    let shape: Shape<Layout> | null = null;
    if (isTemplate && fields.length <= MAX_TEMPLATE_FIELDS) {
      const values = fields.map((field, i) => {
        const mayFix = field.type === ValueType.string && this.mayFix(field, this.textOf(i));
        return { from: this.from[i], to: this.to[i], type: field.type, mayFix };
      });
      shape = this.templates.add({ view: this.view, start, end, values }, (isFixed) => ({
        layout: this.layoutOf(fields.map((field, i) => (isFixed[i] ? { ...field, fixedText: this.textOf(i) } : field))),
        fixedIds: fields.map((_, i) => (isFixed[i] ? this.stringIdOf(i) : -1)),
      }));
    }
    this.layout = shape ? shape.layout : this.plainLayoutOf(fields);
  }

  private plainLayoutOf(fields: Field[]): Layout {
    const signature = JSON.stringify(fields.map(({ key, inArgs, type }) => `${type}${Number(inArgs)}${key}`));
    const layout = this.plainLayouts.get(signature) ?? this.layoutOf(fields);
    if (this.plainLayouts.size < MAX_LAYOUTS) this.plainLayouts.set(signature, layout);
    return layout;
  }

  private growFields(): void {
    const length = 2 * this.from.length;
    for (const column of ['from', 'to', 'hashes'] as const) this[column] = grown(this[column], length);
    for (const column of ['wholes', 'fractions'] as const) this[column] = grown(this[column], length);
  }
}
