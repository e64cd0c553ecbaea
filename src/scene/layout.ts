// Places rows and their subrows down the plot. It does not depend on time, so a zoom in time reuses it.
import { cumsum } from 'd3';
import type { TraceInfo } from '../protocol/info.ts';
import { ALL_DEPTHS, type CallBand, type CounterRow, type MarkerRow } from '../protocol/tile.ts';
import type { RowMode, RowWindow } from '../protocol/view.ts';
import { DETAILS, type Detail, lanesOf, type Row, type RowList, rowIndexAt, type Subrow, subrowsOf } from './rows.ts';

/** In CSS pixels from the top of the plot. */
export interface Strip {
  y: number;
  height: number;
}

export interface PlacedSubrow extends Strip, Subrow {}

/** A row that is tall enough to be told from its neighbours. */
export interface PlacedRow extends Strip {
  row: Row;
  subrows: PlacedSubrow[];
}

export interface MarkerStrip extends Strip, MarkerRow {
  /** The rows that it stands for. It lies over their calls unless it has room of its own. */
  rows: Strip;
  hasOwnRoom: boolean;
}

export interface RowLayout {
  window: RowWindow;
  /** The height of one unit of the window, and the most that it may be. */
  unitPx: number;
  tallestUnitPx: number;
  /** Less than the plot's height when there are few rows. */
  heightPx: number;
  placed: Map<Row, PlacedRow>;
  gaps: (Strip & { row: Row })[];
  /** In the raster's pixels. */
  bands: CallBand[];
  markerStrips: MarkerStrip[];
  counters: (PlacedSubrow & CounterRow)[];
}

export const READABLE_SUBROW_PX = 15;
const THIN_ROW_PX = 4;
const TALLEST_ROW_PX = 150;
const ROOMY_SUBROW_PX = 30;
const ROW_WITH_MARKER_STRIP_PX = 26;
const SHARED_MARKER_STRIP_PX = 10;

export function clampWindow(window: RowWindow | null, list: RowList, leastHeight: number): RowWindow {
  if (!window) return { from: 0, to: list.height };
  const height = Math.min(list.height, Math.max(leastHeight, window.to - window.from));
  const from = Math.max(0, Math.min(window.from, list.height - height));
  return { from, to: from + height };
}

export function layOutRows(
  info: TraceInfo,
  list: RowList,
  mode: RowMode,
  wanted: RowWindow | null,
  roomPx: number,
  pixelRatio: number,
): RowLayout {
  const tallestUnitPx = Math.max(
    TALLEST_ROW_PX,
    roomPx / 4,
    mode === 'auto' ? list.mostSubrows.depths * ROOMY_SUBROW_PX : 0,
  );
  const window = clampWindow(wanted, list, roomPx / tallestUnitPx);
  const unitPx = Math.min(tallestUnitPx, roomPx / Math.max(1e-9, window.to - window.from));
  const snap = (px: number): number => Math.round(px * pixelRatio) / pixelRatio;
  const layout: RowLayout = {
    window,
    unitPx,
    tallestUnitPx,
    heightPx: snap((window.to - window.from) * unitPx),
    placed: new Map(),
    gaps: [],
    bands: [],
    markerStrips: [],
    counters: [],
  };
  const placer = new RowPlacer(info, list, layout, pixelRatio, detailThatFits(list, mode, unitPx));
  for (let index = rowIndexAt(list, window.from); list.rows[index]?.top < window.to; index++) {
    const row = list.rows[index];
    const y = snap((row.top - window.from) * unitPx);
    placer.place(row, { y, height: snap((row.top + row.height - window.from) * unitPx) - y });
  }
  placer.finishThinRows();
  return layout;
}

function gapBetweenRowsPx(unitPx: number): number {
  return unitPx < 14 ? 1 : Math.round(Math.min(28, unitPx * 0.14));
}

function markerStripPx(list: RowList, rowPx: number): number {
  if (list.markerNameCount === 0 || rowPx < ROW_WITH_MARKER_STRIP_PX) return 0;
  return rowPx < 48 ? 10 : 2 + 11 * Math.min(list.markerNameCount, 4, Math.max(1, Math.floor(rowPx / 45)));
}

/** Counters never take room from the calls unless their row is opened. */
function detailThatFits(list: RowList, mode: RowMode, unitPx: number): Detail {
  const roomPx = unitPx - gapBetweenRowsPx(unitPx) - markerStripPx(list, unitPx);
  const fits = (detail: Detail): boolean =>
    detail !== 'counters' && list.mostSubrows[detail] * READABLE_SUBROW_PX <= roomPx;
  return (mode === 'auto' && DETAILS.find(fits)) || 'flat';
}

/** The GPU's streams, or else the first thread's calls, get the room that is left once the other subrows can be read. */
function subrowHeightsPx({ lanes }: TraceInfo, subrows: Subrow[], roomPx: number): number[] {
  const isMain = (subrow: Subrow): boolean =>
    (subrow.lane === subrows[0].lane || lanes[subrow.lane].isGpuStream === true) && subrow.series === undefined;
  const mainCount = subrows.filter(isMain).length;
  const evenPx = roomPx / subrows.length;
  const sidePx = Math.min(evenPx, Math.max(READABLE_SUBROW_PX, evenPx * 0.6));
  const mainPx = (roomPx - sidePx * (subrows.length - mainCount)) / mainCount;
  return subrows.map((subrow) => (isMain(subrow) ? mainPx : sidePx));
}

class RowPlacer {
  /** Lanes of rows that are thinner than a pixel, which wait to share the next one. */
  private waitingLanes: number[] = [];

  constructor(
    private readonly info: TraceInfo,
    private readonly list: RowList,
    private readonly layout: RowLayout,
    private readonly pixelRatio: number,
    private readonly detail: Detail,
  ) {}

  place(row: Row, strip: Strip): void {
    const { process } = row;
    if (!process) {
      this.layout.gaps.push({ ...strip, row });
      if (strip.height > 0) this.finishThinRows();
    } else if (row.height * this.layout.unitPx < THIN_ROW_PX) {
      if (process.laneCount > 0) this.waitingLanes.push(process.firstLane);
      if (strip.height > 0) this.flushWaiting(strip);
      this.shareMarkerStrip(lanesOf(process), strip);
    } else {
      const fitsOpened = row.isOpened && this.layout.unitPx >= 2;
      this.placeTall(
        row,
        strip,
        lanesOf(process),
        subrowsOf(this.info, process, fitsOpened ? 'counters' : this.detail),
      );
    }
  }

  /** Where no pixel follows for the waiting lanes, they join the one before. */
  finishThinRows(): void {
    const last = this.layout.bands.at(-1);
    if (last?.depth === ALL_DEPTHS && this.layout.unitPx < THIN_ROW_PX) last.lanes.push(...this.waitingLanes);
    this.waitingLanes = [];
  }

  private flushWaiting(strip: Strip): void {
    if (this.waitingLanes.length > 0) this.addBand(this.waitingLanes, ALL_DEPTHS, strip);
    this.waitingLanes = [];
  }

  private placeTall(row: Row, strip: Strip, lanes: number[], subrows: Subrow[]): void {
    this.finishThinRows();
    const rowPx = row.height * this.layout.unitPx;
    const gapPx = gapBetweenRowsPx(Math.min(rowPx, this.layout.unitPx * 2));
    const markersPx = markerStripPx(this.list, Math.min(rowPx, this.layout.unitPx * 2));
    const body = { y: strip.y + Math.floor(gapPx / 2) + markersPx, height: strip.height - gapPx - markersPx };
    const placed = this.placeSubrows(subrows, body);
    this.layout.placed.set(row, { ...body, row, subrows: placed });
    if (markersPx === 0) this.shareMarkerStrip(lanes, strip);
    else {
      const y = body.y - markersPx;
      this.layout.markerStrips.push({ y, height: markersPx, lanes, rows: body, hasOwnRoom: true });
    }
  }

  private placeSubrows(subrows: Subrow[], body: Strip): PlacedSubrow[] {
    const edges = cumsum([body.y, ...subrowHeightsPx(this.info, subrows, body.height)]);
    const edge = (slot: number): number => Math.round(edges[slot] * this.pixelRatio) / this.pixelRatio;
    return subrows.map((subrow, slot) => {
      const next = subrows[slot + 1];
      const slotPx = edge(slot + 1) - edge(slot);
      const gapPx = !next || slotPx < 6 ? 0 : next.label && slotPx > 14 ? 3 : 1;
      const placed = { ...subrow, y: edge(slot), height: slotPx - gapPx };
      if (subrow.series === undefined) this.addBand([subrow.lane], subrow.depth, placed);
      else if (placed.y + placed.height > 0 && placed.y < this.layout.heightPx)
        this.layout.counters.push({ ...placed, series: subrow.series });
      return placed;
    });
  }

  private addBand(lanes: number[], depth: number, strip: Strip): void {
    const topPx = Math.round(Math.max(0, strip.y) * this.pixelRatio);
    const bottomPx = Math.round(Math.min(this.layout.heightPx, strip.y + strip.height) * this.pixelRatio);
    if (bottomPx > topPx) this.layout.bands.push({ lanes, depth, topPx, heightPx: bottomPx - topPx });
  }

  /** Thin rows share a strip of markers that is as tall as a glyph. */
  private shareMarkerStrip(lanes: number[], strip: Strip): void {
    const withPoints = lanes.filter((lane) => this.info.lanes[lane].series.some(({ kind }) => kind !== 'counter'));
    if (withPoints.length === 0) return;
    const last = this.layout.markerStrips.at(-1);
    if (last && !last.hasOwnRoom && strip.y + strip.height - last.y <= SHARED_MARKER_STRIP_PX) {
      last.lanes.push(...withPoints);
      last.height = last.rows.height = strip.y + strip.height - last.y;
    } else this.layout.markerStrips.push({ ...strip, lanes: withPoints, rows: { ...strip }, hasOwnRoom: false });
  }
}
