import { zlibSync } from 'fflate';
import { crc32 } from '../../base/encodings.ts';
import type { Raster } from '../shapes.ts';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** The signature and the IHDR chunk, which always comes first. */
const HEAD_BYTES = 33;
/** A chunk's length, type and checksum. */
const CHUNK_FRAME_BYTES = 12;
const RGBA = 6;
const FILTER_UP = 2;

function joined(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => {
    whole.set(piece, at);
    return at + piece.length;
  }, 0);
  return whole;
}

function bigEndian(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, ...data: Uint8Array[]): Uint8Array {
  const body = joined([new TextEncoder().encode(type), ...data]);
  return joined([bigEndian(body.length - 4), body, bigEndian(crc32(body))]);
}

/** Most rows of a timeline repeat the one above, so each is stored as its difference from that. */
export function encodePng({ pixels, widthPx, heightPx }: Raster): Uint8Array {
  const stride = 4 * widthPx;
  const rows = new Uint8Array(heightPx * (stride + 1));
  for (let y = 0, at = 0; y < heightPx; y++) {
    rows[at++] = FILTER_UP;
    for (let i = y * stride; i < (y + 1) * stride; i++) rows[at++] = y > 0 ? pixels[i] - pixels[i - stride] : pixels[i];
  }
  const header = chunk('IHDR', bigEndian(widthPx), bigEndian(heightPx), Uint8Array.of(8, RGBA, 0, 0, 0));
  return joined([SIGNATURE, header, chunk('IDAT', zlibSync(rows)), chunk('IEND')]);
}

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.every((byte, at) => bytes[at] === byte);
}

/** Both texts must be ASCII. */
export function withPngText(png: Uint8Array, keyword: string, text: string): Uint8Array<ArrayBuffer> {
  const entry = chunk('tEXt', new TextEncoder().encode(`${keyword}\0${text}`));
  return joined([png.subarray(0, HEAD_BYTES), entry, png.subarray(HEAD_BYTES)]);
}

/** Null when a sound file has no such text. Throws when the file is damaged before or within it. */
export function pngText(png: Uint8Array, keyword: string): string | null {
  const data = new DataView(png.buffer, png.byteOffset, png.length);
  const decoder = new TextDecoder();
  for (let at = SIGNATURE.length; ; ) {
    const end = at + CHUNK_FRAME_BYTES + data.getUint32(at);
    const body = png.subarray(at + 4, end - 4);
    if (crc32(body) !== data.getUint32(end - 4)) throw new RangeError('wrong checksum');
    const start = decoder.decode(body.subarray(0, keyword.length + 5));
    if (start === `tEXt${keyword}\0`) return decoder.decode(body.subarray(start.length));
    if (start === 'IEND') return null;
    at = end;
  }
}
