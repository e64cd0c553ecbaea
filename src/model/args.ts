import { grown } from './columns.ts';
import type { StringId, StringTable } from './strings.ts';

// An event's arguments are a run of entries: a varint of (key id * 8 + type), then the value.
// From INLINE_TEXT on, a value is a length and that many bytes. A FORM has its string for a key, and holds varints.
const WHOLE = 0;
const FLOAT = 1;
const STRING_ID = 2;
const INLINE_TEXT = 3;
const INLINE_JSON = 4;
const FORM = 5;
/** For code that encodes entries itself. */
export const ArgType = { whole: WHOLE, stringId: STRING_ID, inlineText: INLINE_TEXT } as const;
/** So few that the length of their numbers fits one byte. */
const MAX_FORM_ARGS = 24;
const MAX_FORM_BYTES = 6 + 5 * MAX_FORM_ARGS;
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);
const decoder = new TextDecoder();
const encoder = new TextEncoder();

export function headOf(key: StringId, type: number): number {
  return key * 8 + type;
}

export function varintLength(value: number): number {
  return value < 128 ? 1 : 1 + varintLength(value >>> 7);
}

export interface Arg {
  key: string;
  value: number | string;
  /** The value is the JSON text of a list, an object or a literal, as the trace spelled it. */
  isJson?: boolean;
}

/** An argument that many events have: a fixed text, or else the number at an index. */
export interface FormArg {
  key: string;
  fixedText: string | undefined;
  index: number;
}

/** The keys and fixed texts that many events share. They are kept once, as a string, and each event adds its numbers. */
export class ArgForm {
  readonly head: number;
  readonly indices: number[];

  private constructor(args: FormArg[], strings: StringTable) {
    const text = JSON.stringify(args.map(({ key, fixedText }) => (fixedText === undefined ? [key] : [key, fixedText])));
    this.head = headOf(strings.idOf(text), FORM);
    this.indices = args.filter(({ fixedText }) => fixedText === undefined).map(({ index }) => index);
  }

  /** Null when a form would not do. */
  static of(args: FormArg[], strings: StringTable): ArgForm | null {
    return args.length > 0 && args.length <= MAX_FORM_ARGS ? new ArgForm(args, strings) : null;
  }
}

/** Appends encoded arguments to a growing run of bytes. */
export class ArgWriter {
  bytes: Uint8Array<ArrayBuffer>;
  length = 0;

  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity);
  }

  number(key: StringId, value: number): void {
    if (value >= 0 && (value | 0) === value) this.small((key << 3) | WHOLE, value | 0);
    else this.large(key, value);
  }

  /** For values that repeat. */
  string(key: StringId, value: StringId): void {
    this.small((key << 3) | STRING_ID, value);
  }

  /** False, with nothing written, unless each of the form's numbers is a small whole one. */
  form({ head, indices }: ArgForm, wholes: Float64Array, fractions: Float64Array): boolean {
    if (this.length + MAX_FORM_BYTES > this.bytes.length) this.reserve(MAX_FORM_BYTES);
    const { bytes } = this;
    let at = this.length;
    let rest = head;
    for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at] = rest;
    const valuesAt = at + 2;
    at = valuesAt;
    for (let i = 0; i < indices.length; i++) {
      const whole = wholes[indices[i]];
      rest = whole & 0x7fffffff;
      if (rest !== whole + fractions[indices[i]]) return false;
      for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
      bytes[at++] = rest;
    }
    bytes[valuesAt - 1] = at - valuesAt;
    this.length = at;
    return true;
  }

  /** For values that seldom repeat, and would only swell the string table. */
  text(key: StringId, value: string): void {
    const utf8 = encoder.encode(value);
    this.utf8(key, utf8, 0, utf8.length);
  }

  /** Like `text`, from bytes. */
  utf8(key: StringId, source: Uint8Array, from: number, to: number): void {
    this.inline(key, INLINE_TEXT, source, from, to);
  }

  /** UTF-8 JSON text, kept as it is. */
  json(key: StringId, source: Uint8Array, from: number, to: number): void {
    this.inline(key, INLINE_JSON, source, from, to);
  }

  /** Appends entries that are already encoded. */
  copy(source: Uint8Array, from: number, to: number): void {
    this.reserve(to - from);
    const { bytes } = this;
    let at = this.length;
    if (to - from > 48) bytes.set(source.subarray(from, to), at);
    else for (let i = from; i < to; i++) bytes[at++] = source[i];
    this.length += to - from;
  }

  /** Appends encoded entries, with their string ids replaced through `newIds`. */
  copyRenumbered(source: Uint8Array, from: number, to: number, newIds: Int32Array): void {
    // An id takes at least one byte, and at most five.
    this.reserve(5 * (to - from));
    const { bytes } = this;
    let out = this.length;
    for (let at = from; at < to; ) {
      const type = source[at] & 7;
      for (let idsLeft = type === STRING_ID ? 2 : 1, isKey = true; idsLeft > 0; idsLeft--, isKey = false) {
        let rest = source[at] & 127;
        for (let shift = 7; source[at++] >= 128; shift += 7) rest |= (source[at] & 127) << shift;
        rest = isKey ? (newIds[rest >> 3] << 3) | type : newIds[rest];
        for (; rest >= 128; rest >>= 7) bytes[out++] = rest | 128;
        bytes[out++] = rest;
      }
      const end = valueEnd(source, at, type);
      while (at < end) bytes[out++] = source[at++];
    }
    this.length = out;
  }

  /** Nearly every entry is one of these, so it keeps to integers and calls nothing. */
  private small(head: number, value: number): void {
    this.reserve(10);
    const { bytes } = this;
    let at = this.length;
    let rest = head;
    for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at++] = rest;
    for (rest = value; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at] = rest;
    this.length = at + 1;
  }

  private large(key: StringId, value: number): void {
    const isWhole = value >= 0 && Number.isSafeInteger(value);
    this.start(key, isWhole ? WHOLE : FLOAT, 8);
    if (isWhole) {
      this.varint(value);
      return;
    }
    float[0] = value;
    this.copy(floatBytes, 0, 8);
  }

  private inline(key: StringId, type: number, source: Uint8Array, from: number, to: number): void {
    this.start(key, type, 8);
    this.varint(to - from);
    this.copy(source, from, to);
  }

  private start(key: StringId, type: number, valueBytes: number): void {
    this.reserve(8 + valueBytes);
    this.varint(headOf(key, type));
  }

  private reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.bytes = grown(this.bytes, 2 * (this.length + count));
  }

  private varint(value: number): void {
    const { bytes } = this;
    let at = this.length;
    let large = value;
    for (; large >= 2 ** 30; large = Math.floor(large / 128)) bytes[at++] = (large & 127) | 128;
    let rest = large | 0;
    for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at] = rest;
    this.length = at + 1;
  }
}

/** Given where an entry's ids end. */
function valueEnd(bytes: Uint8Array, from: number, type: number): number {
  if (type === STRING_ID) return from;
  if (type === FLOAT) return from + 8;
  let at = from;
  let length = bytes[at] & 127;
  for (let shift = 7; bytes[at++] >= 128; shift += 7) length |= (bytes[at] & 127) << shift;
  return type === WHOLE ? at : at + length;
}

/** Steps through encoded arguments without making an object of each. */
export class ArgCursor {
  key = 0;
  type = 0;
  /** A number, a string id, or the length of inline text. */
  value = 0;

  constructor(
    private readonly bytes: Uint8Array,
    public at: number,
  ) {}

  next(): void {
    const head = this.varint();
    this.key = Math.floor(head / 8);
    this.type = head % 8;
    if (this.type === FLOAT) {
      floatBytes.set(this.bytes.subarray(this.at, this.at + 8));
      this.value = float[0];
      this.at += 8;
      return;
    }
    this.value = this.varint();
    if (this.type >= INLINE_TEXT) this.at += this.value;
  }

  get isString(): boolean {
    return this.type === STRING_ID;
  }

  /** The value that was read last, as text. */
  text(texts: readonly string[]): string {
    if (this.type < STRING_ID) return String(this.value);
    return this.isString ? texts[this.value] : decoder.decode(this.bytes.subarray(this.at - this.value, this.at));
  }

  varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (!(byte >= 128)) return value;
    }
  }
}

function formArgs(text: string, numbers: ArgCursor): Arg[] {
  const form: [key: string, fixedText?: string][] = JSON.parse(text);
  return form.map(([key, fixedText]) => ({ key, value: fixedText ?? numbers.varint() }));
}

export function decodeArgs(bytes: Uint8Array, from: number, to: number, texts: readonly string[]): Arg[] {
  const args: Arg[] = [];
  const cursor = new ArgCursor(bytes, from);
  while (cursor.at < to) {
    cursor.next();
    const { type, value, at } = cursor;
    const key = texts[cursor.key];
    if (type === FORM) args.push(...formArgs(key, new ArgCursor(bytes, at - value)));
    else if (type < STRING_ID) args.push({ key, value });
    else if (type === STRING_ID) args.push({ key, value: texts[value] });
    else if (type === INLINE_TEXT) args.push({ key, value: decoder.decode(bytes.subarray(at - value, at)) });
    else args.push({ key, value: decoder.decode(bytes.subarray(at - value, at)), isJson: true });
  }
  return args;
}

/** Where each event's arguments start, and where the last one's end, from their lengths. */
export function argOffsets(lengths: ArrayLike<number>): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) offsets[i + 1] = offsets[i] + lengths[i];
  return offsets;
}
