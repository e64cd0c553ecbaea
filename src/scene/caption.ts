// A figure's title and legend.

import { describeTrace } from '../protocol/info.ts';
import type { LineUpReply } from '../protocol/line-up.ts';
import { commonClock } from '../protocol/line-up.ts';
import { STEP_NAME, type Tile } from '../protocol/tile.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import { glyphAt, markerColour, markerOrderOf } from './glyphs.ts';
import { type Graphic, rect, strokes } from './graphics.ts';
import { fitText, LABEL_FONT } from './text.ts';
import type { Viewport } from './viewport.ts';

const TITLE_FONT = { sizePx: 15, isBold: true };
const LINE_PX = 19;
const LINE_COUNT = 2;
const KEY_PX = 16;
const SPACE_PX = 16;

export function drawTitle({ info, view, frame, plot, marginPx }: Viewport, lineUp: LineUpReply | null): Graphic[] {
  const { theme, measureText, figure } = frame;
  const y = marginPx + 10;
  const right = plot.x + plot.width;
  const facts =
    describeTrace(info, info.durationNs[commonClock(view.clock)]) +
    (view.clock === 'raw' ? ' · raw clocks' : lineUp ? ` · lined up on ${lineUp.description}` : '');
  const source =
    figure?.title === info.title ? '' : `${fitText(info.title, plot.width / 4, LABEL_FONT, measureText)} · `;
  const note = fitText(source + facts, plot.width / 2, LABEL_FONT, measureText);
  const x = marginPx + 12;
  const text = fitText(figure?.title ?? '', right - x - measureText(note, LABEL_FONT) - 24, TITLE_FONT, measureText);
  return [
    { type: 'text', x, y, text, fill: theme.text, ...TITLE_FONT },
    { type: 'text', x: right, y, text: note, fill: theme.quietText, align: 'right', ...LABEL_FONT },
  ];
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
  return [...calls.slice(0, 8), ...markers.slice(0, 8), ...signs, ...calls.slice(8), ...markers.slice(8)];
}

export function drawLegend(viewport: Viewport, tile: Tile): Graphic[] {
  const { plot, frame } = viewport;
  const { theme, measureText } = frame;
  const entries = entriesOf(viewport, tile);
  const right = plot.x + plot.width;
  const graphics: Graphic[] = [];
  let x = plot.x;
  let line = 0;
  for (const [index, entry] of entries.entries()) {
    const text = fitText(entry.text, Math.min(240, plot.width / 2), LABEL_FONT, measureText);
    const widthPx = KEY_PX + measureText(text, LABEL_FONT);
    if (x + widthPx > right && line < LINE_COUNT - 1) [x, line] = [plot.x, line + 1];
    const y = plot.y + plot.height + 22 + line * LINE_PX;
    const roomForRestPx = line === LINE_COUNT - 1 && index < entries.length - 1 ? 80 : 0;
    if (x + widthPx + roomForRestPx > right) {
      graphics.push({
        type: 'text',
        x,
        y,
        text: `+${entries.length - index} more`,
        fill: theme.quietText,
        ...LABEL_FONT,
      });
      break;
    }
    graphics.push(...entry.key(x, y), { type: 'text', x: x + KEY_PX, y, text, fill: theme.text, ...LABEL_FONT });
    x += widthPx + SPACE_PX;
  }
  return graphics;
}
