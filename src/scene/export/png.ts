import { decode, encode, hasPngSignature } from 'fast-png';
import type { Raster } from '../graphics.ts';

/** The IEND chunk, which closes every PNG. */
const END_BYTES = 12;
const ONE_PIXEL = { width: 1, height: 1, data: new Uint8Array(4) };

export const isPng: (bytes: Uint8Array) => boolean = hasPngSignature;

export function encodePng({ pixels, widthPx, heightPx }: Raster): Uint8Array {
  return encode({ width: widthPx, height: heightPx, data: pixels });
}

/** Both texts must be ASCII. Encoding a large image again is slow, so it gets the end of a tiny one that has the text. */
export function withPngText(png: Uint8Array, keyword: string, text: string): Uint8Array<ArrayBuffer> {
  const end = encode({ ...ONE_PIXEL, text: { [keyword]: text } }).subarray(encode(ONE_PIXEL).length - END_BYTES);
  const whole = new Uint8Array(png.length - END_BYTES + end.length);
  whole.set(png);
  whole.set(end, png.length - END_BYTES);
  return whole;
}

/** Null when a sound file has no such text. Throws when the file is damaged. */
export function pngText(png: Uint8Array, keyword: string): string | null {
  return decode(png, { checkCrc: true }).text[keyword] ?? null;
}
