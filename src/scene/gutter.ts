// The rank labels, and what lies behind the calls.
import { tickStep } from 'd3';
import { formatCount } from '../base/units.ts';
import { type Graphic, outlineOf, rect, strokes } from './graphics.ts';
import type { PlacedRow } from './layout.ts';
import { type Row, rowIndexAt } from './rows.ts';
import { fitText, LABEL_FONT, SMALL_FONT, STRONG_FONT } from './text.ts';
import {
  AXIS_PX,
  boxOfStrip,
  LABELLED_SUBROW_PX,
  placeAtY,
  rankLabelsPx,
  type Viewport,
  yOfPlace,
} from './viewport.ts';

const LABELLED_ROW_PX = 10;
const SPARSE_LABEL_PX = 36;

function rankRightX({ list, marginPx }: Viewport): number {
  return marginPx + rankLabelsPx(list) - 10;
}

export function drawGutter(viewport: Viewport): Graphic[] {
  const { plot, frame, layout } = viewport;
  const x = rankRightX(viewport);
  const y = plot.y - AXIS_PX + 11;
  const labels =
    layout.unitPx >= LABELLED_ROW_PX
      ? [...layout.placed.values()].flatMap((placed) => labelRow(viewport, placed))
      : labelSomeRows(viewport);
  return [
    { type: 'text', x, y, text: 'Rank', fill: frame.theme.quietText, align: 'right', ...LABEL_FONT },
    { type: 'group', clip: [{ x: 0, y: plot.y - 6, width: plot.x, height: plot.height + 12 }], graphics: labels },
  ];
}

function labelRow(viewport: Viewport, placed: PlacedRow): Graphic[] {
  const { plot, frame, layout, list } = viewport;
  const { theme } = frame;
  const x = rankRightX(viewport);
  const top = Math.max(0, placed.y);
  const bottom = Math.min(plot.height, placed.y + placed.height);
  if (bottom - top < 5) return [];
  const y = plot.y + (top + bottom) / 2;
  const font = layout.unitPx < 13 ? { sizePx: 9 } : layout.unitPx < 40 ? LABEL_FONT : { sizePx: 13 };
  const graphics: Graphic[] = [
    { type: 'text', x, y, text: `${placed.row.rank}`, fill: theme.text, align: 'right', ...font },
  ];
  const canOpen = list.mostSubrows.counters > placed.subrows.length || placed.row.isOpened;
  if (canOpen && !frame.figure) {
    const chevron = placed.row.isOpened ? [6, y - 1.5, 9, y + 1.5, 12, y - 1.5] : [8, y - 3, 11, y, 8, y + 3];
    graphics.push(strokes([chevron], theme.quietText, { strokeWidth: 1.2, opacity: 0.7 }));
  }
  for (const subrow of placed.subrows) {
    const middle = plot.y + subrow.y + subrow.height / 2;
    if (!subrow.label || subrow.height < LABELLED_SUBROW_PX || middle < plot.y || middle > plot.y + plot.height)
      continue;
    const text = fitText(subrow.label, plot.x - x - 24, SMALL_FONT, frame.measureText);
    graphics.push({
      type: 'text',
      x: plot.x - 8,
      y: middle,
      text,
      fill: theme.quietText,
      align: 'right',
      ...SMALL_FONT,
    });
  }
  return graphics;
}

/** The first row that holds this rank or a higher one. */
function rowFromRank(rows: Row[], rank: number): Row | undefined {
  let low = 0;
  for (let high = rows.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (rows[middle].lastRank < rank) low = middle + 1;
    else high = middle;
  }
  return rows[low];
}

/** Labels rows at even steps, on ranks that are multiples of a power of two, as node sizes tend to be. */
function labelSomeRows(viewport: Viewport): Graphic[] {
  const { plot, list, layout, frame } = viewport;
  const x = rankRightX(viewport);
  const step = 2 ** Math.ceil(Math.log2(tickStep(0, SPARSE_LABEL_PX / layout.unitPx, 1) * 0.75));
  const graphics: Graphic[] = [];
  const lines: number[][] = [];
  let row: Row | undefined = list.rows[rowIndexAt(list, layout.window.from)];
  if (row) row = rowFromRank(list.rows, Math.ceil(row.rank / step) * step);
  while (row && row.top < layout.window.to) {
    const y = Math.floor(yOfPlace(viewport, row.top + row.height / 2)) + 0.5;
    if (y >= plot.y && row.process) {
      graphics.push({ type: 'text', x, y, text: `${row.rank}`, fill: frame.theme.text, align: 'right', ...LABEL_FONT });
      lines.push([x + 4, y, x + 8, y]);
    }
    const clear: Row = list.rows[rowIndexAt(list, placeAtY(viewport, y + 14))];
    row = rowFromRank(list.rows, Math.ceil(Math.max(clear.rank, row.lastRank + 1) / step) * step);
    if (row && yOfPlace(viewport, row.top + row.height / 2) < y + 12) break;
  }
  return [...graphics, strokes(lines, frame.theme.quietText, { opacity: 0.55 })];
}

/** Time outside any call. */
export function drawSubrows(viewport: Viewport): Graphic[] {
  const { layout, frame, plot } = viewport;
  if (layout.unitPx < 4) return [rect(plot, frame.theme.track)];
  return [...layout.placed.values()].map((placed) => rect(boxOfStrip(viewport, placed), frame.theme.track));
}

export function drawGaps(viewport: Viewport): Graphic[] {
  const { plot, layout, frame } = viewport;
  const { theme } = frame;
  const graphics: Graphic[] = [];
  let freeY = -Infinity;
  let lastY = -Infinity;
  for (const gap of layout.gaps) {
    if (gap.y === lastY) continue;
    lastY = gap.y;
    const { rank, lastRank } = gap.row;
    const box = boxOfStrip(viewport, { y: gap.y, height: Math.max(1, gap.height) });
    graphics.push(box.height < 3 ? rect(box, theme.quietText, 0.6) : rect(box, theme.background));
    const inset = { x: box.x + 0.5, y: box.y + 3.5, width: box.width - 1, height: box.height - 7 };
    if (box.height >= 18)
      graphics.push(strokes([outlineOf(inset).slice(0, 10)], theme.quietText, { dash: [3, 4], opacity: 0.6 }));
    const y = Math.max(plot.y + 7, Math.min(plot.y + plot.height - 7, box.y + box.height / 2));
    if (y < freeY) continue;
    freeY = y + 15;
    const text =
      rank === lastRank
        ? `rank ${rank} is missing`
        : `ranks ${rank}-${lastRank} are missing (${formatCount(lastRank - rank + 1)})`;
    const font = box.height >= 18 ? LABEL_FONT : STRONG_FONT;
    const label = { x: plot.x + 6, y: y - 7, width: frame.measureText(text, font) + 12, height: 14 };
    if (box.height < 18) graphics.push(rect(label, theme.background));
    graphics.push({ type: 'text', x: plot.x + 12, y, text, fill: theme.quietText, ...font });
  }
  return graphics;
}
