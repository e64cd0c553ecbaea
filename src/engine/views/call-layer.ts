import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import type { Lane, NameId, Trace } from '../../model/trace.ts';
import type { Bars, CallBand, OpenBar, Tile, TileRequest } from '../../protocol/tile.ts';
import { collectSpans, WHOLE_SHARE } from '../../zoom/lane-spans.ts';
import { type BandPainter, MixingPainter, STACKED_MIN_PX, StackingPainter } from '../../zoom/raster.ts';
import { Spans } from '../../zoom/spans.ts';

const HIDDEN = -1;
const MIN_BAR_PX = 4;
const MIN_BAR_BAND_PX = 3;
/** Bars reach this far beyond the picture, so that a clipped end does not look like a real one. */
const OVERHANG_PX = 4;
/** With this many lanes, bins this wide are better than reading dozens of calls for each pixel. */
const MANY_LANES = 32;
const LAST_RESORT_BIN_PX = 4;

const spans = new Spans();

/** With many lanes each is a sliver, so wider bins do not show, and they keep the work in step with the pixels. */
function maxBinPxFor(laneCount: number): number {
  return Math.min(16, Math.max(2, laneCount / 64));
}

/** A raster in which some bands are done already. */
export interface PaintedBands {
  pixels: Int32Array<ArrayBuffer>;
  isPainted: boolean[];
}

/** Draws the calls of one tile: wide and sparse ones as bars, the rest into the raster. */
export class CallLayer {
  private readonly inks: Int16Array;
  private readonly pxByName: Float64Array;
  private readonly pxPerNs: number;
  private readonly maxBinNs: number;
  private readonly lastResortBinNs: number;
  private readonly barsPerBand: number;
  private readonly bars = {
    band: [] as number[],
    name: [] as number[],
    leftPx: [] as number[],
    rightPx: [] as number[],
  };
  private readonly openBars: OpenBar[] = [];
  private readonly colours: number[];
  private mixing: MixingPainter | undefined;
  private stacking: StackingPainter | undefined;
  private pixels: Int32Array<ArrayBuffer> | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly axis: Axis,
    private readonly request: TileRequest,
    maxBinPx?: number,
  ) {
    const { palette, dimColour, highlighted, hidden, bands } = request;
    // Ink 0 is the dim colour, so that highlighted calls lie below it, on the band's edge.
    this.colours = [dimColour, ...palette];
    this.inks = Int16Array.from(trace.names, ({ shade }) => (highlighted.length > 0 ? 0 : shade + 1));
    for (const name of highlighted) this.inks[name] = (trace.names[name]?.shade ?? 0) + 1;
    for (const name of hidden) this.inks[name] = HIDDEN;
    this.pxByName = new Float64Array(trace.names.length);
    this.pxPerNs = request.widthPx / (request.toNs - request.fromNs);
    const laneCount = bands.reduce((sum, { lanes }) => sum + lanes.length, 0);
    this.maxBinNs = (maxBinPx ?? maxBinPxFor(laneCount)) / this.pxPerNs;
    this.lastResortBinNs = laneCount >= MANY_LANES ? LAST_RESORT_BIN_PX / this.pxPerNs : 0;
    this.barsPerBand = request.maxBars / Math.max(1, bands.filter(mayHaveBars).length);
  }

  draw(painted: PaintedBands | null = null): Pick<Tile, 'raster' | 'bars' | 'openBars' | 'callsInView'> {
    this.pixels = painted?.pixels ?? null;
    for (const [index, band] of this.request.bands.entries()) {
      if (!painted?.isPainted[index]) this.drawBand(band, index);
      for (const lane of band.lanes)
        if (this.trace.lanes[lane]?.openCalls.length > 0) this.addOpenBar(this.trace.lanes[lane], band, index);
    }
    const { band, name, leftPx, rightPx } = this.bars;
    const bars: Bars = {
      count: band.length,
      band: new Int32Array(band),
      name: new Int32Array(name),
      leftPx: new Float32Array(leftPx),
      rightPx: new Float32Array(rightPx),
    };
    const callsInView: NameId[] = [];
    for (const [id, px] of this.pxByName.entries()) if (px > 0) callsInView.push(id);
    callsInView.sort((a, b) => this.pxByName[b] - this.pxByName[a]);
    return {
      raster: this.pixels && new Uint8ClampedArray(this.pixels.buffer),
      bars,
      openBars: this.openBars,
      callsInView,
    };
  }

  private drawBand(band: CallBand, index: number): void {
    const { widthPx, heightPx } = this.request;
    const painter = this.painterFor(band);
    let hasInk = false;
    for (const laneIndex of band.lanes) {
      // While a trace loads, a request can be older than the lanes.
      const lane = this.trace.lanes[laneIndex];
      if (!lane) continue;
      hasInk = this.drawLane(lane, band, index, painter) || hasInk;
    }
    if (!hasInk) return;
    this.pixels ??= new Int32Array(widthPx * heightPx);
    // A band may hang over the top or the bottom; typed arrays ignore writes beyond their ends.
    const isInside = band.topPx >= 0 || painter === this.stacking;
    const topPx = isInside ? Math.round(band.topPx) : 0;
    painter.paint(this.pixels, topPx, Math.max(1, Math.round(band.topPx + band.heightPx) - topPx));
  }

  private painterFor({ heightPx }: CallBand): BandPainter {
    if (heightPx >= STACKED_MIN_PX) {
      this.stacking ??= new StackingPainter(this.request.widthPx, this.colours);
      return this.stacking;
    }
    this.mixing ??= new MixingPainter(this.request.widthPx, this.colours);
    return this.mixing;
  }

  /** Says whether it gave the painter anything. */
  private drawLane(lane: Lane, band: CallBand, bandIndex: number, painter: BandPainter): boolean {
    const { inks, pxByName, request, barsPerBand } = this;
    const { widthPx } = request;
    const map = this.axis.maps[lane.index];
    const pxPerNs = this.pxPerNs * map.scale;
    const leftNs = toLaneNs(map, request.fromNs);
    const overhangNs = OVERHANG_PX / pxPerNs;
    const range = {
      fromNs: leftNs - overhangNs,
      toNs: toLaneNs(map, request.toNs) + overhangNs,
      maxBinNs: this.maxBinNs,
      lastResortBinNs: this.lastResortBinNs,
    };
    const isExact = collectSpans(this.trace, lane, band.depth, range, spans);
    const { fromNs, toNs, name, share, count } = spans;
    let minBarPx = Infinity;
    if (barsPerBand > 0 && mayHaveBars(band)) {
      const isSparse = isExact && count <= Math.min(barsPerBand, widthPx / 4);
      minBarPx = isSparse ? 0 : Math.max(MIN_BAR_PX, widthPx / barsPerBand);
    }
    const weight = 1 / band.lanes.length;
    const { nameIds } = lane;
    let hasInk = false;
    for (let i = 0; i < count; i++) {
      const id = nameIds[name[i]];
      const ink = inks[id];
      const rawLeftPx = (fromNs[i] - leftNs) * pxPerNs;
      const rawRightPx = (toNs[i] - leftNs) * pxPerNs;
      if (ink === HIDDEN || rawRightPx < 0 || rawLeftPx > widthPx) continue;
      const leftPx = Math.max(rawLeftPx, 0);
      const rightPx = Math.min(rawRightPx, widthPx);
      pxByName[id] += (rightPx - leftPx) * share[i] + 1e-9;
      if (rightPx - leftPx >= minBarPx && share[i] >= WHOLE_SHARE) {
        this.addBar(bandIndex, id, rawLeftPx, rawRightPx);
      } else {
        painter.add(leftPx, rightPx, share[i] * weight, ink);
        hasInk = true;
      }
    }
    return hasInk;
  }

  private addBar(band: number, name: NameId, leftPx: number, rightPx: number): void {
    this.bars.band.push(band);
    this.bars.name.push(name);
    this.bars.leftPx.push(Math.max(leftPx, -OVERHANG_PX));
    this.bars.rightPx.push(Math.min(rightPx, this.request.widthPx + OVERHANG_PX));
  }

  private addOpenBar(lane: Lane, { depth }: CallBand, band: number): void {
    const call = depth < 0 ? lane.openCalls.at(-1) : lane.openCalls.find((open) => open.depth === depth);
    if (!call || this.inks[lane.nameIds[call.name]] === HIDDEN) return;
    const name = lane.nameIds[call.name];
    // In a closed row, an open region is the innermost call only after the last call inside it.
    const startNs = depth < 0 && call.row < lane.callCount - 1 ? lane.toNs : call.startNs;
    const leftPx = Math.max(
      -OVERHANG_PX,
      (toAxisNs(this.axis.maps[lane.index], startNs) - this.request.fromNs) * this.pxPerNs,
    );
    if (leftPx > this.request.widthPx) return;
    this.pxByName[name] += 1e-9;
    const previous = this.openBars.at(-1);
    if (previous?.band === band && previous.name === name) previous.leftPx = Math.min(previous.leftPx, leftPx);
    else this.openBars.push({ band, name, leftPx });
  }
}

function mayHaveBars({ lanes, heightPx }: CallBand): boolean {
  return lanes.length === 1 && heightPx >= MIN_BAR_BAND_PX;
}
