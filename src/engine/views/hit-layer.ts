import { startsOf } from '../../analysis/tables/rows/events.ts';
import { type BlockHits, depthBit, forEachHit } from '../../analysis/tables/rows/hits.ts';
import { toLaneNs } from '../../model/clock.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, NameId, Trace } from '../../model/trace.ts';
import type { HitMarks, HitMarksRequest } from '../../protocol/hits.ts';
import { ALL_DEPTHS, type CallBand } from '../../protocol/tile.ts';
import type { QueryContext } from '../query-context.ts';
import { hitsOf } from './hits.ts';

/** One short hit among millions of calls must still be seen. */
const LEAST_WIDTH_PX = 2;
const LEAST_BAR_PX = 30;
const NO_NAME = -1;

type Mark = (fromNs: number, toNs: number, name: NameId, mayBeBar: boolean) => void;

/** Markers have no depth, and are marked in a thread's first band. */
function markBlock(trace: Trace, lane: Lane, hits: BlockHits, depth: number, mark: Mark): void {
  const startNs = startsOf(trace, lane, hits.block);
  if (hits.block.series >= 0) {
    forEachHit(hits, (row) => mark(startNs[row], startNs[row], hits.name, false));
    return;
  }
  const block = blockOf(trace, lane, hits.block.index);
  forEachHit(hits, (row) => {
    const call = block.carried + row;
    if (depth !== ALL_DEPTHS && block.depth[call] !== depth) return;
    const endNs = startNs[row] + block.durationNs[call];
    // Bars lie over the raster, so in a flat row one would hide the hits inside it.
    const mayBeBar =
      depth !== ALL_DEPTHS || (startNs[row + 1] ?? hits.block.meta.toNs) >= endNs || lane.depthCount === 1;
    mark(startNs[row], endNs, lane.nameIds[block.name[call]], mayBeBar);
  });
}

function paintBand(
  pixels: Uint8ClampedArray,
  names: Int32Array,
  { topPx, heightPx }: CallBand,
  colourOf: (name: NameId) => number,
): void {
  const line = new Uint8ClampedArray(4 * names.length);
  for (const [x, name] of names.entries()) {
    const colour = name === NO_NAME ? null : colourOf(name);
    if (colour !== null) line.set([colour >> 16, (colour >> 8) & 255, colour & 255, 255], 4 * x);
  }
  const bottom = Math.min(pixels.length / line.length, Math.round(topPx + Math.max(1, heightPx)));
  for (let y = Math.max(0, Math.round(topPx)); y < bottom; y++) pixels.set(line, y * line.length);
}

/** The hits of a filter on a tile's bands, in full colour whatever their share of a pixel. */
export async function hitMarksOf(request: HitMarksRequest, { open, pacer }: QueryContext): Promise<HitMarks> {
  const { trace } = open;
  const { clock, filter, widthPx, heightPx, palette } = request;
  const hits = await hitsOf(open, clock, { text: filter, isFilter: true });
  const raster = new Uint8ClampedArray(4 * widthPx * heightPx);
  const bars: Record<'band' | 'name' | 'leftPx' | 'rightPx', number[]> = {
    band: [],
    name: [],
    leftPx: [],
    rightPx: [],
  };
  const names = new Int32Array(widthPx);
  for (const [index, band] of request.bands.entries()) {
    names.fill(NO_NAME);
    for (const lane of band.lanes.flatMap((at) => trace.lanes[at] ?? [])) {
      const [leftNs, rightNs] = [request.fromNs, request.toNs].map((ns) =>
        toLaneNs(open.axis(clock).maps[lane.index], ns),
      );
      const pxPerNs = widthPx / (rightNs - leftNs);
      const mark: Mark = (fromNs, toNs, name, mayBeBar) => {
        if (toNs < leftNs || fromNs > rightNs) return;
        const [leftPx, rightPx] = [
          Math.max(0, (fromNs - leftNs) * pxPerNs),
          Math.min(widthPx, (toNs - leftNs) * pxPerNs),
        ];
        if (
          mayBeBar &&
          rightPx - leftPx >= LEAST_BAR_PX &&
          band.lanes.length === 1 &&
          bars.band.length < request.maxBars
        ) {
          for (const [key, value] of Object.entries({ band: index, name, leftPx, rightPx }))
            bars[key as 'band'].push(value);
          return;
        }
        const left = Math.min(Math.floor(leftPx), widthPx - LEAST_WIDTH_PX);
        for (let x = left; x < Math.max(rightPx, left + LEAST_WIDTH_PX); x++) names[x] = name;
      };
      // A call in an earlier block can reach into the picture.
      for await (const found of hits.of(lane, pacer, ({ meta }) => meta.fromNs <= rightNs)) {
        if (found.toNs < leftNs || (band.depth !== ALL_DEPTHS && !(found.depths & depthBit(band.depth)))) continue;
        if ((found.toNs - found.fromNs) * pxPerNs <= LEAST_WIDTH_PX) mark(found.fromNs, found.toNs, found.name, false);
        else markBlock(trace, lane, found, band.depth, mark);
      }
    }
    if (names.some((name) => name !== NO_NAME))
      paintBand(raster, names, band, (name) => palette[trace.names[name].shade]);
  }
  const { band, name, leftPx, rightPx } = bars;
  return {
    raster,
    bars: {
      count: band.length,
      band: new Int32Array(band),
      name: new Int32Array(name),
      leftPx: new Float32Array(leftPx),
      rightPx: new Float32Array(rightPx),
    },
  };
}
