import type { HitRequest } from '../protocol/events.ts';
import { ALL_DEPTHS } from '../protocol/tile.ts';
import { type Row, rowIndexAt } from './rows.ts';
import { placeAtY, timeAtX, type Viewport } from './viewport.ts';

const REACH_PX = 5;

export function rowAtY(viewport: Viewport, y: number): Row | undefined {
  const { plot, list } = viewport;
  return y < plot.y || y >= plot.y + plot.height ? undefined : list.rows[rowIndexAt(list, placeAtY(viewport, y))];
}

/** The question for what is under a point of the picture; null where no event can be. */
export function hitRequestAt(viewport: Viewport, x: number, y: number): HitRequest | null {
  const { plot, layout, range, request, frame } = viewport;
  if (x < plot.x - REACH_PX || x > plot.x + plot.width + REACH_PX || !rowAtY(viewport, y)) return null;
  const plotY = y - plot.y;
  const rasterY = plotY * frame.pixelRatio;
  const strip = layout.markerStrips.find((markers) => {
    const reachPx = markers.hasOwnRoom ? markers.height / 2 : 4;
    return Math.abs(plotY - markers.y - markers.height / 2) <= reachPx;
  });
  // The seam under a band belongs to it.
  const band = layout.bands.findLast(({ topPx, heightPx }) => rasterY >= topPx && rasterY < topPx + heightPx + 2);
  if (!band && !strip) return null;
  return {
    clock: request.clock,
    timeNs: timeAtX(viewport, x),
    reachNs: (REACH_PX / plot.width) * (range.toNs - range.fromNs),
    lanes: band?.lanes ?? [],
    depth: band?.depth ?? ALL_DEPTHS,
    markerLanes: strip?.lanes ?? [],
    hidden: request.hidden,
  };
}
