import { formatCount } from '../base/units.ts';
import { ArrowKind, type ArrowRequest, type Arrows } from '../protocol/analysis.ts';
import { type Box, type Graphic, rect, strokes } from './graphics.ts';
import type { RowLayout } from './layout.ts';
import { SMALL_FONT } from './text.ts';
import { stripOfLane, type Viewport } from './viewport.ts';

const MAX_ARROWS = 600;
const HEAD_PX = 6;
const LEAST_OPACITY = 0.09;
/** How crowded arrows are is judged over the columns of this width that have any. */
const COLUMN_PX = 100;

const laneYs = new WeakMap<RowLayout, Float32Array>();

/** Arrows end in the middle of a lane, however many subrows it has. */
function laneYsOf(viewport: Viewport): Float32Array {
  let ys = laneYs.get(viewport.layout);
  if (!ys) {
    ys = Float32Array.from(viewport.info.lanes, (_, lane) => {
      const [first, last] = [0, Infinity].map((depth) => stripOfLane(viewport, lane, depth));
      return first && last ? (first.y + last.y + last.height) / 2 - viewport.plot.y : Number.NaN;
    });
    laneYs.set(viewport.layout, ys);
  }
  return ys;
}

export function arrowRequest(viewport: Viewport): ArrowRequest {
  const { range, plot, view } = viewport;
  return {
    clock: view.clock,
    ...range,
    widthPx: plot.width,
    heightPx: plot.height,
    laneYPx: laneYsOf(viewport),
    maxArrows: MAX_ARROWS,
  };
}

/** The part of a line that lies across the plot's width. Far out of sight, coordinates are too large to draw exactly. */
function clipAcross(plot: Box, [x1, y1, x2, y2]: number[]): number[] {
  const end = (x: number, y: number): number[] => {
    const inside = Math.max(plot.x - 20, Math.min(plot.x + plot.width + 20, x));
    return inside === x || x1 === x2 ? [inside, y] : [inside, y1 + ((inside - x1) / (x2 - x1)) * (y2 - y1)];
  };
  return [...end(x1, y1), ...end(x2, y2)];
}

export interface ArrowStyle {
  colour: string;
  strokeWidth: number;
  opacity: number;
  dash?: number[];
}

/** Each line is x, y of its tail and x, y of its head. */
export function drawArrowLines(plot: Box, lines: number[][], { colour, ...style }: ArrowStyle): Graphic[] {
  if (lines.length === 0) return [];
  const shafts = lines.map((line) => clipAcross(plot, line));
  const heads = shafts.flatMap(([x1, y1, x2, y2]) => {
    const lengthPx = Math.hypot(x2 - x1, y2 - y1);
    if (lengthPx < 8) return [];
    const sizePx = Math.min(HEAD_PX + style.strokeWidth, lengthPx * 0.4);
    const [dx, dy] = [((x2 - x1) / lengthPx) * sizePx, ((y2 - y1) / lengthPx) * sizePx];
    return [[x2, y2, x2 - dx - dy * 0.36, y2 - dy + dx * 0.36, x2 - dx + dy * 0.36, y2 - dy - dx * 0.36]];
  });
  return [strokes(shafts, colour, style), { type: 'path', lines: heads, fill: colour, opacity: style.opacity }];
}

function drawBundleNote({ plot, frame }: Viewport, { total }: Arrows): Graphic[] {
  const text = `about ${formatCount(Number(total.toPrecision(2)))} messages; arrows are bundled`;
  const width = frame.measureText(text, SMALL_FONT) + 10;
  const box = { x: plot.x, y: plot.y + plot.height - 15, width, height: 15 };
  return [
    rect(box, frame.theme.background, 0.9),
    { type: 'text', x: box.x + 6, y: box.y + 8, text, fill: frame.theme.quietText, ...SMALL_FONT },
  ];
}

/** The more arrows there are, the fainter, so that the calls under them can still be read. */
export function drawArrows(viewport: Viewport, arrows: Arrows | null): Graphic[] {
  if (!arrows || arrows.count === 0) return [];
  const { plot, frame } = viewport;
  const { count, fromXPx, fromYPx, toXPx, toYPx, size, kind } = arrows;
  const meanSize = arrows.total / count;
  const groups = { light: [] as number[][], heavy: [] as number[][], flows: [] as number[][] };
  let inkPx = 0;
  const usedColumns = new Set<number>();
  for (let i = 0; i < count; i++) {
    // Between ranks that share a row of pixels, an arrow would only be a speck.
    if (viewport.layout.unitPx < 2 && Math.abs(toYPx[i] - fromYPx[i]) < 2) continue;
    const group = kind[i] === ArrowKind.flow ? 'flows' : arrows.isBundled && size[i] > meanSize * 2 ? 'heavy' : 'light';
    groups[group].push([plot.x + fromXPx[i], plot.y + fromYPx[i], plot.x + toXPx[i], plot.y + toYPx[i]]);
    usedColumns.add(Math.floor(toXPx[i] / COLUMN_PX));
    inkPx += Math.min(plot.width, Math.hypot(toXPx[i] - fromXPx[i], toYPx[i] - fromYPx[i]));
  }
  const cover = inkPx / (Math.min(plot.width, usedColumns.size * COLUMN_PX) * plot.height);
  // Where each arrow stands for very many, its own time means little, and it only hints at who talks to whom.
  const mostOpacity = arrows.isBundled ? Math.min(0.4, 2 / meanSize) : 0.7;
  const opacity = Math.max(LEAST_OPACITY, Math.min(mostOpacity, 0.016 / (cover || 1)));
  const style = { colour: frame.theme.text, strokeWidth: 1, opacity };
  return [
    ...drawArrowLines(plot, groups.light, style),
    ...drawArrowLines(plot, groups.heavy, { ...style, strokeWidth: 2 }),
    ...drawArrowLines(plot, groups.flows, { ...style, dash: [3, 2] }),
    ...(arrows.isBundled ? drawBundleNote(viewport, arrows) : []),
  ];
}
