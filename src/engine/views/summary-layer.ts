// Paints thin bands from the summary across ranks, and keeps that summary in step with what the screen asks for.
import { addTo } from '../../base/maps.ts';
import type { Pacer } from '../../base/pacer.ts';
import type { Axis } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import { ALL_DEPTHS, type CallBand, type TileRequest } from '../../protocol/tile.ts';
import { MixedRow } from '../../zoom/mixed-row.ts';
import { STACKED_MIN_PX } from '../../zoom/raster.ts';
import type { PaintedBands } from './call-layer.ts';
import { BINS, imageAt, RankSummary } from './rank-summary.ts';

/** About as many calls as can be drawn between two frames of a zoom. */
const CALLS_AT_ONCE = 300_000;
const LEAST_RANKS = 256;
/** A view is painted from at least this many columns of the summary, and at most twice as many. */
const LEAST_BINS_IN_VIEW = 384;
/** A row of the summary that is taller than this would blur ranks that the picture can tell apart. */
const TALLEST_ROW_PX = 2.2;

function isThin({ depth, heightPx, topPx }: CallBand): boolean {
  return depth === ALL_DEPTHS && heightPx < STACKED_MIN_PX && topPx >= 0;
}

/** For each band, how much of it each row of the summary is; null for a band that the summary cannot stand for. */
function rowSharesOf({ lanes, lanesPerRow, rowCount }: RankSummary, bands: CallBand[]): (Map<number, number> | null)[] {
  const rowOfLane = new Int32Array((lanes.at(-1)?.index ?? 0) + 1).fill(-1);
  const unshown = new Int32Array(rowCount);
  for (const [place, { index }] of lanes.entries()) {
    rowOfLane[index] = Math.floor(place / lanesPerRow);
    unshown[rowOfLane[index]]++;
  }
  for (const band of bands) if (isThin(band)) for (const lane of band.lanes) unshown[rowOfLane[lane]]--;
  return bands.map((band) => {
    const isFineEnough = lanesPerRow === 1 || (band.heightPx * lanesPerRow) / band.lanes.length <= TALLEST_ROW_PX;
    // A row that holds a rank which is filtered out must not bring it back.
    if (!isThin(band) || !isFineEnough || band.lanes.some((lane) => unshown[rowOfLane[lane]] !== 0)) return null;
    const shares = new Map<number, number>();
    for (const lane of band.lanes) addTo(shares, rowOfLane[lane], 1 / band.lanes.length);
    return shares;
  });
}

/** Null where the view is finer than the summary. */
export function paintFromSummary(summary: RankSummary, request: TileRequest): PaintedBands | null {
  const { fromNs, toNs, widthPx, heightPx, bands } = request;
  const level = Math.max(0, Math.ceil(Math.log2((summary.lengthNs * LEAST_BINS_IN_VIEW) / ((toNs - fromNs) * BINS))));
  const binCount = 2 ** level * BINS;
  const binOf = (timeNs: number): number => Math.floor(((timeNs - summary.fromNs) / summary.lengthNs) * binCount);
  const [firstBin, lastBin] = [Math.max(0, binOf(fromNs)), Math.min(binCount - 1, binOf(toNs))];
  const indexes: number[] = [];
  for (let index = Math.floor(firstBin / BINS); index <= lastBin / BINS; index++) indexes.push(index);
  if (!indexes.some((index) => summary.images.has(imageAt(level, index)))) return null;
  const shares = rowSharesOf(summary, bands);
  if (!shares.some(Boolean)) return null;
  // An image that the summary lacks at this level has few calls.
  const images = indexes.map(
    (index) => summary.images.get(imageAt(level, index)) ?? summary.draw(imageAt(level, index)),
  );
  const mixed = new MixedRow(lastBin - firstBin + 1);
  // Its last column stays clear, for the pixels beyond the ends of the run.
  const line = new Int32Array(mixed.width + 1);
  const columnOfX = Int32Array.from({ length: widthPx }, (_, x) => {
    const bin = binOf(fromNs + ((x + 0.5) * (toNs - fromNs)) / widthPx);
    return bin < firstBin || bin > lastBin ? mixed.width : bin - firstBin;
  });
  const pixels = new Int32Array(widthPx * heightPx);
  for (const [place, band] of bands.entries()) {
    if (!shares[place]) continue;
    for (const [row, share] of shares[place]) {
      for (const [i, index] of indexes.entries()) {
        const [from, to] = [Math.max(firstBin, index * BINS), Math.min(lastBin + 1, (index + 1) * BINS)];
        mixed.add(images[i], row * BINS + from - index * BINS, to - from, share, from - firstBin);
      }
    }
    mixed.flush(line, 0);
    const start = band.topPx * widthPx;
    for (let x = 0; x < widthPx; x++) pixels[start + x] = line[columnOfX[x]];
    for (let y = 1; y < band.heightPx; y++) pixels.copyWithin(start + y * widthPx, start, start + widthPx);
  }
  return { pixels, isPainted: shares.map(Boolean) };
}

/** Keeps one summary for a trace. It holds colours, so another theme, highlight or clock starts it anew. */
export class SummaryLayer {
  private kept: { axis: Axis; style: string; summary: RankSummary; pacer: Pacer } | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly newPacer: () => Pacer,
  ) {}

  /** Null until the summary has been built in the background, and for a trace that needs none. */
  paint(axis: Axis, request: TileRequest): PaintedBands | null {
    const { trace } = this;
    const { bands, palette, dimColour, hidden, highlighted } = request;
    // With fewer columns than the summary would give, some of these would be passed over.
    if (trace.processes.length < LEAST_RANKS || request.widthPx < 2 * LEAST_BINS_IN_VIEW || !bands.some(isThin))
      return null;
    const style = JSON.stringify([palette, dimColour, hidden, highlighted]);
    if (this.kept?.axis === axis && this.kept.style === style)
      return this.kept.summary.images.has(1) ? paintFromSummary(this.kept.summary, request) : null;
    this.stop();
    const summary = new RankSummary(trace, axis, request);
    if (summary.lanes.reduce((calls, { callCount }) => calls + callCount, 0) <= 2 * CALLS_AT_ONCE) return null;
    const pacer = this.newPacer();
    this.kept = { axis, style, summary, pacer };
    // If it is stopped or fails, pictures go on being drawn from the calls, where any fault shows.
    pacer
      .pause()
      .then(() => summary.build(CALLS_AT_ONCE, pacer))
      .catch(() => {});
    return null;
  }

  stop(): void {
    if (this.kept) this.kept.pacer.cancelled = true;
    this.kept = null;
  }
}
