import type { Answer, PlacedCall } from './answer.ts';
import type { ClockChoice } from './info.ts';
import type { TableRequest } from './tables.ts';
import type { TimeRange } from './view.ts';

export interface IpcTileRequest extends TimeRange {
  clock: ClockChoice;
  widthPx: number;
  lanes: number[];
}

/** By lane, then by column. */
export interface IpcTile {
  /** NaN where no burst was counted. */
  ipc: Float32Array;
  /** How much of the column's time those bursts take. */
  share: Float32Array;
}

export interface HistogramOf {
  of: 'bursts' | 'calls' | 'messages';
  /** For calls. Empty for those of MPI, or on a GPU for the kernels. */
  name: string;
}

/** Bins are 4% wide, since lengths range from nanoseconds to minutes. */
const BINS_PER_DOUBLING = 16;

export function binOf(value: number): number {
  return value < 1 ? 0 : 1 + Math.floor(Math.log2(value) * BINS_PER_DOUBLING);
}

/** The least value in a bin. */
export function edgeOfBin(bin: number): number {
  return bin === 0 ? 0 : 2 ** ((bin - 1) / BINS_PER_DOUBLING);
}

export interface HistogramCell {
  bin: number;
  count: number;
  /** Of the lengths, or of the sizes. */
  sum: number;
}

export interface Histogram {
  /** Only the cells that hold something, by bin. */
  rows: { ranks: number[]; cells: HistogramCell[] }[];
}

export interface HistogramItem {
  place: number;
  total: number;
  value: number;
  rank: number;
  range: TimeRange;
  /** Null for a burst. */
  call: PlacedCall | null;
}

export interface CounterQueries {
  ipcTile(request: IpcTileRequest): IpcTile;
  histogram(request: TableRequest & HistogramOf): Answer<Histogram>;
  histogramItem(
    request: TableRequest & HistogramOf & { bins: [first: number, last: number]; place: number },
  ): HistogramItem | null;
}
