import type { HitMarks } from '../protocol/hits.ts';
import type { Tile } from '../protocol/tile.ts';
import { drawCalls } from './calls.ts';
import { type Graphic, rect } from './graphics.ts';
import type { Viewport } from './viewport.ts';

const VEIL_OPACITY = 0.82;

/** Fades the calls that are drawn, and draws the filter's hits over them. */
export function drawHits(viewport: Viewport, tile: Tile, hits: HitMarks | null): Graphic[] {
  if (!hits) return [];
  const undimmed = { ...viewport, request: { ...viewport.request, highlighted: [] } };
  return [
    rect(viewport.plot, viewport.frame.theme.background, VEIL_OPACITY),
    ...drawCalls(undimmed, { ...tile, ...hits, openBars: [] }),
  ];
}
