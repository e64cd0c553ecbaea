import type { Box } from './graphics.ts';

const CARD_WIDTH_PX = 310;
const GAP_PX = 8;
const LEAST_HEIGHT_PX = 72;

/** Where the details card stands, in the picture's own pixels. It grows down from `top`, or up from `bottom`. */
export interface CardPlace {
  left: number;
  top?: number;
  bottom?: number;
  maxHeight: number;
}

/** Beside the selected event where there is room, and otherwise above or below it, so that it is never covered. */
export function placeCard(plot: Box, heightPx: number, selected: Box | null): CardPlace {
  const atRight = Math.max(0, plot.x + plot.width - CARD_WIDTH_PX - GAP_PX);
  const top = plot.y + GAP_PX;
  const tall = { top, maxHeight: heightPx - top - GAP_PX };
  if (!selected || selected.x + selected.width < atRight - GAP_PX || selected.x > plot.x + plot.width)
    return { left: atRight, ...tall };
  if (selected.x > plot.x + CARD_WIDTH_PX + 2 * GAP_PX) return { left: plot.x + GAP_PX, ...tall };
  const under = Math.max(top, selected.y + selected.height + GAP_PX);
  const over = Math.min(heightPx, selected.y) - GAP_PX;
  const [belowPx, abovePx] = [heightPx - under - GAP_PX, over - GAP_PX];
  if (Math.max(belowPx, abovePx) < LEAST_HEIGHT_PX) return { left: atRight, ...tall };
  return belowPx >= abovePx
    ? { left: atRight, top: under, maxHeight: belowPx }
    : { left: atRight, bottom: heightPx - over, maxHeight: abovePx };
}
