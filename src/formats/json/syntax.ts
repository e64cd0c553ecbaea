// JSON as tracers write it: strings that were never escaped, bare words such as `nan`, and records that stop short.
import { LIMITS } from '../../base/limits.ts';
import { textOf } from '../files/byte-strings.ts';

/** The bytes ended before the answer was known. */
export const INCOMPLETE = -1;
export const DAMAGED = -2;

export const NEWLINE = 0x0a;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const COLON = 0x3a;
export const OPEN_LIST = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;

const MAX_KEY_BYTES = 1024;

export function isSpace(byte: number): boolean {
  return byte === 0x20 || byte === NEWLINE || byte === 0x0d || byte === 0x09;
}

export function skipSpace(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && isSpace(bytes[at])) at++;
  return at;
}

export function countNewlines(bytes: Uint8Array, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) if (bytes[at] === NEWLINE) count++;
  return count;
}

/** Given the opening quote of `"key":`, gives its closing quote. */
export function keyEnd(bytes: Uint8Array, quoteAt: number): number {
  for (let at = quoteAt + 1; at < bytes.length; at++) {
    if (bytes[at] === NEWLINE || at - quoteAt > MAX_KEY_BYTES) return DAMAGED;
    if (bytes[at] === BACKSLASH) at++;
    else if (bytes[at] === QUOTE) {
      const colonAt = skipSpace(bytes, at + 1);
      return colonAt === bytes.length ? INCOMPLETE : bytes[colonAt] === COLON ? at : DAMAGED;
    }
  }
  return INCOMPLETE;
}

/** What may follow a closing brace. */
export function followsBrace(byte: number): boolean {
  return byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST || byte === OPEN_OBJECT || isSpace(byte);
}

/** 1 if what follows this quote shows that it ends a member's value, 0 if not, or INCOMPLETE. */
function endsValue(bytes: Uint8Array, quoteAt: number, isLast: boolean): number {
  const at = skipSpace(bytes, quoteAt + 1);
  if (at === bytes.length) return INCOMPLETE;
  if (bytes[at] === CLOSE_OBJECT) {
    return at + 1 < bytes.length ? Number(followsBrace(bytes[at + 1])) : isLast ? 1 : INCOMPLETE;
  }
  if (bytes[at] !== COMMA) return 0;
  const next = skipSpace(bytes, at + 1);
  if (next === bytes.length) return INCOMPLETE;
  if (bytes[next] !== QUOTE) return Number(bytes[next] === CLOSE_OBJECT);
  const end = keyEnd(bytes, next);
  return end === INCOMPLETE ? INCOMPLETE : Number(end >= 0);
}

/** 1 if a new record starts at this brace, as in `{"key":`, 0 if not, or INCOMPLETE. */
export function startsRecord(bytes: Uint8Array, braceAt: number): number {
  const at = skipSpace(bytes, braceAt + 1);
  const end = at === bytes.length ? INCOMPLETE : bytes[at] === QUOTE ? keyEnd(bytes, at) : DAMAGED;
  return end === INCOMPLETE ? INCOMPLETE : Number(end >= 0);
}

function isEscaped(bytes: Uint8Array, at: number): boolean {
  let first = at;
  while (bytes[first - 1] === BACKSLASH) first--;
  return (at - first) % 2 === 1;
}

/**
 * Where the text of a string value ends, given its first byte. That is at its closing quote; or, where the writer
 * forgot that quote, at the comma before the next key.
 */
export function stringEnd(bytes: Uint8Array, from: number, isLast: boolean): number {
  // An escaped quote ends the text only if nothing better does: a raw path can end in a backslash.
  let fallback = DAMAGED;
  for (let at = from; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === OPEN_OBJECT) {
      const isNext = startsRecord(bytes, at);
      if (isNext === 1) return fallback;
      if (isNext === INCOMPLETE && !isLast) return INCOMPLETE;
    }
    if (byte !== QUOTE) continue;
    const ends = endsValue(bytes, at, isLast);
    if (ends === INCOMPLETE) return INCOMPLETE;
    if (isEscaped(bytes, at)) {
      if (ends === 1 && fallback < 0) fallback = at;
      continue;
    }
    const commaAt = bytes[at - 1] === 0x20 ? at - 2 : at - 1;
    if (ends === 1) return at;
    if (commaAt < from || bytes[commaAt] !== COMMA) continue;
    const key = keyEnd(bytes, at);
    if (key === INCOMPLETE) return INCOMPLETE;
    if (key >= 0) return fallback >= 0 ? fallback : commaAt;
  }
  return isLast && fallback >= 0 ? fallback : INCOMPLETE;
}

function nestedStringEnd(bytes: Uint8Array, from: number): number {
  for (let at = from; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === NEWLINE) return DAMAGED;
    if (byte === BACKSLASH) at++;
    if (byte !== QUOTE) continue;
    const nextAt = skipSpace(bytes, at + 1);
    if (nextAt === bytes.length) break;
    const next = bytes[nextAt];
    if (next === COMMA || next === COLON || next === CLOSE_OBJECT || next === CLOSE_LIST) return at;
  }
  return INCOMPLETE;
}

/** 1 if this brace starts a line with a time in it: that is the next record, and no member of a value that was cut. */
function startsTimedLine(bytes: Uint8Array, braceAt: number): number {
  const ahead = bytes.subarray(braceAt, braceAt + MAX_KEY_BYTES);
  const end = ahead.findIndex((byte) => byte === NEWLINE || byte === CLOSE_OBJECT);
  if (/"(ts|timestamp|ph)"\s*:/i.test(textOf(end < 0 ? ahead : ahead.subarray(0, end)))) return 1;
  return end < 0 && ahead.length < MAX_KEY_BYTES ? INCOMPLETE : 0;
}

const closers = new Uint8Array(LIMITS.jsonNesting);

/** The end of a list, an object, a number or a bare word. */
export function valueEnd(bytes: Uint8Array, from: number): number {
  const isNested = bytes[from] === OPEN_LIST || bytes[from] === OPEN_OBJECT;
  if (!isNested) {
    let at = from;
    while (at < bytes.length && !followsBrace(bytes[at]) && bytes[at] !== QUOTE) at++;
    return at === bytes.length ? INCOMPLETE : at === from ? DAMAGED : at;
  }
  let depth = 0;
  for (let at = from; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      at = nestedStringEnd(bytes, at + 1);
      if (at < 0) return at;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (depth === closers.length) return DAMAGED;
      if (bytes[at - 1] === NEWLINE && at > from && byte === OPEN_OBJECT) {
        const isNext = startsTimedLine(bytes, at);
        if (isNext !== 0) return isNext === INCOMPLETE ? INCOMPLETE : DAMAGED;
      }
      closers[depth++] = byte + 2;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (closers[--depth] !== byte) return DAMAGED;
      if (depth === 0) return at + 1;
    }
  }
  return INCOMPLETE;
}

function parsedString(raw: string): string | null {
  try {
    return JSON.parse(`"${raw}"`);
  } catch {
    return null;
  }
}

/** The text between two quotes: with its escapes undone if it is a valid JSON string, and otherwise as it stands. */
export function decodeString(bytes: Uint8Array): string {
  const raw = textOf(bytes);
  return raw.includes('\\') ? (parsedString(raw) ?? raw) : raw;
}

export function isValidString(bytes: Uint8Array): boolean {
  const isPlain = bytes.every((byte) => byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH);
  return isPlain || parsedString(textOf(bytes)) !== null;
}
