import { grown } from './columns.ts';
import type { StringId } from './strings.ts';

// An event's arguments are a run of entries: a varint of (key id * 8 + type), then the value.
// From INLINE_TEXT on, a value is a length and that many bytes.
const WHOLE = 0;
const FLOAT = 1;
const STRING_ID = 2;
const INLINE_TEXT = 3;
const INLINE_JSON = 4;
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);
const decoder = new TextDecoder();
const encoder = new TextEncoder();

export interface Arg {
  key: string;
  value: number | string;
  /** The value is the JSON text of a list, an object or a literal, as the trace spelled it. */
  isJson?: boolean;
}

/** Appends encoded arguments to a growing run of bytes. */
export class ArgWriter {
  bytes: Uint8Array<ArrayBuffer>;
  length = 0;

  constructor(capacity = 64) {
    this.bytes = new Uint8Array(capacity);
  }

  number(key: StringId, value: number): void {
    if (value >= 0 && Number.isSafeInteger(value)) {
      this.entry(key, WHOLE, value);
      return;
    }
    float[0] = value;
    this.varint(key * 8 + FLOAT);
    this.copy(floatBytes, 0, 8);
  }

  /** For values that repeat. */
  string(key: StringId, value: StringId): void {
    this.entry(key, STRING_ID, value);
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
    for (let i = from, at = this.length; i < to; i++) bytes[at++] = source[i];
    this.length += to - from;
  }

  /** Appends encoded entries, with their string ids replaced through `newIds`. */
  copyRenumbered(source: Uint8Array, from: number, to: number, newIds: Int32Array): void {
    for (const cursor = new ArgCursor(source, from); cursor.at < to; ) {
      cursor.next();
      const { key, type, value, at } = cursor;
      if (type < STRING_ID) this.number(newIds[key], value);
      else if (type === STRING_ID) this.string(newIds[key], newIds[value]);
      else this.inline(newIds[key], type, source, at - value, at);
    }
  }

  private inline(key: StringId, type: number, source: Uint8Array, from: number, to: number): void {
    this.entry(key, type, to - from);
    this.copy(source, from, to);
  }

  private entry(key: StringId, type: number, value: number): void {
    this.varint(key * 8 + type);
    this.varint(value);
  }

  private reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.bytes = grown(this.bytes, 2 * (this.length + count));
  }

  private varint(value: number): void {
    this.reserve(8);
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
  }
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
    this.key = head >>> 3;
    this.type = head & 7;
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

  private varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (!(byte >= 128)) return value;
    }
  }
}

export function decodeArgs(bytes: Uint8Array, from: number, to: number, texts: readonly string[]): Arg[] {
  const args: Arg[] = [];
  const cursor = new ArgCursor(bytes, from);
  while (cursor.at < to) {
    cursor.next();
    const [key, value] = [texts[cursor.key], cursor.type < STRING_ID ? cursor.value : cursor.text(texts)];
    args.push(cursor.type === INLINE_JSON ? { key, value, isJson: true } : { key, value });
  }
  return args;
}

/** Where each event's arguments start, and where the last one's end, from their lengths. */
export function argOffsets(lengths: ArrayLike<number>): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) offsets[i + 1] = offsets[i] + lengths[i];
  return offsets;
}
