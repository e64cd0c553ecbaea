import { format, groups, range } from 'd3';
import { STEP_NAME, type Tile } from '../protocol/tile.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import { glyphAt, markerColour, markerOrderOf } from './glyphs.ts';
import { type Graphic, rect, strokes, type TextGraphic } from './graphics.ts';
import type { MarkerStrip } from './layout.ts';
import type { Viewport } from './viewport.ts';

const LINE_PX = 10;
const TOUCHING_PX = 10;
const LONGEST_RUN_PX = 36;
/** Beyond this many, glyphs shrink and lose their counts, so that the calls still show. */
const CROWD = 1500;
/** A name with no more glyphs than this keeps its size in a crowd. */
const RARE = 50;
const COUNT_FONT = { sizePx: 9 };
const shortCount = format('.2~s');

/** A tall strip gives different names lines of their own, so that markers at one time do not hide each other. */
export function markerY(viewport: Viewport, strip: MarkerStrip, name: NameId): number {
  const order = markerOrderOf(viewport.info);
  const lineCount = strip.hasOwnRoom ? Math.max(1, Math.min(order.size, Math.floor(strip.height / LINE_PX))) : 1;
  if (!strip.hasOwnRoom) return viewport.plot.y + strip.y + strip.height / 2;
  const linePx = Math.min(14, strip.height / lineCount);
  const line = (order.get(name) ?? 0) % lineCount;
  return viewport.plot.y + strip.y + strip.height - (lineCount - line - 0.5) * linePx;
}

function colourOf(viewport: Viewport, name: NameId): string {
  const { highlighted } = viewport.request;
  const { theme } = viewport.frame;
  if (highlighted.length > 0 && !highlighted.includes(name)) return theme.dim;
  return markerColour(theme, markerOrderOf(viewport.info).get(name) ?? 0);
}

export function drawSteps(viewport: Viewport, { clusters }: Tile): Graphic[] {
  const { plot, layout, frame } = viewport;
  const lines: number[][] = [];
  for (let i = 0; i < clusters.count; i++) {
    if (clusters.name[i] !== STEP_NAME) continue;
    const { rows } = layout.markerStrips[clusters.row[i]];
    const x = plot.x + Math.floor(clusters.xPx[i] / frame.pixelRatio) + 0.5;
    // Steps that are too close to draw one by one get a notch, since a line would claim that there is just one.
    const heightPx =
      clusters.size[i] > layout.markerStrips[clusters.row[i]].lanes.length ? Math.min(4, rows.height / 3) : rows.height;
    lines.push([x, plot.y + rows.y, x, plot.y + rows.y + heightPx]);
  }
  return lines.length > 0 ? [strokes(lines, frame.theme.text, { dash: [3, 2], opacity: 0.45 })] : [];
}

export function drawMarkerSpans(viewport: Viewport, { markerSpans: spans }: Tile): Graphic[] {
  const { plot, layout, frame } = viewport;
  return Array.from({ length: spans.count }, (_, i) => {
    const strip = layout.markerStrips[spans.row[i]];
    const height = strip.hasOwnRoom ? 3 : 1.5;
    const x = plot.x + spans.leftPx[i] / frame.pixelRatio;
    const width = (spans.rightPx[i] - spans.leftPx[i]) / frame.pixelRatio;
    return rect(
      { x, y: markerY(viewport, strip, spans.name[i]) - height / 2, width, height },
      colourOf(viewport, spans.name[i]),
      0.35,
    );
  });
}

/** One glyph, for the markers of one name from `x` to `lastX`. */
interface Glyph {
  strip: MarkerStrip;
  name: NameId;
  x: number;
  lastX: number;
  y: number;
  size: number;
}

/** Gathers clusters whose glyphs would touch, into runs that are long enough to hold their count. */
function glyphsOf(viewport: Viewport, { clusters }: Tile): Glyph[] {
  const { row, name, xPx, size } = clusters;
  const order = range(clusters.count).filter((i) => name[i] !== STEP_NAME);
  const glyphs: Glyph[] = [];
  for (const i of order.sort((a, b) => row[a] - row[b] || name[a] - name[b] || xPx[a] - xPx[b])) {
    const strip = viewport.layout.markerStrips[row[i]];
    const x = viewport.plot.x + xPx[i] / viewport.frame.pixelRatio;
    const last = glyphs.at(-1);
    if (last?.strip === strip && last.name === name[i] && x - last.lastX < TOUCHING_PX && x - last.x < LONGEST_RUN_PX) {
      last.lastX = x;
      last.size += size[i];
    } else glyphs.push({ strip, name: name[i], x, lastX: x, y: markerY(viewport, strip, name[i]), size: size[i] });
  }
  return glyphs;
}

export function drawMarkers(viewport: Viewport, tile: Tile): Graphic[] {
  const order = markerOrderOf(viewport.info);
  const glyphs = glyphsOf(viewport, tile);
  const isCrowded = glyphs.length > CROWD;
  // Rare names go on top: a lone marker must not vanish under a common one.
  const byName = groups(glyphs, ({ name }) => name).sort(([, a], [, b]) => b.length - a.length);
  const paths = byName.map(([name, ofName]): Graphic => {
    const isSmall = isCrowded && ofName.length > RARE;
    const lines = ofName.map(({ strip, x, y }) =>
      glyphAt(order.get(name) ?? 0, x, y, strip.hasOwnRoom ? 4 : isSmall ? 2.2 : 3.4),
    );
    const stroke = isSmall ? undefined : viewport.frame.theme.background;
    return { type: 'path', lines, fill: colourOf(viewport, name), stroke, strokeWidth: 1.5 };
  });
  const counts = isCrowded ? [] : groups(glyphs, ({ y }) => y).flatMap(([, onLine]) => drawCounts(viewport, onLine));
  return [...counts, ...paths];
}

/** Writes the count beside each glyph of a line that stands for several markers, where the next glyph leaves room. */
function drawCounts(viewport: Viewport, glyphs: Glyph[]): Graphic[] {
  const { theme, measureText } = viewport.frame;
  glyphs.sort((a, b) => a.x - b.x);
  return glyphs.flatMap(({ x, y, size, name }, i) => {
    if (size < 2) return [];
    const text = `×${size < 1000 ? size : shortCount(size)}`;
    const width = measureText(text, COUNT_FONT) + 2;
    if (x + 8 + width > (glyphs[i + 1]?.x ?? Infinity)) return [];
    const count: TextGraphic = { type: 'text', x: x + 6, y, text, fill: colourOf(viewport, name), ...COUNT_FONT };
    return [rect({ x: x + 5, y: y - 4.5, width, height: 9 }, theme.background, 0.85), count];
  });
}
