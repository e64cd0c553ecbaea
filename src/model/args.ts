import { grown } from './columns.ts';
import type { StringId } from './strings.ts';

// An event's arguments are a run of entries: a varint of (key id * 8 + type), then the value.
const [WHOLE, FLOAT, STRING_ID, INLINE_TEXT, INLINE_JSON] = [0, 1, 2, 3, 4];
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

/** An argument that many events have: a fixed string, or the number at an index. */
export type PlannedArg = { key: StringId; text: StringId } | { key: StringId; index: number };

/** The varints to write, in order; a negative one is the complement of a number's index. */
export function planOfArgs(args: PlannedArg[]): Int32Array {
  return Int32Array.from(
    args.flatMap((arg) => ('text' in arg ? [arg.key * 8 + STRING_ID, arg.text] : [arg.key * 8 + WHOLE, ~arg.index])),
  );
}

/** Appends encoded arguments to a growing run of bytes. */
export class ArgWriter {
  bytes = new Uint8Array(64);
  length = 0;

  number(key: StringId, value: number): void {
    if (value >= 0 && (value | 0) === value) this.small((key << 3) | WHOLE, value | 0);
    else this.large(key, value);
  }

  /** For values that repeat. */
  string(key: StringId, value: StringId): void {
    this.small((key << 3) | STRING_ID, value);
  }

  /**
   * Writes several entries at once. False, with nothing written, unless each of the numbers is a small whole one.
   * `plan` is from `planOfArgs`.
   */
  planned(plan: Int32Array, wholes: Float64Array, fractions: Float64Array): boolean {
    this.reserve(5 * plan.length);
    const { bytes } = this;
    let at = this.length;
    for (let i = 0; i < plan.length; i++) {
      let rest = plan[i];
      if (rest < 0) {
        const whole = wholes[~rest];
        if ((whole & 0x7fffffff) !== whole || fractions[~rest] !== 0) return false;
        rest = whole | 0;
      }
      for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
      bytes[at++] = rest;
    }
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
    const cursor = new ArgCursor(source, from);
    while (cursor.at < to) {
      cursor.next();
      if (cursor.type === STRING_ID) {
        this.string(newIds[cursor.key], newIds[cursor.value]);
      } else {
        this.start(newIds[cursor.key], cursor.type, 0);
        this.copy(source, cursor.valueAt, cursor.at);
      }
    }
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
    this.varint(key * 8 + type);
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

class ArgCursor {
  key = 0;
  type = 0;
  /** A number, a string id, or the length of inline text. */
  value = 0;
  valueAt = 0;

  constructor(
    private readonly bytes: Uint8Array,
    public at: number,
  ) {}

  next(): void {
    const head = this.varint();
    this.key = Math.floor(head / 8);
    this.type = head % 8;
    this.valueAt = this.at;
    if (this.type === FLOAT) {
      floatBytes.set(this.bytes.subarray(this.at, this.at + 8));
      this.value = float[0];
      this.at += 8;
      return;
    }
    this.value = this.varint();
    if (this.type >= INLINE_TEXT) this.at += this.value;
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
    const { type, value, at } = cursor;
    const key = texts[cursor.key];
    if (type < STRING_ID) args.push({ key, value });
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
