import { firstWhere, lowerBound } from '../base/search.ts';
import type { PointBlockMeta } from '../model/block.ts';
import type { Series } from '../model/records.ts';
import { pointsAt, type Trace } from '../model/trace.ts';

// All times here are the lane's own. A block that is narrower than the detail asked for is read from its metadata alone.

export interface Point {
  timeNs: number;
  value: number;
}

export function pointAt(trace: Trace, series: Series, row: number): Point | null {
  const meta = series.blocks[firstWhere(series.blocks, (block) => block.firstRow + block.rowCount > row)];
  if (!meta || !Number.isInteger(row) || row < 0) return null;
  if (row === meta.firstRow) return { timeNs: meta.fromNs, value: meta.firstValue };
  if (row === meta.firstRow + meta.rowCount - 1) return { timeNs: meta.toNs, value: meta.lastValue };
  const { timeNs, value } = pointsAt(trace, meta);
  return { timeNs: timeNs[row - meta.firstRow], value: value[row - meta.firstRow] };
}

/** The row of the first point at or after this time; the series' count if there is none. */
export function rowFrom(trace: Trace, series: Series, timeNs: number): number {
  const meta = series.blocks[firstWhere(series.blocks, (block) => block.toNs >= timeNs)];
  if (!meta) return series.count;
  return meta.firstRow + (meta.fromNs >= timeNs ? 0 : lowerBound(pointsAt(trace, meta).timeNs, timeNs));
}

/** Whether a point with this value opens an interval, given the value of the next. */
export function opensInterval(value: number, nextValue: number): boolean {
  return nextValue === 0 && value !== 0 && !Number.isNaN(value);
}

function blocksIn({ blocks }: Series, fromNs: number, toNs: number): PointBlockMeta[] {
  return blocks.slice(
    firstWhere(blocks, (block) => block.toNs >= fromNs),
    firstWhere(blocks, (block) => block.fromNs > toNs),
  );
}

/** Cells of `cellNs`, of which number 0 starts at `originNs`. */
export interface Cells {
  originNs: number;
  cellNs: number;
}

/** Visits the points in the range in runs that share a cell. One cell can come as several runs. */
export function forEachCluster(
  trace: Trace,
  series: Series,
  range: { fromNs: number; toNs: number } & Cells,
  visit: (cell: number, firstNs: number, firstValue: number, size: number) => void,
): void {
  const { fromNs, toNs, originNs, cellNs } = range;
  const cellOf = (timeNs: number): number => Math.floor((timeNs - originNs) / cellNs);
  for (const meta of blocksIn(series, fromNs, toNs)) {
    if (meta.fromNs >= fromNs && meta.toNs <= toNs && cellOf(meta.fromNs) === cellOf(meta.toNs)) {
      visit(cellOf(meta.fromNs), meta.fromNs, meta.firstValue, meta.rowCount);
      continue;
    }
    const { timeNs, value } = pointsAt(trace, meta);
    const end = lowerBound(timeNs, Math.floor(toNs) + 1);
    for (let i = lowerBound(timeNs, fromNs); i < end; ) {
      const cell = cellOf(timeNs[i]);
      const cellEndNs = originNs + (cell + 1) * cellNs;
      const next = timeNs[i + 1] >= cellEndNs ? i + 1 : lowerBound(timeNs, cellEndNs, i + 1, end);
      visit(cell, timeNs[i], value[i], next - i);
      i = next;
    }
  }
}

/** Visits the intervals from a value to its closing 0 that touch the range and last at least `leastNs`. */
export function forEachInterval(
  trace: Trace,
  { blocks }: Series,
  { fromNs, toNs, leastNs }: { fromNs: number; toNs: number; leastNs: number },
  visit: (startNs: number, endNs: number) => void,
): void {
  for (let b = Math.max(0, firstWhere(blocks, (block) => block.toNs >= fromNs) - 1); b < blocks.length; b++) {
    const meta = blocks[b];
    if (meta.fromNs > toNs) return;
    if (meta.toNs >= fromNs && meta.toNs - meta.fromNs >= leastNs && meta.minValue <= 0 && meta.maxValue >= 0) {
      const { timeNs, value, count } = pointsAt(trace, meta);
      for (let i = Math.max(0, lowerBound(timeNs, fromNs) - 1); i + 1 < count && timeNs[i] <= toNs; ) {
        const isLong = timeNs[i + 1] - timeNs[i] >= leastNs;
        if (isLong && opensInterval(value[i], value[i + 1])) visit(timeNs[i], timeNs[i + 1]);
        i = isLong ? i + 1 : Math.max(i + 1, lowerBound(timeNs, timeNs[i] + leastNs, i + 1) - 1);
      }
    }
    const next = blocks[b + 1];
    if (next && next.fromNs >= fromNs && meta.toNs <= toNs && next.fromNs - meta.toNs >= leastNs) {
      if (opensInterval(meta.lastValue, next.firstValue)) visit(meta.toNs, next.fromNs);
    }
  }
}

/** The least and greatest value that a counter holds in each of `columns` parts of the range, up to `lastNs`. */
export function counterExtremes(
  trace: Trace,
  series: Series,
  { fromNs, toNs, lastNs }: { fromNs: number; toNs: number; lastNs: number },
  columns: number,
): { low: Float32Array; high: Float32Array } {
  const low = new Float32Array(columns).fill(NaN);
  const high = new Float32Array(columns).fill(NaN);
  const columnsPerNs = columns / (toNs - fromNs);
  let held = pointAt(trace, series, rowFrom(trace, series, fromNs) - 1)?.value ?? NaN;
  let nextColumn = 0;
  const holdUntil = (timeNs: number): number => {
    const column = Math.min(columns - 1, Math.floor((timeNs - fromNs) * columnsPerNs));
    for (; nextColumn <= column; nextColumn++) low[nextColumn] = high[nextColumn] = held;
    return column;
  };
  const take = (timeNs: number, least: number, greatest: number, last: number): void => {
    const column = holdUntil(timeNs);
    if (!(low[column] <= least)) low[column] = least;
    if (!(high[column] >= greatest)) high[column] = greatest;
    held = last;
  };
  for (const meta of blocksIn(series, fromNs, toNs)) {
    if (meta.fromNs >= fromNs && (meta.toNs - meta.fromNs) * columnsPerNs < 1) {
      take(meta.fromNs, meta.minValue, meta.maxValue, meta.lastValue);
      continue;
    }
    const { timeNs, value, count } = pointsAt(trace, meta);
    for (let i = lowerBound(timeNs, fromNs); i < count && timeNs[i] <= toNs; i++)
      take(timeNs[i], value[i], value[i], value[i]);
  }
  holdUntil(lastNs);
  return { low, high };
}
