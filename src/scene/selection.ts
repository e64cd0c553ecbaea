// What the user has picked out: an event, a range under the ruler, and marked ranks.

import { clamp } from '../base/numbers.ts';
import { formatDuration, parseRanks } from '../base/units.ts';
import type { EventInfo } from '../protocol/events.ts';
import { type Box, type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import { markerY } from './markers.ts';
import type { RowList } from './rows.ts';
import { STRONG_FONT } from './text.ts';
import { AXIS_PX, stripOfLane, type Viewport, xOfTime, yOfPlace } from './viewport.ts';

function clampX({ plot }: Viewport, x: number): number {
  return clamp(x, plot.x - 4, plot.x + plot.width + 4);
}

/** Where an event is drawn, grown to a size that can be seen; null when its rank is left out. */
export function boxOfEvent(
  viewport: Viewport,
  event: Pick<EventInfo, 'id' | 'depth' | 'startNs' | 'endNs' | 'neverReturned'>,
): Box | null {
  const strip = stripOfLane(viewport, event.id.lane, event.depth);
  if (!strip) return null;
  const left = clampX(viewport, xOfTime(viewport, event.startNs));
  const right = clampX(viewport, event.neverReturned ? Infinity : xOfTime(viewport, event.endNs));
  const width = Math.max(3, right - left);
  const height = Math.max(3, strip.height);
  return { x: (left + right - width) / 2, y: strip.y + (strip.height - height) / 2, width, height };
}

export function boxOfPoint(viewport: Viewport, event: Omit<EventInfo, 'name' | 'rank' | 'fields'>): Box | null {
  const { layout, info, plot } = viewport;
  const box = boxOfEvent(viewport, event);
  const { lane, series } = event.id;
  const counter = layout.counters.find((subrow) => subrow.lane === lane && subrow.series === series);
  if (box && counter) return { ...box, y: plot.y + counter.y, height: counter.height };
  const strip = layout.markerStrips.find(({ lanes }) => lanes.includes(lane));
  const name = info.lanes[lane]?.series[series ?? -1]?.name;
  if (!box || !strip || event.type !== 'marker') return box;
  return { x: box.x - 5, y: markerY(viewport, strip, name) - 6.5, width: box.width + 10, height: 13 };
}

export function drawSelection(viewport: Viewport, event: EventInfo | null): Graphic[] {
  const box = event && (event.type === 'call' ? boxOfEvent(viewport, event) : boxOfPoint(viewport, event));
  if (!box) return [];
  const { theme } = viewport.frame;
  const lines = [outlineOf(box)];
  return [strokes(lines, theme.background, { strokeWidth: 4 }), strokes(lines, theme.text, { strokeWidth: 2 })];
}

export function drawRuler(viewport: Viewport): Graphic[] {
  const { view, plot, frame } = viewport;
  if (!view.ruler || view.ruler.toNs < viewport.range.fromNs || view.ruler.fromNs > viewport.range.toNs) return [];
  const { theme } = frame;
  const [left, right] = [view.ruler.fromNs, view.ruler.toNs].map(
    (ns) => Math.round(clampX(viewport, xOfTime(viewport, ns))) + 0.5,
  );
  const text = formatDuration(view.ruler.toNs - view.ruler.fromNs);
  const width = frame.measureText(text, STRONG_FONT) + 14;
  const top = plot.y - AXIS_PX + 2;
  const bottom = plot.y + plot.height;
  const x = clamp((left + right) / 2, plot.x + width / 2, plot.x + plot.width - width / 2);
  const graphics: Graphic[] = [
    rect({ x: left, y: top, width: right - left, height: bottom - top }, theme.accent, 0.07),
    strokes(
      [
        [left, top, left, bottom],
        [right, top, right, bottom],
        [left, plot.y - 3.5, right, plot.y - 3.5],
      ],
      theme.accent,
    ),
    rect({ x: x - width / 2, y: top, width, height: 18 }, theme.accent),
    { type: 'text', x, y: top + 9, text, fill: theme.background, align: 'center', ...STRONG_FONT },
  ];
  return [{ type: 'group', clip: [{ x: plot.x, y: top, width: plot.width, height: bottom - top }], graphics }];
}

const markedRuns = new WeakMap<RowList, { ranks: string; runs: [number, number][] }>();

/** The stretches of the list of rows that the ranks take. */
export function runsOfRanks(list: RowList, ranks: string): [number, number][] {
  const known = markedRuns.get(list);
  if (known?.ranks === ranks) return known.runs;
  const isMarked = parseRanks(ranks);
  const runs: [number, number][] = [];
  for (const row of list.rows) {
    if (!isMarked(row.rank)) continue;
    const last = runs.at(-1);
    if (last?.[1] === row.top) last[1] += row.height;
    else runs.push([row.top, row.top + row.height]);
  }
  markedRuns.set(list, { ranks, runs });
  return runs;
}

/** Veils every other row, and puts a bar beside the marked ones. */
export function drawMarkedRanks(viewport: Viewport): Graphic[] {
  const { view, plot, frame, list } = viewport;
  if (view.markedRanks === '') return [];
  const { theme } = frame;
  const graphics: Graphic[] = [];
  const bottom = plot.y + plot.height;
  let veiledFrom = plot.y;
  const veilTo = (y: number): void => {
    if (y > veiledFrom) graphics.push(rect({ ...plot, y: veiledFrom, height: y - veiledFrom }, theme.background, 0.55));
  };
  for (const [from, to] of runsOfRanks(list, view.markedRanks)) {
    const top = Math.max(plot.y, Math.floor(yOfPlace(viewport, from)));
    const end = Math.min(bottom, Math.ceil(yOfPlace(viewport, to)));
    if (end <= veiledFrom || top >= bottom) continue;
    veilTo(top);
    graphics.push(rect({ x: plot.x - 5, y: top, width: 3, height: Math.max(3, end - top) }, theme.accent));
    veiledFrom = end;
  }
  veilTo(bottom);
  return graphics;
}
