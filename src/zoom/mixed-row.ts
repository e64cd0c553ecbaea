import { mixedPixel } from './raster.ts';

/** A mixed pixel's opacity is the square root of the share of its time that is in calls. */
const COVER_OF_ALPHA = Float32Array.from({ length: 256 }, (_, alpha) => (alpha / 255) ** 2);

/** Averages rows of mixed pixels, as if their calls had been painted together. */
export class MixedRow {
  /** Red, green and blue times cover, and cover, for each column. */
  private readonly sums: Float32Array;

  constructor(readonly width: number) {
    this.sums = new Float32Array(4 * width);
  }

  /** Adds `count` pixels to the columns from `column` on, `1 << shift` of them to each. */
  add(pixels: Int32Array, from: number, count: number, weight: number, column: number, shift = 0): void {
    const { sums } = this;
    for (let i = 0; i < count; i++) {
      const pixel = pixels[from + i];
      if (pixel === 0) continue;
      const cover = COVER_OF_ALPHA[pixel >>> 24] * weight;
      const at = 4 * (column + (i >> shift));
      sums[at] += (pixel & 255) * cover;
      sums[at + 1] += ((pixel >> 8) & 255) * cover;
      sums[at + 2] += ((pixel >> 16) & 255) * cover;
      sums[at + 3] += cover;
    }
  }

  /** Writes the row, and is then empty again. */
  flush(pixels: Int32Array, from: number): void {
    const { sums, width } = this;
    for (let x = 0, at = 0; x < width; x++, at += 4)
      pixels[from + x] = sums[at + 3] > 0 ? mixedPixel(sums[at], sums[at + 1], sums[at + 2], sums[at + 3]) : 0;
    sums.fill(0);
  }
}
