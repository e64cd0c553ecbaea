import { CallKind, SHADE_COUNT, SHADES_PER_KIND } from '../../src/model/call-kind.ts';
import type { Tile, TileRequest } from '../../src/protocol/tile.ts';

export const RED = 0xff0000;
export const BLUE = 0x0000ff;

/** 100 by 20 pixels; waiting is red, and all else blue. */
export function tileRequest(more: Partial<TileRequest>): TileRequest {
  const palette = Array.from({ length: SHADE_COUNT }, (_, shade) =>
    Math.floor(shade / SHADES_PER_KIND) === CallKind.waiting ? RED : BLUE,
  );
  const nothing = { bands: [], markerRows: [], counterRows: [], hidden: [], highlighted: [] };
  return {
    clock: 'raw',
    fromNs: 0,
    toNs: 1,
    widthPx: 100,
    heightPx: 20,
    clusterPx: 10,
    palette,
    dimColour: 0,
    maxBars: 1000,
    ...nothing,
    ...more,
  };
}

export function pixelAt({ raster }: Tile, { widthPx }: TileRequest, x: number, y: number) {
  const [red, green, blue, alpha] = raster?.subarray(4 * (y * widthPx + x)) ?? [0, 0, 0, 0];
  return { rgb: (red << 16) | (green << 8) | blue, alpha };
}
