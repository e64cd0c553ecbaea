import type { BlockMeta, Calls, SummaryMeta } from '../model/block.ts';
import { grown } from '../model/columns.ts';
import type { PageId } from '../model/store.ts';
import { numberPaths } from './paths.ts';
import { scanInnermost } from './scan.ts';
import { Spans } from './spans.ts';
import { firstBinStartNs, LEVEL_FACTOR, type Level, packSummary } from './summary-page.ts';

/** Smaller blocks are as quick to scan. */
const MIN_CALLS = 256;
/** A level is kept only with at most one entry for this many calls, which bounds its memory. */
const CALLS_PER_ENTRY = 4;
/** Levels this small go on a page of their own, so that an overview reads little from a paged store. */
const COARSE_ENTRIES = 160;
/** Run lengths are stored as 32-bit floats. */
const MAX_BINS = 2 ** 24;
/** Keeps a call of no duration in the picture. */
const LEAST_SHARE = 1e-9;

/** Writes levels back to back, from stretches that come in time order and are measured in bins. */
class LevelWriter implements Level {
  count = 0;
  bin = new Int32Array(1 << 15);
  path = new Uint16Array(1 << 15);
  share = new Float32Array(1 << 15);
  /** Each path's latest entry. It is the current bin's if it is not before `binStart`. */
  private readonly entryOfPath = new Int32Array(1 << 16);
  private currentBin = -1;
  private binStart = 0;

  startLevel(maxEntries: number): void {
    this.currentBin = -1;
    if (this.count + maxEntries <= this.bin.length) return;
    this.bin = grown(this.bin, 2 * (this.count + maxEntries));
    this.path = grown(this.path, this.bin.length);
    this.share = grown(this.share, this.bin.length);
  }

  /** A stretch that its path fills. */
  addStretch(from: number, to: number, path: number): void {
    const first = from | 0;
    if (to <= first + 1) {
      this.addShare(first, path, Math.max(to - from, LEAST_SHARE));
      return;
    }
    const runFrom = Math.ceil(from) | 0;
    const runTo = to | 0;
    if (from < runFrom) this.addShare(first, path, runFrom - from);
    if (runTo > runFrom) this.append(runFrom, path, runFrom - runTo);
    if (to > runTo) this.addShare(runTo, path, to - runTo);
  }

  addShare(bin: number, path: number, share: number): void {
    if (bin !== this.currentBin) {
      this.currentBin = bin;
      this.binStart = this.count;
    }
    const entry = this.entryOfPath[path];
    if (entry >= this.binStart && entry < this.count && this.path[entry] === path) {
      this.share[entry] += share;
    } else {
      this.entryOfPath[path] = this.count;
      this.append(bin, path, share);
    }
  }

  private append(bin: number, path: number, share: number): void {
    this.bin[this.count] = bin;
    this.path[this.count] = path;
    this.share[this.count++] = share;
  }
}

const spans = new Spans();
const levels = new LevelWriter();

/** About the time of 16 calls where the block is of typical density. */
function finestBinNs({ startNs, carried, count }: Calls, meta: BlockMeta): number {
  const samples = Array.from({ length: 15 }, (_, i) => {
    const at = carried + Math.floor((i * (count - carried - 17)) / 14);
    return startNs[at + 16] - startNs[at];
  }).sort((a, b) => a - b);
  const wantedNs = Math.max(1, samples[7] * 0.75, (2 * (meta.toNs - meta.fromNs)) / MAX_BINS);
  return LEVEL_FACTOR ** Math.ceil(Math.log2(wantedNs) / Math.log2(LEVEL_FACTOR));
}

function writeFinestLevel(calls: Calls, ofCall: Int32Array, meta: BlockMeta, binNs: number): void {
  const baseNs = firstBinStartNs(meta.fromNs, binNs);
  spans.count = 0;
  scanInnermost(calls, ofCall, meta.fromNs, meta.toNs, spans);
  const { fromNs, toNs, name, count } = spans;
  // Exact, since a bin is a power of two.
  const binsPerNs = 1 / binNs;
  levels.startLevel(3 * count);
  for (let i = 0; i < count; i++)
    levels.addStretch((fromNs[i] - baseNs) * binsPerNs, (toNs[i] - baseNs) * binsPerNs, name[i]);
}

/** Adds the level above the last one, which starts at entry `from` and has bins of `binNs`. */
function writeCoarserLevel(meta: BlockMeta, from: number, binNs: number): void {
  const offset = (firstBinStartNs(meta.fromNs, binNs) - firstBinStartNs(meta.fromNs, binNs * LEVEL_FACTOR)) / binNs;
  const to = levels.count;
  levels.startLevel(3 * (to - from));
  const { bin, path, share } = levels;
  for (let i = from; i < to; i++) {
    const start = (bin[i] + offset) / LEVEL_FACTOR;
    if (share[i] < 0) levels.addStretch(start, start - share[i] / LEVEL_FACTOR, path[i]);
    else levels.addShare(start | 0, path[i], share[i] / LEVEL_FACTOR);
  }
}

/** Builds a block's zoom summaries, and stores them through `put`. */
export function summariseBlock(calls: Calls, meta: BlockMeta, put: (page: Uint8Array) => PageId): SummaryMeta[] {
  if (meta.rowCount < MIN_CALLS || !Number.isFinite(meta.toNs - meta.fromNs)) return [];
  const { ofCall, paths } = numberPaths(calls, !meta.hasOverlaps);
  const built: { start: number; end: number; binNs: number }[] = [];
  let binNs = finestBinNs(calls, meta);
  levels.count = 0;
  writeFinestLevel(calls, ofCall, meta, binNs);
  for (let start = 0; ; binNs *= LEVEL_FACTOR) {
    const end = levels.count;
    if (built.length > 0 || (end - start) * CALLS_PER_ENTRY <= meta.rowCount) built.push({ start, end, binNs });
    if (2 * binNs >= meta.toNs - meta.fromNs) break;
    writeCoarserLevel(meta, start, binNs);
    start = end;
  }

  const firstCoarse = built.findIndex(({ start, end }) => end - start <= COARSE_ENTRIES);
  const groups = firstCoarse > 0 ? [built.slice(0, firstCoarse), built.slice(firstCoarse)] : [built];
  return groups
    .filter((group) => group.length > 0)
    .map((group) => ({
      page: put(packSummary(levels, [group[0].start, ...group.map(({ end }) => end)], paths)),
      binNs: group[0].binNs,
    }));
}
