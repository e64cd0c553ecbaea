import { parseRanks } from '../base/units.ts';
import type { ProcessInfo, TraceInfo } from '../protocol/info.ts';
import { ALL_DEPTHS } from '../protocol/tile.ts';
import type { RowMode } from '../protocol/view.ts';
import { markerOrderOf } from './glyphs.ts';

/** How much of a rank its row shows, from most to least. */
export const DETAILS = ['counters', 'depths', 'threads', 'flat'] as const;
export type Detail = (typeof DETAILS)[number];

/** One strip of a row: a lane's calls at some depth, or with `series`, one of its counters. */
export interface Track {
  lane: number;
  depth: number;
  series?: number;
  label: string;
}

/** A process, or with a `process` of null, a run of missing ranks. `top` and `height` are in a `RowWindow`'s units. */
export interface Row {
  process: ProcessInfo | null;
  rank: number;
  lastRank: number;
  top: number;
  height: number;
  isOpened: boolean;
}

export interface RowList {
  rows: Row[];
  height: number;
  /** An index into `rows` for each process; -1 for one that the rank filter leaves out. */
  rowOfProcess: Int32Array;
  /** The most tracks that any row has at each detail. */
  mostTracks: Record<Detail, number>;
  markerNameCount: number;
}

export function lanesOf(process: ProcessInfo): number[] {
  return Array.from({ length: process.laneCount }, (_, offset) => process.firstLane + offset);
}

export function tracksOf(info: TraceInfo, process: ProcessInfo, detail: Detail): Track[] {
  if (detail === 'flat') return process.laneCount ? [{ lane: process.firstLane, depth: ALL_DEPTHS, label: '' }] : [];
  const tracks: Track[] = [];
  for (const lane of lanesOf(process)) {
    const { depthCount, label, series } = info.lanes[lane];
    const title = process.laneCount > 1 ? label : '';
    if (detail === 'threads' || depthCount < 2) {
      if (depthCount > 0 || lane === process.firstLane) tracks.push({ lane, depth: ALL_DEPTHS, label: title });
    } else for (let depth = 0; depth < depthCount; depth++) tracks.push({ lane, depth, label: depth ? '' : title });
    if (detail !== 'counters') continue;
    series.forEach(({ kind, name }, index) => {
      if (kind === 'counter') tracks.push({ lane, depth: 0, series: index, label: info.names[name].text });
    });
  }
  return tracks;
}

const FEW_ROWS = 16;

export function listRows(info: TraceInfo, ranks: string, mode: RowMode, openedRanks: number[]): RowList {
  const isShown = parseRanks(ranks);
  const opened = new Set(openedRanks);
  const mostTracks = { counters: 1, depths: 1, threads: 1, flat: 1 };
  const rowOfProcess = new Int32Array(info.processes.length).fill(-1);
  const gaps = info.missingRanks.filter(([first, last]) => isShown(first) || isShown(last)).reverse();
  // Among a few tall rows, a gap needs only the room for its label.
  const gapHeight = Math.min(1, Math.max(2, info.processes.length) / FEW_ROWS);
  const rows: Row[] = [];
  let top = 0;
  const add = (row: Omit<Row, 'top'>): void => {
    rows.push({ ...row, top });
    top += row.height;
  };
  const addGapsBefore = (rank: number): void => {
    for (let gap = gaps.at(-1); gap && gap[0] < rank; gaps.pop(), gap = gaps.at(-1))
      add({ process: null, rank: gap[0], lastRank: gap[1], height: gapHeight, isOpened: false });
  };
  info.processes.forEach((process, index) => {
    const { rank } = process;
    if (!isShown(rank)) return;
    addGapsBefore(rank);
    const trackCount = tracksOf(info, process, 'counters').length;
    if (trackCount > 1)
      for (const detail of DETAILS)
        mostTracks[detail] = Math.max(mostTracks[detail], tracksOf(info, process, detail).length);
    const isOpened = trackCount > 1 && (mode === 'open' || opened.has(rank));
    rowOfProcess[index] = rows.length;
    add({ process, rank, lastRank: rank, height: isOpened ? trackCount : 1, isOpened });
  });
  addGapsBefore(Infinity);
  return { rows, height: top, rowOfProcess, mostTracks, markerNameCount: markerOrderOf(info).size };
}

/** The index of the row at a place in the list; the nearest, for a place outside it. */
export function rowIndexAt(list: RowList, place: number): number {
  let low = 0;
  for (let high = list.rows.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (list.rows[middle].top <= place) low = middle;
    else high = middle - 1;
  }
  return low;
}
