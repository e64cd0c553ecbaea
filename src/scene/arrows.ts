import { least } from 'd3';
import { entryOf } from '../base/maps.ts';
import { clamp } from '../base/numbers.ts';
import type { Arrow, ArrowRequest, Arrows } from '../protocol/analysis.ts';
import { type Box, type Graphic, strokes } from './graphics.ts';
import type { RowLayout } from './layout.ts';
import { stripOfLane, type Viewport } from './viewport.ts';

const MAX_ARROWS = 600;
const HEAD_PX = 6;
const REACH_PX = 3;
/** This many can be told apart wherever they lie. */
const FEW_ARROWS = 48;
const LEAST_ROW_PX = 4;
const MOST_COVER = 0.05;
/** How crowded arrows are is judged over the columns of this width that have any. */
const COLUMN_PX = 100;

const laneYs = new WeakMap<RowLayout, Float32Array>();

/** Arrows end in the middle of a lane, however many subrows it has. */
function laneYsOf(viewport: Viewport): Float32Array {
  return entryOf(laneYs, viewport.layout, () =>
    Float32Array.from(viewport.info.lanes, (_, lane) => {
      const [first, last] = [0, Infinity].map((depth) => stripOfLane(viewport, lane, depth));
      return first && last ? (first.y + last.y + last.height) / 2 - viewport.plot.y : Number.NaN;
    }),
  );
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
    const inside = clamp(x, plot.x - 20, plot.x + plot.width + 20);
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

function lineOf({ plot }: Viewport, { fromXPx, fromYPx, toXPx, toYPx }: Arrow): number[] {
  return [plot.x + fromXPx, plot.y + fromYPx, plot.x + toXPx, plot.y + toYPx];
}

/** The share of the picture that the arrows would ink, where there are any. */
function coverOf({ plot }: Viewport, arrows: Arrow[]): number {
  const columns = new Set<number>();
  let inkPx = 0;
  for (const { fromXPx, fromYPx, toXPx, toYPx } of arrows) {
    const [left, right] = [fromXPx, toXPx].sort((a, b) => a - b).map((x) => clamp(x, 0, plot.width));
    for (let column = Math.floor(left / COLUMN_PX); column <= right / COLUMN_PX; column++) columns.add(column);
    inkPx += Math.hypot(right - left, Math.min(plot.height, Math.abs(toYPx - fromYPx)));
  }
  return inkPx / (Math.min(plot.width, Math.max(1, columns.size) * COLUMN_PX) * plot.height);
}

/** The arrows that are drawn: all in view if they can be told apart, and otherwise null. */
export function legibleArrows(viewport: Viewport, { arrows, areTooMany }: Arrows): Arrow[] | null {
  if (areTooMany) return null;
  if (arrows.length <= FEW_ARROWS) return arrows;
  return viewport.layout.unitPx >= LEAST_ROW_PX && coverOf(viewport, arrows) <= MOST_COVER ? arrows : null;
}

/** The more arrows there are, the fainter, so that the calls under them can still be read. */
export function drawArrows(viewport: Viewport, reply: Arrows | null): Graphic[] {
  const arrows = reply && legibleArrows(viewport, reply);
  if (!arrows) return [];
  const opacity = clamp(0.016 / coverOf(viewport, arrows), 0.35, 0.75);
  const style = { colour: viewport.frame.theme.text, strokeWidth: 1, opacity };
  const linesOf = (areFlows: boolean): number[][] =>
    arrows.filter(({ isFlow }) => isFlow === areFlows).map((arrow) => lineOf(viewport, arrow));
  return [
    ...drawArrowLines(viewport.plot, linesOf(false), style),
    ...drawArrowLines(viewport.plot, linesOf(true), { ...style, dash: [3, 2] }),
  ];
}

/** The drawn arrow that passes nearest to a point of the picture, if any is within reach. */
export function arrowAt(viewport: Viewport, reply: Arrows, x: number, y: number): Arrow | undefined {
  const distanceOf = (arrow: Arrow): number => {
    const [x1, y1, x2, y2] = lineOf(viewport, arrow);
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(x1 + along * dx - x, y1 + along * dy - y);
  };
  const nearest = least(legibleArrows(viewport, reply) ?? [], distanceOf);
  return nearest && distanceOf(nearest) <= REACH_PX ? nearest : undefined;
}
