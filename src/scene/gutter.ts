// The rank labels, and what lies behind the calls.

import { tickStep } from 'd3';
import { firstWhere } from '../base/search.ts';
import { type Graphic, rect, strokes } from './graphics.ts';
import type { PlacedRow } from './layout.ts';
import { type Row, rowIndexAt } from './rows.ts';
import { fitMiddle, LABEL_FONT, SMALL_FONT } from './text.ts';
import {
  AXIS_PX,
  boxOfStrip,
  LABELLED_ROW_PX,
  LABELLED_SUBROW_PX,
  placeAtY,
  rankLabelsPx,
  TWO_LINE_ROW_PX,
  unusedGutterPx,
  type Viewport,
  yOfPlace,
} from './viewport.ts';

const SPARSE_LABEL_PX = 36;

function rankRightX({ list, layout, marginPx, frame }: Viewport): number {
  return marginPx - unusedGutterPx(frame) + rankLabelsPx(list, layout) - 10;
}

export function drawGutter(viewport: Viewport): Graphic[] {
  const { plot, frame, layout } = viewport;
  const x = rankRightX(viewport);
  const y = plot.y - AXIS_PX + 11;
  const rows = [...layout.placed.values()];
  const unitsPerRow = rows.reduce((least, { row }) => Math.min(least, row.height), rows[0]?.row.height ?? 0);
  const areAllOpened = viewport.list.rows.every(({ process, isOpened }) => isOpened || !process);
  const labels =
    layout.unitPx * (areAllOpened ? unitsPerRow : 1) >= LABELLED_ROW_PX
      ? rows.flatMap((placed) => labelRow(viewport, placed))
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
  const rowPx = layout.unitPx * placed.row.height;
  const font = rowPx < 13 ? { sizePx: 9 } : layout.unitPx < 40 || frame.figure ? LABEL_FONT : { sizePx: 13 };
  const graphics: Graphic[] = [
    { type: 'text', x, y, text: `${placed.row.rank}`, fill: theme.text, align: 'right', ...font },
  ];
  const name = placed.row.process?.label;
  if (name) {
    const isBelow = layout.unitPx >= TWO_LINE_ROW_PX;
    const right = isBelow ? x : x - String(list.rows.at(-1)?.lastRank).length * 7 - 6;
    const text = fitMiddle(name, right - viewport.marginPx - 16, SMALL_FONT, frame.measureText);
    graphics.push({
      type: 'text',
      x: right,
      y: isBelow ? y + 14 : y,
      text,
      fill: theme.quietText,
      align: 'right',
      ...SMALL_FONT,
    });
  }
  const canOpen = list.mostSubrows.counters > placed.subrows.length || placed.row.isOpened;
  if (canOpen && !frame.figure) {
    const chevron = placed.row.isOpened ? [6, y - 1.5, 9, y + 1.5, 12, y - 1.5] : [8, y - 3, 11, y, 8, y + 3];
    graphics.push(strokes([chevron], theme.quietText, { strokeWidth: 1.2, opacity: 0.7 }));
  }
  for (const subrow of placed.subrows) {
    const middle = plot.y + subrow.y + subrow.height / 2;
    if (!subrow.label || subrow.height < LABELLED_SUBROW_PX || middle < plot.y || middle > plot.y + plot.height)
      continue;
    const text = fitMiddle(subrow.label, plot.x - x - 24, SMALL_FONT, frame.measureText);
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
  return rows[firstWhere(rows, ({ lastRank }) => lastRank >= rank)];
}

/** Labels rows at even steps, on ranks that are multiples of a power of two, as node sizes tend to be. */
function labelSomeRows(viewport: Viewport): Graphic[] {
  const { plot, list, layout, frame } = viewport;
  const x = rankRightX(viewport);
  const rowPx = (layout.unitPx * list.height) / list.rows.length;
  const step = 2 ** Math.ceil(Math.log2(Math.max(1, tickStep(0, SPARSE_LABEL_PX / rowPx, 1) * 0.75)));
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
