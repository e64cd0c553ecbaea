import { range } from 'd3';

/** Places in a list of ranks, from `from` up to but not including `to`, that share one column of a chart. */
export interface RankBin {
  from: number;
  to: number;
}

/** Bins of a power of two ranks, as few in each as gives at most `mostBins`. */
export function binRanks(rankCount: number, mostBins: number): RankBin[] {
  const size = 2 ** Math.max(0, Math.ceil(Math.log2(rankCount / Math.max(1, mostBins))));
  return range(0, rankCount, size).map((from) => ({ from, to: Math.min(rankCount, from + size) }));
}

/** Every how many columns a rank's label fits. */
export function labelStep(columnPx: number, labelPx: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(labelPx / columnPx)));
}
