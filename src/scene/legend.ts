// A figure's legend.

import { STEP_NAME, type Tile } from '../protocol/tile.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import { CallKind } from '../protocol/vocabulary.ts';
import { glyphAt, markerColour, markerOrderOf } from './glyphs.ts';
import { type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import { fitText, LABEL_FONT } from './text.ts';
import type { Viewport } from './viewport.ts';
import { footnotePx, isNarrow } from './viewport.ts';

const KEY_PX = 15;
const ROOM_FOR_REST_PX = 56;

/** A narrow figure has to be thrifty. */
function spacingOf({ frame }: Viewport): { abovePx: number; linePx: number; spacePx: number } {
  return isNarrow(frame) ? { abovePx: 5, linePx: 14, spacePx: 9 } : { abovePx: 12, linePx: 19, spacePx: 16 };
}

interface Entry {
  text: string;
  key(x: number, y: number): Graphic[];
}

function entriesOf({ info, frame: { theme }, request }: Viewport, tile: Tile): Entry[] {
  const isLit = (name: NameId): boolean =>
    name in info.names && (request.highlighted.length === 0 || request.highlighted.includes(name));
  const swatch = (text: string, fill: string): Entry => ({
    text,
    key: (x, y) => [rect({ x, y: y - 5.5, width: 11, height: 11 }, fill)],
  });
  const calls = tile.callsInView
    .filter(isLit)
    .map((id) => swatch(info.names[id].text, theme.shades[info.names[id].shade]));
  const markers = tile.markersInView.filter(isLit).map((id): Entry => {
    const order = markerOrderOf(info).get(id) ?? 0;
    const fill = markerColour(theme, order);
    return {
      text: info.names[id].text,
      key: (x, y) => [{ type: 'path', lines: [glyphAt(order, x + 5.5, y, 4.5)], fill }],
    };
  });
  const signs: Entry[] = [];
  if (tile.clusters.name.subarray(0, tile.clusters.count).includes(STEP_NAME))
    signs.push({
      text: 'step',
      key: (x, y) => [strokes([[x + 5.5, y - 6, x + 5.5, y + 7]], theme.text, { dash: [3, 2] })],
    });
  if (tile.openBars.length > 0) {
    const key = (x: number, y: number): Graphic[] => [
      strokes(
        [
          [x, y + 1, x + 6, y - 5],
          [x + 1, y + 5, x + 11, y - 5],
          [x + 6, y + 5, x + 11, y],
        ],
        theme.quietText,
        { strokeWidth: 1.5 },
      ),
    ];
    signs.push({ text: 'never returned', key });
  }
  if (request.highlighted.length > 0) signs.push(swatch('other calls', theme.dim));
  // When not all fit, the calls with the least time are the ones to go.
  const outline = (x: number, y: number): number[] => outlineOf({ x: x + 0.5, y: y - 5, width: 10, height: 10 });
  // Where the program's own regions are drawn, they are its computation, and the rest is merely not covered.
  const hasRegions = tile.callsInView.some((id) =>
    [CallKind.region, CallKind.gpuCompute].some((kind) => kind === info.names[id]?.kind),
  );
  const computation: Entry = {
    text: hasRegions ? 'other computation' : 'computation',
    key: (x, y) => [...swatch('', theme.track).key(x, y), strokes([outline(x, y)], theme.quietText, { opacity: 0.5 })],
  };
  return [computation, ...calls.slice(0, 8), ...markers.slice(0, 8), ...signs, ...calls.slice(8), ...markers.slice(8)];
}

interface PlacedEntry extends Entry {
  x: number;
  line: number;
}

/** Fills lines from the left. What does not fit in so many is only counted. */
function placeEntries(viewport: Viewport, tile: Tile, lineCount: number): PlacedEntry[] {
  const { plot, frame, marginPx } = viewport;
  const entries = entriesOf(viewport, tile);
  const [left, right] = [isNarrow(frame) ? marginPx : plot.x, plot.x + plot.width];
  const placed: PlacedEntry[] = [];
  let [x, line] = [left, 0];
  for (const [index, { text: whole, key }] of entries.entries()) {
    const text = fitText(whole, Math.min(240, (right - left) / 2), LABEL_FONT, frame.measureText);
    const widthPx = KEY_PX + frame.measureText(text, LABEL_FONT);
    if (x + widthPx > right && line < lineCount - 1) [x, line] = [left, line + 1];
    const needsRoomForRest = line === lineCount - 1 && index < entries.length - 1;
    if (x + widthPx + (needsRoomForRest ? ROOM_FOR_REST_PX : 0) > right)
      return [...placed, { text: `+${entries.length - index} more`, key: () => [], x: x - KEY_PX, line }];
    placed.push({ text, key, x, line });
    x += widthPx + spacingOf(viewport).spacePx;
  }
  return placed;
}

/** Two lines in a wide figure, and up to a quarter of the height of a narrow one. */
export function legendHeightPx(viewport: Viewport, tile: Tile): number {
  const { frame } = viewport;
  const { abovePx, linePx } = spacingOf(viewport);
  const mostLines = isNarrow(frame) ? Math.max(1, Math.floor(frame.heightPx / 4 / linePx)) : 2;
  return abovePx + linePx * (1 + (placeEntries(viewport, tile, mostLines).at(-1)?.line ?? 0));
}

export function drawLegend(viewport: Viewport, tile: Tile): Graphic[] {
  const { info, plot, frame } = viewport;
  const { abovePx, linePx } = spacingOf(viewport);
  const lineCount = Math.round(((frame.figure?.legendPx ?? 0) - abovePx) / linePx);
  if (lineCount < 1) return [];
  return placeEntries(viewport, tile, lineCount).flatMap(({ text, key, x, line }): Graphic[] => {
    const y = plot.y + plot.height + footnotePx(info) + abovePx + (line + 0.5) * linePx;
    return [...key(x, y), { type: 'text', x: x + KEY_PX, y, text, fill: frame.theme.text, ...LABEL_FONT }];
  });
}
