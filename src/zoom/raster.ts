/** Bands at least this tall stack their calls; thinner ones mix them. */
export const STACKED_MIN_PX = 4;
/** Rounding leaves less than this behind where nothing is. */
const TRACE_OF_INK = 1e-11;
const LEAST_ALPHA = 0.2;

function rgba(red: number, green: number, blue: number, alpha: number): number {
  return (red + 0.5) | ((green + 0.5) << 8) | ((blue + 0.5) << 16) | ((alpha * 255 + 0.5) << 24);
}

/** From the sums of a column's channels, each weighted by its call's share of the time, and of those shares. */
export function mixedPixel(red: number, green: number, blue: number, cover: number): number {
  const scale = 1 / cover;
  // The square root keeps a small share, such as many short waits, from fading into the background.
  return rgba(red * scale, green * scale, blue * scale, Math.min(1, Math.max(LEAST_ALPHA, Math.sqrt(cover))));
}

/** Takes stretches of one band, clipped to the picture, and paints them. An ink is an index into its colours. */
export interface BandPainter {
  add(leftPx: number, rightPx: number, share: number, ink: number): void;
  /** Paints, and is then empty again. */
  paint(pixels: Int32Array, topPx: number, heightPx: number): void;
}

function channelsOf(colours: readonly number[]): Float64Array {
  return Float64Array.from(colours.flatMap((colour) => [(colour >> 16) & 255, (colour >> 8) & 255, colour & 255, 1]));
}

/** Gives each column the mean colour of its calls, as opaque as they are dense. */
export class MixingPainter implements BandPainter {
  private readonly channels: Float64Array;
  /** Four sums a column, for what lies in that column alone. */
  private readonly within: Float64Array;
  /** Changes from a column on, so that a long stretch costs no more than a short one. */
  private readonly onward: Float64Array;

  constructor(
    private readonly widthPx: number,
    colours: readonly number[],
  ) {
    this.channels = channelsOf(colours);
    this.within = new Float64Array(4 * (widthPx + 2));
    this.onward = new Float64Array(4 * (widthPx + 2));
  }

  add(leftPx: number, rightPx: number, share: number, ink: number): void {
    const first = leftPx | 0;
    const last = rightPx | 0;
    if (first === last) {
      this.put(this.within, first, ink, (rightPx - leftPx) * share + 100 * TRACE_OF_INK);
      return;
    }
    this.put(this.within, first, ink, (first + 1 - leftPx) * share + 100 * TRACE_OF_INK);
    this.put(this.within, last, ink, (rightPx - last) * share);
    if (last === first + 1) return;
    this.put(this.onward, first + 1, ink, share);
    this.put(this.onward, last, ink, -share);
  }

  paint(pixels: Int32Array, topPx: number, heightPx: number): void {
    const { within, onward, widthPx } = this;
    const start = topPx * widthPx;
    let red = 0;
    let green = 0;
    let blue = 0;
    let cover = 0;
    for (let x = 0, at = 0; x < widthPx; x++, at += 4) {
      red += onward[at];
      green += onward[at + 1];
      blue += onward[at + 2];
      cover += onward[at + 3];
      const total = cover + within[at + 3];
      if (total < TRACE_OF_INK) continue;
      pixels[start + x] = mixedPixel(red + within[at], green + within[at + 1], blue + within[at + 2], total);
    }
    for (let y = 1; y < heightPx; y++) pixels.copyWithin(start + y * widthPx, start, start + widthPx);
    within.fill(0);
    onward.fill(0);
  }

  private put(sums: Float64Array, x: number, ink: number, amount: number): void {
    const { channels } = this;
    sums[4 * x] += channels[4 * ink] * amount;
    sums[4 * x + 1] += channels[4 * ink + 1] * amount;
    sums[4 * x + 2] += channels[4 * ink + 2] * amount;
    sums[4 * x + 3] += amount;
  }
}

/** Stacks each column's calls from the bottom, each as tall as its share; the last ink is lowest. */
export class StackingPainter implements BandPainter {
  private readonly channels: Float64Array;
  /** By ink, then by column. */
  private readonly shares: Float32Array;
  private readonly isUsed: Uint8Array;
  private readonly stride: number;

  constructor(
    private readonly widthPx: number,
    colours: readonly number[],
  ) {
    this.channels = channelsOf(colours);
    this.stride = widthPx + 1;
    this.shares = new Float32Array(colours.length * this.stride);
    this.isUsed = new Uint8Array(colours.length);
  }

  add(leftPx: number, rightPx: number, share: number, ink: number): void {
    const { shares } = this;
    const row = ink * this.stride;
    const first = leftPx | 0;
    const last = rightPx | 0;
    this.isUsed[ink] = 1;
    if (first === last) {
      shares[row + first] += (rightPx - leftPx) * share + TRACE_OF_INK;
      return;
    }
    shares[row + first] += (first + 1 - leftPx) * share;
    for (let x = first + 1; x < last; x++) shares[row + x] += share;
    shares[row + last] += (rightPx - last) * share;
  }

  paint(pixels: Int32Array, topPx: number, heightPx: number): void {
    const inks: number[] = [];
    for (let ink = this.isUsed.length - 1; ink >= 0; ink--) if (this.isUsed[ink]) inks.push(ink);
    for (let x = 0; x < this.widthPx; x++) this.paintColumn(pixels, inks, x, topPx, heightPx);
    for (const ink of inks) this.shares.fill(0, ink * this.stride, (ink + 1) * this.stride);
    this.isUsed.fill(0);
  }

  private paintColumn(pixels: Int32Array, inks: number[], x: number, topPx: number, heightPx: number): void {
    const { shares, channels, stride, widthPx } = this;
    let total = 0;
    for (let i = 0; i < inks.length; i++) total += shares[inks[i] * stride + x];
    if (total === 0) return;
    // However little there is, it gets one pixel.
    const pxPerShare = Math.max(1 / total, heightPx / Math.max(1, total));
    const top = topPx * widthPx;
    let at = (topPx + heightPx - 1) * widthPx + x;
    let red = 0;
    let green = 0;
    let blue = 0;
    let filled = 0;
    for (let i = 0; i < inks.length; i++) {
      let leftOver = shares[inks[i] * stride + x] * pxPerShare;
      if (leftOver === 0) continue;
      const r = channels[4 * inks[i]];
      const g = channels[4 * inks[i] + 1];
      const b = channels[4 * inks[i] + 2];
      if (filled + leftOver >= 1 && at >= top) {
        const room = 1 - filled;
        pixels[at] = rgba(red + r * room, green + g * room, blue + b * room, 1);
        const solid = rgba(r, g, b, 1);
        for (leftOver -= room, at -= widthPx; leftOver >= 1 && at >= top; leftOver--, at -= widthPx) pixels[at] = solid;
        red = green = blue = filled = 0;
      }
      red += r * leftOver;
      green += g * leftOver;
      blue += b * leftOver;
      filled += leftOver;
    }
    if (filled > 0.002 && at >= top)
      pixels[at] = rgba(red / filled, green / filled, blue / filled, Math.min(1, filled));
  }
}
