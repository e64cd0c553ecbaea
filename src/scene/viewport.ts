import type { TraceInfo } from '../protocol/info.ts';
import { FIRST_SAMPLE_DEPTH } from '../protocol/stacks.ts';
import type { TileRequest } from '../protocol/tile.ts';
import { type TimeRange, type ViewSettings, visibleRange } from '../protocol/view.ts';
import type { NameId } from '../protocol/vocabulary.ts';
import type { Box } from './graphics.ts';
import { layOutRows, type RowLayout, type Strip } from './layout.ts';
import { listRows, type Row, type RowList } from './rows.ts';
import { type MeasureText, SMALL_FONT } from './text.ts';
import { packColour, type Theme } from './theme.ts';

/** What a picture is drawn on. */
export interface Frame {
  widthPx: number;
  heightPx: number;
  /** Raster pixels per CSS pixel. */
  pixelRatio: number;
  theme: Theme;
  measureText: MeasureText;
  /** A figure has margins, a title and a legend. Null on screen, where the page supplies them. */
  figure: { title: string; hasStamp: boolean; isFromZero: boolean; legendPx: number } | null;
  /** Leaves out arrows and partners, so that the picture need not wait for the analyses. */
  skipsAnalyses?: boolean;
  /** The least width of the gutter, so that the plots of two runs start at the same x. */
  gutterPx?: number;
}

/** A picture's geometry, and the request for what fills it. */
export interface Viewport {
  info: TraceInfo;
  view: ViewSettings;
  frame: Frame;
  range: TimeRange;
  /** Where the rows are. The axis is above it and the rank labels to its left, from `marginPx` on. */
  plot: Box;
  /** The height that the plot may take. */
  roomPx: number;
  marginPx: number;
  /** The width that its own labels need of the gutter. */
  labelsPx: number;
  list: RowList;
  layout: RowLayout;
  request: TileRequest;
}

export const AXIS_PX = 38;
/** The lowest part of the axis, between its line and the rows. */
export const STEP_BAND_PX = 13;
export const TITLE_PX = 34;
export const LEGEND_PX = 50;
const FIGURE_MARGIN_PX = 16;
const SUBROW_LABELS_PX = 150;
const PROCESS_NAME_PX = 110;
export const LABELLED_ROW_PX = 10;
/** From this height on, a process's name stands under its rank, and not before it. */
export const TWO_LINE_ROW_PX = 40;
export const LABELLED_SUBROW_PX = 9;
const MAX_BARS = 3000;
/** With no more than this, markers are asked for almost one by one, and gathered only where they touch. */
const FEW_MARKER_STRIPS = 32;

/** Calls `compute` again only when an argument has changed. */
function rememberLast<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || args.some((arg, index) => arg !== last?.args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}

function idsOfNames(info: TraceInfo, texts: string[]): NameId[] {
  const wanted = new Set(texts);
  return wanted.size === 0 ? [] : info.names.flatMap((name, id) => (wanted.has(name.text) ? [id] : []));
}

/** As in a journal's column, where every millimetre counts. */
export function isNarrow({ figure, widthPx }: Frame): boolean {
  return figure !== null && widthPx < 900;
}

/** The room for the mark that opens a row, which a narrow figure cannot spare. */
export function unusedGutterPx(frame: Frame): number {
  return isNarrow(frame) ? 12 : 0;
}

/** Under the plot, a line names the missing ranks whose gaps are too thin to hold a label. */
export function footnotePx({ missingRanks }: TraceInfo): number {
  return missingRanks.length > 0 ? 14 : 0;
}

/** The part of the gutter that holds the ranks' numbers, and the names of their processes where rows have room for them. */
export function rankLabelsPx(list: RowList, { unitPx }: RowLayout): number {
  const numberPx = 28 + String(list.rows.at(-1)?.lastRank ?? 0).length * 7;
  const namePx = unitPx < LABELLED_ROW_PX ? 0 : Math.min(PROCESS_NAME_PX, Math.ceil(list.longestName * 6.2));
  return Math.max(48, unitPx < TWO_LINE_ROW_PX && namePx > 0 ? numberPx + namePx + 6 : Math.max(numberPx, 28 + namePx));
}

function gutterWidthPx(list: RowList, layout: RowLayout, measureText: MeasureText): number {
  let labelsPx = 0;
  for (const { subrows } of layout.placed.values())
    for (const { label, height } of subrows)
      if (label && height >= LABELLED_SUBROW_PX)
        labelsPx = Math.max(labelsPx, measureText(label.slice(0, 60), SMALL_FONT) + 16);
  return rankLabelsPx(list, layout) + Math.min(SUBROW_LABELS_PX, Math.ceil(labelsPx));
}

export type ViewportMaker = (info: TraceInfo, view: ViewSettings, frame: Frame) => Viewport;

/** A maker keeps what the last viewport shares with the next, so a zoom in time does no work for each rank. */
export function createViewportMaker(): ViewportMaker {
  const listOf = rememberLast(listRows);
  const layoutOf = rememberLast(layOutRows);
  const gutterOf = rememberLast(gutterWidthPx);
  const hiddenOf = rememberLast(idsOfNames);
  const highlightedOf = rememberLast(idsOfNames);
  const rowsOf = rememberLast((layout: RowLayout) => ({
    bands: layout.bands.filter(({ depth }) => depth < FIRST_SAMPLE_DEPTH),
    markerRows: layout.markerStrips.map(({ lanes }) => ({ lanes })),
    counterRows: layout.counters.map(({ lane, series }) => ({ lane, series })),
  }));
  return (info, view, frame) => {
    const { pixelRatio, figure, theme } = frame;
    const snap = (px: number): number => Math.round(px * pixelRatio) / pixelRatio;
    const marginPx = figure ? (isNarrow(frame) ? 2 : FIGURE_MARGIN_PX) : 0;
    const titlePx = figure?.title || figure?.hasStamp ? (isNarrow(frame) ? 14 : TITLE_PX) : isNarrow(frame) ? -5 : 0;
    const y = snap(marginPx + titlePx + AXIS_PX);
    const roomPx = Math.max(8, frame.heightPx - y - (figure ? figure.legendPx + marginPx + 3 : 6) - footnotePx(info));
    const list = listOf(info, view.ranks, view.rowMode, view.openedRanks);
    const layout = layoutOf(info, list, view.rowMode, view.rowWindow, roomPx, pixelRatio);
    const labelsPx = gutterOf(list, layout, frame.measureText);
    const x = snap(marginPx + Math.max(labelsPx, frame.gutterPx ?? 0) - unusedGutterPx(frame));
    const plot = {
      x,
      y,
      width: snap(Math.max(8, frame.widthPx - x - (figure ? Math.max(6, marginPx) : 14))),
      height: layout.heightPx,
    };
    const range = visibleRange(info, view);
    const request: TileRequest = {
      clock: view.clock,
      fromNs: range.fromNs,
      toNs: range.toNs,
      widthPx: Math.round(plot.width * pixelRatio),
      heightPx: Math.max(1, Math.round(plot.height * pixelRatio)),
      ...rowsOf(layout),
      clusterPx: (layout.markerStrips.length <= FEW_MARKER_STRIPS ? 6 : 28) * pixelRatio,
      palette: theme.shades.map(packColour),
      dimColour: packColour(theme.dim),
      hidden: hiddenOf(info, view.hidden),
      highlighted: highlightedOf(info, view.highlighted),
      maxBars: MAX_BARS,
      ...(!figure && { isForScreen: true }),
    };
    return { info, view, frame, range, plot, roomPx, marginPx, labelsPx, list, layout, request };
  };
}

export function xOfTime({ plot, range }: Viewport, timeNs: number): number {
  return plot.x + ((timeNs - range.fromNs) / (range.toNs - range.fromNs)) * plot.width;
}

export function timeAtX({ plot, range }: Viewport, x: number): number {
  return range.fromNs + ((x - plot.x) / plot.width) * (range.toNs - range.fromNs);
}

/** From a place in the list of rows, and back. */
export function yOfPlace({ plot, layout }: Viewport, place: number): number {
  return plot.y + (place - layout.window.from) * layout.unitPx;
}

export function placeAtY({ plot, layout }: Viewport, y: number): number {
  return layout.window.from + (y - plot.y) / layout.unitPx;
}

export function rowOfLane({ info, list }: Viewport, lane: number): Row | undefined {
  return list.rows[list.rowOfProcess[info.lanes[lane]?.process]];
}

/** Where a lane's calls at a depth are in the picture, even out of sight; null when the rank filter leaves it out. */
export function stripOfLane(viewport: Viewport, lane: number, depth: number): Strip | null {
  const row = rowOfLane(viewport, lane);
  if (!row) return null;
  const placed = viewport.layout.placed.get(row);
  if (!placed) return { y: yOfPlace(viewport, row.top), height: row.height * viewport.layout.unitPx };
  const subrows = placed.subrows.filter(
    (subrow) => subrow.lane === lane && subrow.series === undefined && subrow.depth < FIRST_SAMPLE_DEPTH,
  );
  const { y, height } = subrows[Math.min(Math.max(0, depth), subrows.length - 1)] ?? placed;
  return { y: viewport.plot.y + y, height };
}

/** The box that a strip of the layout takes across the plot. */
export function boxOfStrip({ plot }: Viewport, strip: Strip): Box {
  return { x: plot.x, y: plot.y + strip.y, width: plot.width, height: strip.height };
}
