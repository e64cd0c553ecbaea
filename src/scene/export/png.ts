import { decode, encode, hasPngSignature } from 'fast-png';
import { crc32 } from '../../base/encodings.ts';
import type { Raster } from '../graphics.ts';

/** The signature and the IHDR chunk, which open every PNG. */
const START_BYTES = 33;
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

/** Tells a word processor or TeX how large the image is on paper. The chunk must come before the pixels. */
export function withPngDensity(png: Uint8Array, pixelsPerMetre: number): Uint8Array {
  const chunk = Uint8Array.of(0, 0, 0, 9, ...new TextEncoder().encode('pHYs'), ...new Array(8).fill(0), 1, 0, 0, 0, 0);
  const fields = new DataView(chunk.buffer);
  for (const at of [8, 12]) fields.setUint32(at, Math.round(pixelsPerMetre));
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  const whole = new Uint8Array(png.length + chunk.length);
  whole.set(png.subarray(0, START_BYTES));
  whole.set(chunk, START_BYTES);
  whole.set(png.subarray(START_BYTES), START_BYTES + chunk.length);
  return whole;
}

/** Null when a sound file has no such text. Throws when the file is damaged. */
export function pngText(png: Uint8Array, keyword: string): string | null {
  return decode(png, { checkCrc: true }).text[keyword] ?? null;
}
