// What a counter's readings mean. They are stored as the tool wrote them, and interpreted here.
import { firstWhere, lowerBound } from '../base/search.ts';
import type { PointBlockMeta } from './block.ts';
import type { CounterMode, Series } from './records.ts';
import type { Stretch } from './scan.ts';
import { pointsAt, type Trace } from './trace.ts';

/** Its readings count events, so what it shows over time is a rate. */
export function isCounting(mode: CounterMode | undefined): boolean {
  return mode !== undefined && mode !== 'level-before';
}

/** Of the interval between two readings: the events in it, or the level that held. */
function amountOf(mode: CounterMode | undefined, first: number, second: number): number {
  // A total that falls was reset, and nothing says what was counted before that.
  if (mode === 'total') return second >= first ? second - first : NaN;
  return mode === 'count-before' || mode === 'level-before' ? second : first;
}

/** Of all the intervals within a block. */
function amountOfBlock(
  mode: CounterMode | undefined,
  { firstValue, lastValue, sum, rowCount }: PointBlockMeta,
): number {
  if (!isCounting(mode)) return sum / rowCount;
  return mode === 'total'
    ? amountOf(mode, firstValue, lastValue)
    : sum - (mode === 'count-before' ? firstValue : lastValue);
}

/** Visits the intervals between readings that touch a stretch. A block shorter than `detailNs` comes as one interval. */
export function forEachCounterInterval(
  trace: Trace,
  { blocks, mode }: Series,
  { fromNs, toNs, detailNs = 0 }: Stretch & { detailNs?: number },
  visit: (fromNs: number, toNs: number, amount: number) => void,
): void {
  for (let index = firstWhere(blocks, (meta) => meta.toNs >= fromNs); index < blocks.length; index++) {
    const [before, meta] = [blocks[index - 1], blocks[index]];
    if (before && before.toNs > toNs) return;
    if (before && meta.fromNs >= fromNs)
      visit(before.toNs, meta.fromNs, amountOf(mode, before.lastValue, meta.firstValue));
    if (meta.fromNs > toNs) return;
    if (meta.toNs - meta.fromNs < detailNs) {
      visit(meta.fromNs, meta.toNs, amountOfBlock(mode, meta));
      continue;
    }
    const { timeNs, value, count } = pointsAt(trace, meta);
    for (let row = Math.max(1, lowerBound(timeNs, fromNs)); row < count && timeNs[row - 1] <= toNs; row++)
      visit(timeNs[row - 1], timeNs[row], amountOf(mode, value[row - 1], value[row]));
  }
}

/** The counter's mean in each of `columns` parts of a stretch: per second, where it counts. NaN where it was not read. */
export function counterMeans(trace: Trace, series: Series, stretch: Stretch, columns: number): Float32Array {
  const sums = new Float64Array(columns);
  const coveredNs = new Float64Array(columns);
  const detailNs = (stretch.toNs - stretch.fromNs) / columns;
  const isRate = isCounting(series.mode);
  forEachCounterInterval(trace, series, { ...stretch, detailNs }, (fromNs, toNs, amount) => {
    if (Number.isNaN(amount)) return;
    if (toNs === fromNs && isRate) sums[Math.floor((fromNs - stretch.fromNs) / detailNs)] += 1e9 * amount;
    const level = isRate ? (1e9 * amount) / (toNs - fromNs) : amount;
    forEachColumn(stretch, columns, fromNs, toNs, (column, ns) => {
      sums[column] += level * ns;
      coveredNs[column] += ns;
    });
  });
  return Float32Array.from(sums, (sum, column) => (coveredNs[column] > 0 ? sum / coveredNs[column] : NaN));
}

/** Visits the columns of a stretch that an interval overlaps, with the overlap. */
export function forEachColumn(
  stretch: Stretch,
  columns: number,
  fromNs: number,
  toNs: number,
  visit: (column: number, ns: number) => void,
): void {
  const columnNs = (stretch.toNs - stretch.fromNs) / columns;
  const last = Math.min(columns - 1, Math.floor((toNs - stretch.fromNs) / columnNs));
  for (let column = Math.max(0, Math.floor((fromNs - stretch.fromNs) / columnNs)); column <= last; column++) {
    const leftNs = stretch.fromNs + column * columnNs;
    const ns = Math.min(toNs, leftNs + columnNs) - Math.max(fromNs, leftNs);
    if (ns > 0) visit(column, ns);
  }
}
