import { type Column, exact, narrow, packColumns, unpackColumns } from '../model/columns.ts';

/** Each level's bins are this many times as wide as those of the level before. */
export const LEVEL_FACTOR = 4;

/**
 * How a block's time is shared between call paths, bin by bin. Bin 0 is the multiple of the bin width at or before the
 * block's start. Entries are in bin order.
 */
export interface Level {
  bin: Int32Array;
  path: Uint16Array;
  /** The path's share of the bin; or, when negative, the number of whole bins that it fills from this one on. */
  share: Float32Array;
}

/** A path is a call and its callers. In a hasOverlaps block it is a name alone. */
export interface Paths {
  name: Column;
  depth: Column;
  /** -1 for none. */
  caller: Column;
}

/** Some levels of one block's summary, back to back, finest first. */
export interface SummaryPage extends Level {
  /** Where each level starts, and where the last one ends. */
  levelStart: Int32Array;
  paths: Paths;
}

export function packSummary(all: Level, levelStart: number[], paths: Record<keyof Paths, Int32Array>): Uint8Array {
  const [from, to] = [levelStart[0], levelStart[levelStart.length - 1]];
  return packColumns([
    exact(all.bin.subarray(from, to)),
    exact(all.path.subarray(from, to)),
    exact(all.share.subarray(from, to)),
    exact(Int32Array.from(levelStart, (start) => start - from)),
    ...[paths.name, paths.depth, paths.caller].map(narrow),
  ]);
}

export function decodeSummary(page: Uint8Array): SummaryPage {
  const [bin, path, share, levelStart, ...pathColumns] = unpackColumns(page);
  const [name, depth, caller] = pathColumns as Column[];
  return {
    bin: bin as Int32Array,
    path: path as Uint16Array,
    share: share as Float32Array,
    levelStart: levelStart as Int32Array,
    paths: { name, depth, caller },
  };
}

export function firstBinStartNs(blockFromNs: number, binNs: number): number {
  return Math.floor(blockFromNs / binNs) * binNs;
}
