import { firstWhere } from '../base/search.ts';
import { parseRanks } from '../base/units.ts';
import type { ProcessInfo, TraceInfo } from '../protocol/info.ts';
import { FIRST_SAMPLE_DEPTH } from '../protocol/stacks.ts';
import { ALL_DEPTHS } from '../protocol/tile.ts';
import type { RowMode } from '../protocol/view.ts';
import { markerOrderOf } from './glyphs.ts';

/** How much of a rank its row shows, from most to least. */
export const DETAILS = ['counters', 'depths', 'threads', 'streams', 'flat'] as const;
export type Detail = (typeof DETAILS)[number];

/** One strip of a row: a lane's calls at some depth, or with `series`, one of its counters. */
export interface Subrow {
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
  /** The most subrows that any row has at each detail. */
  mostSubrows: Record<Detail, number>;
  markerNameCount: number;
  /** Of the names that the trace gives its processes. */
  longestName: number;
}

export function lanesOf(process: ProcessInfo): number[] {
  return Array.from({ length: process.laneCount }, (_, offset) => process.firstLane + offset);
}

function streamsOf(info: TraceInfo, process: ProcessInfo): number[] {
  return lanesOf(process).filter((lane) => info.lanes[lane].isGpuStream);
}

export function subrowsOf(info: TraceInfo, process: ProcessInfo, detail: Detail): Subrow[] {
  const streams = info.lanes[process.firstLane]?.isGpuStream && process.laneCount > 1 ? streamsOf(info, process) : [];
  if (streams.length > 0 && (detail === 'flat' || detail === 'streams')) {
    // The first two are the streams that compute and communicate most.
    const shown = detail === 'flat' ? streams.slice(0, 2) : streams;
    return shown.map((lane) => ({ lane, depth: ALL_DEPTHS, label: info.lanes[lane].label }));
  }
  if (detail === 'flat') return process.laneCount ? [{ lane: process.firstLane, depth: ALL_DEPTHS, label: '' }] : [];
  const subrows: Subrow[] = [];
  for (const lane of lanesOf(process)) {
    const { depthCount, sampleDepth, label, series } = info.lanes[lane];
    const title = process.laneCount > 1 ? label : '';
    if (detail === 'threads' || detail === 'streams' || depthCount < 2) {
      if (depthCount > 0 || sampleDepth > 0 || lane === process.firstLane)
        subrows.push({ lane, depth: ALL_DEPTHS, label: title });
    } else for (let depth = 0; depth < depthCount; depth++) subrows.push({ lane, depth, label: depth ? '' : title });
    const chartRows = detail === 'counters' || detail === 'depths' ? sampleDepth : 0;
    for (let row = 0; row < chartRows; row++)
      subrows.push({ lane, depth: FIRST_SAMPLE_DEPTH + row, label: row ? '' : 'samples' });
    if (detail !== 'counters') continue;
    series.forEach(({ kind, name }, index) => {
      if (kind === 'counter') subrows.push({ lane, depth: 0, series: index, label: info.names[name].text });
    });
  }
  return subrows;
}

/** In subrows. Beside the many depths of the host, a GPU's streams need twice the room to stand out. */
function roomOf(info: TraceInfo, process: ProcessInfo, detail: Detail): number {
  const hasDepths = detail === 'counters' || detail === 'depths';
  return subrowsOf(info, process, detail).length + (hasDepths ? streamsOf(info, process).length : 0);
}

const FEW_ROWS = 16;

export function listRows(info: TraceInfo, ranks: string, mode: RowMode, openedRanks: number[]): RowList {
  const isShown = parseRanks(ranks);
  const opened = new Set(openedRanks);
  const mostSubrows = { counters: 1, depths: 1, threads: 1, streams: 1, flat: 1 };
  const rowOfProcess = new Int32Array(info.processes.length).fill(-1);
  const gaps = info.missingRanks.filter(([first, last]) => isShown(first) || isShown(last)).reverse();
  const isMissing = (rank: number): boolean => info.missingRanks.some(([first, last]) => rank >= first && rank <= last);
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
    // A rank that the file lists but holds nothing for is part of a gap.
    if (!isShown(rank) || (process.laneCount === 0 && isMissing(rank))) return;
    addGapsBefore(rank);
    const subrowCount = subrowsOf(info, process, 'counters').length;
    if (subrowCount > 1)
      for (const detail of DETAILS) mostSubrows[detail] = Math.max(mostSubrows[detail], roomOf(info, process, detail));
    const isOpened = subrowCount > 1 && (mode === 'open' || opened.has(rank));
    rowOfProcess[index] = rows.length;
    add({ process, rank, lastRank: rank, height: isOpened ? subrowCount : 1, isOpened });
  });
  addGapsBefore(Infinity);
  const longestName = rows.reduce((most, { process }) => Math.max(most, process?.label?.length ?? 0), 0);
  return { rows, longestName, height: top, rowOfProcess, mostSubrows, markerNameCount: markerOrderOf(info).size };
}

/** The index of the row at a place in the list; the nearest, for a place outside it. */
export function rowIndexAt(list: RowList, place: number): number {
  return Math.max(0, firstWhere(list.rows, ({ top }) => top > place) - 1);
}
