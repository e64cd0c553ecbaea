import { ALL_DEPTHS, type Tile, type TileRequest } from '../protocol/tile.ts';
import { axisRange } from '../protocol/view.ts';
import { type Graphic, rect } from './graphics.ts';
import type { Viewport } from './viewport.ts';

/** The whole run in one band: each column shows how all shown ranks share that moment between calls. */
export function overviewRequest({ info, view, list, request, frame }: Viewport, heightPx: number): TileRequest {
  const lanes = list.rows.flatMap(({ process }) => (process?.laneCount ? [process.firstLane] : []));
  const rasterHeightPx = Math.round(heightPx * frame.pixelRatio);
  return {
    ...request,
    ...axisRange(info, view),
    heightPx: rasterHeightPx,
    bands: lanes.length > 0 ? [{ lanes, depth: ALL_DEPTHS, topPx: 0, heightPx: rasterHeightPx }] : [],
    markerRows: [],
    counterRows: [],
    maxBars: 0,
  };
}

export function drawOverview({ frame }: Viewport, { widthPx, heightPx }: TileRequest, { raster }: Tile): Graphic[] {
  const box = { x: 0, y: 0, width: widthPx / frame.pixelRatio, height: heightPx / frame.pixelRatio };
  const subrow = rect(box, frame.theme.track);
  return raster ? [subrow, { type: 'image', ...box, raster: { pixels: raster, widthPx, heightPx } }] : [subrow];
}
