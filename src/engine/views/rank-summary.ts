// A summary across ranks, which makes a picture of thousands of ranks cost no more than its pixels.
//
// It is a pyramid of images, as in a map. Each image has a row for each group of neighbouring ranks, and BINS columns
// over its stretch of time. The top one spans the run. A stretch that holds too many calls to draw at once is halved,
// and so on down, so the pyramid is deep only where calls are dense. The lowest images are drawn from the calls, and
// each of the others is the mean of the two below it. A view that is finer than the pyramid holds few enough calls to
// be drawn from them.

import { greatest, sum } from 'd3';
import type { Pacer } from '../../base/pacer.ts';
import { lowerBound } from '../../base/search.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import { ALL_DEPTHS, type TileRequest } from '../../protocol/tile.ts';
import { MixedRow } from '../../zoom/mixed-row.ts';
import { CallLayer } from './call-layer.ts';

export const BINS = 256;
const MOST_ROWS = 768;
/** With this many, the pyramid takes under 100 MB, however long the trace. */
const MOST_LOWEST_IMAGES = 64;
const MOST_LEVELS = 28;
const LANES_COUNTED = 64;
const ROWS_AT_ONCE = 16;
/** The ranks' own summaries may stand in for their calls, if their bins are no wider than this many of ours. */
const WIDEST_LANE_BIN = 2;

/** The top image is number 1, and the halves of image n are 2n and 2n + 1. */
export type ImageNumber = number;

export function imageAt(level: number, index: number): ImageNumber {
  return 2 ** level + index;
}

export class RankSummary {
  /** The lane that stands for each process in a closed row. */
  readonly lanes: Lane[];
  readonly lanesPerRow: number;
  readonly rowCount: number;
  readonly fromNs: number;
  readonly lengthNs: number;
  /** Filled by `build`. The top image comes last. */
  readonly images = new Map<ImageNumber, Int32Array>();

  /** Of `style`, only the colours and the hidden and highlighted names matter. */
  constructor(
    private readonly trace: Trace,
    private readonly axis: Axis,
    private readonly style: TileRequest,
  ) {
    this.lanes = trace.processes.flatMap(({ lanes }) => lanes.slice(0, 1));
    this.lanesPerRow = Math.ceil(this.lanes.length / MOST_ROWS);
    this.rowCount = Math.ceil(this.lanes.length / this.lanesPerRow);
    this.fromNs = this.lanes.reduce((least, lane) => Math.min(least, toAxisNs(axis.maps[lane.index], lane.fromNs)), 0);
    this.lengthNs = axis.durationNs + 1 - this.fromNs;
  }

  async build(callsAtOnce: number, pacer: Pacer): Promise<void> {
    const lowest = new Map([[1, this.callsIn(1)]]);
    while (lowest.size < MOST_LOWEST_IMAGES) {
      const [image, calls] = greatest(lowest, ([, count]) => count) as [ImageNumber, number];
      if (calls <= callsAtOnce || image >= 2 ** MOST_LEVELS) break;
      lowest.delete(image);
      for (const half of [2 * image, 2 * image + 1]) lowest.set(half, this.callsIn(half));
      if (pacer.isDue()) await pacer.pause();
    }
    const fill = async (image: ImageNumber): Promise<Int32Array> => {
      const pixels = new Int32Array(this.rowCount * BINS);
      const halves = lowest.has(image) ? null : [await fill(2 * image), await fill(2 * image + 1)];
      for (let row = 0; row < this.rowCount; row += ROWS_AT_ONCE) {
        const end = Math.min(this.rowCount, row + ROWS_AT_ONCE);
        if (halves) join(halves, pixels, row, end);
        else pixels.set(this.draw(image, row, end), row * BINS);
        if (pacer.isDue()) await pacer.pause();
      }
      this.images.set(image, pixels);
      return pixels;
    };
    await fill(1);
  }

  /** Draws some rows of an image from the calls. */
  draw(image: ImageNumber, fromRow = 0, toRow = this.rowCount): Int32Array {
    const bands = Array.from({ length: toRow - fromRow }, (_, row) => {
      const first = (fromRow + row) * this.lanesPerRow;
      const lanes = this.lanes.slice(first, first + this.lanesPerRow).map(({ index }) => index);
      return { lanes, depth: ALL_DEPTHS, topPx: row, heightPx: 1 };
    });
    const request = { ...this.style, ...this.rangeOf(image), bands, widthPx: BINS, heightPx: bands.length, maxBars: 0 };
    const { raster } = new CallLayer(this.trace, this.axis, request, WIDEST_LANE_BIN).draw();
    return raster ? new Int32Array(raster.buffer) : new Int32Array(bands.length * BINS);
  }

  private rangeOf(image: ImageNumber): { fromNs: number; toNs: number } {
    const count = 2 ** (31 - Math.clz32(image));
    const fromNs = this.fromNs + (this.lengthNs * (image - count)) / count;
    return { fromNs, toNs: fromNs + this.lengthNs / count };
  }

  /** Estimated from a few lanes. */
  private callsIn(image: ImageNumber): number {
    const { fromNs, toNs } = this.rangeOf(image);
    const step = Math.ceil(this.lanes.length / LANES_COUNTED) | 1;
    const counted = this.lanes.filter((_, index) => index % step === 0);
    return step * sum(counted, (lane) => this.callsBefore(lane, toNs) - this.callsBefore(lane, fromNs));
  }

  private callsBefore(lane: Lane, axisNs: number): number {
    const timeNs = toLaneNs(this.axis.maps[lane.index], axisNs);
    for (const { meta, block } of blocksOf(this.trace, lane, { fromNs: timeNs, toNs: Infinity }))
      return meta.firstRow + lowerBound(block.startNs, timeNs, block.carried) - block.carried;
    return lane.callCount;
  }
}

function join(halves: Int32Array[], into: Int32Array, fromRow: number, toRow: number): void {
  const mixed = new MixedRow(BINS);
  for (let row = fromRow; row < toRow; row++) {
    for (const [side, half] of halves.entries()) mixed.add(half, row * BINS, BINS, 0.5, (side * BINS) / 2, 1);
    mixed.flush(into, row * BINS);
  }
}
