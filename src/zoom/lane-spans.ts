import { firstWhere, lowerBound } from '../base/search.ts';
import type { Block, BlockMeta, SummaryMeta } from '../model/block.ts';
import { blockOf } from '../model/scan.ts';
import type { Lane, Trace } from '../model/trace.ts';
import { scanDepth, scanInnermost } from './scan.ts';
import type { Spans } from './spans.ts';
import { decodeSummary, firstBinStartNs, LEVEL_FACTOR, type Paths } from './summary-page.ts';

/** A share this near to 1 is a whole stretch, but for rounding. */
export const WHOLE_SHARE = 0.9999;

/** A range of a lane's own time, and the widest summary bin that is fine enough. 0 reads every call. */
export interface SpanRange {
  fromNs: number;
  toNs: number;
  maxBinNs: number;
  /** A wider bin, which will do where no summary is that fine. */
  lastResortBinNs?: number;
}

function nameAtDepth({ name, depth, caller }: Paths, path: number, wanted: number): number {
  let at = path;
  while (at >= 0 && depth[at] > wanted) at = caller[at];
  return at >= 0 && depth[at] === wanted ? name[at] : -1;
}

/** Joins span `at` to the one before it, if one call fills both. */
function joinToPrevious(out: Spans, at: number): boolean {
  const { fromNs, toNs, name, share } = out;
  if (at < 1 || share[at] < WHOLE_SHARE || share[at - 1] < WHOLE_SHARE) return false;
  if (name[at] !== name[at - 1] || toNs[at - 1] !== fromNs[at]) return false;
  toNs[at - 1] = toNs[at];
  return true;
}

function readSummary(
  trace: Trace,
  meta: BlockMeta,
  summary: SummaryMeta,
  depth: number,
  range: SpanRange,
  out: Spans,
): void {
  const { bin, path, share, levelStart, paths } = trace.store.read(summary.page, decodeSummary);
  let { binNs } = summary;
  let level = 0;
  for (; level + 2 < levelStart.length && binNs * LEVEL_FACTOR <= range.maxBinNs; level++) binNs *= LEVEL_FACTOR;
  const baseNs = firstBinStartNs(meta.fromNs, binNs);
  const end = levelStart[level + 1];
  let i = levelStart[level];
  if (range.fromNs > meta.fromNs) {
    const first = lowerBound(bin, Math.floor((range.fromNs - baseNs) / binNs), i, end);
    // A run that reaches into the range is among the entries of the bin before.
    if (first > i) i = lowerBound(bin, bin[first - 1], i, first);
  }
  const lastBin = (range.toNs - baseNs) / binNs;
  out.reserve(end - i);
  for (; i < end && bin[i] <= lastBin; i++) {
    const name = depth < 0 ? paths.name[path[i]] : nameAtDepth(paths, path[i], depth);
    if (name < 0) continue;
    const isRun = share[i] < 0;
    const binFromNs = baseNs + bin[i] * binNs;
    // The first and last bins reach beyond the block, where it has no time to share.
    const fromNs = Math.max(binFromNs, meta.fromNs);
    const toNs = Math.min(binFromNs + (isRun ? -share[i] : 1) * binNs, meta.toNs);
    const ownShare = isRun || toNs <= fromNs ? 1 : (share[i] * binNs) / (toNs - fromNs);
    const last = out.count - 1;
    if (depth >= 0 && last >= 0 && out.name[last] === name && out.toNs[last] === toNs) {
      if (out.fromNs[last] === fromNs) out.share[last] += ownShare;
    } else {
      out.push(fromNs, toNs, name, ownShare);
    }
    if (out.share[out.count - 1] >= WHOLE_SHARE && joinToPrevious(out, out.count - 1)) out.count--;
  }
}

function summaryFor({ summaries }: BlockMeta, { maxBinNs, lastResortBinNs = 0 }: SpanRange): SummaryMeta | undefined {
  let choice = summaries.length - 1;
  if (choice < 0) return undefined;
  while (choice > 0 && summaries[choice].binNs > maxBinNs) choice--;
  return summaries[choice].binNs <= Math.max(maxBinNs, lastResortBinNs) ? summaries[choice] : undefined;
}

function readCalls(block: Block, meta: BlockMeta, depth: number, range: SpanRange, out: Spans): void {
  const fromNs = Math.max(range.fromNs, meta.fromNs);
  const toNs = Math.min(range.toNs, meta.toNs);
  const first = out.count;
  if (depth < 0) scanInnermost(block, block.name, fromNs, toNs, out);
  else scanDepth(block, depth, fromNs, toNs, out);
  // A call that the edge between two blocks cuts is still one bar.
  if (block.carried > 0 && out.count > first && joinToPrevious(out, first)) {
    for (const column of [out.fromNs, out.toNs, out.name, out.share]) column.copyWithin(first, first + 1, out.count);
    out.count--;
  }
}

/**
 * Fills `out` with how the lane's time in the range is shared: between its innermost calls, or with a `depth` of 0 or
 * more, between the calls of that depth. Says whether every span is an exact call.
 */
export function collectSpans(trace: Trace, lane: Lane, depth: number, range: SpanRange, out: Spans): boolean {
  const { blocks } = lane;
  let isExact = true;
  out.count = 0;
  for (let i = firstWhere(blocks, (meta) => meta.toNs >= range.fromNs); i < blocks.length; i++) {
    const meta = blocks[i];
    if (meta.fromNs > range.toNs) break;
    const summary = depth >= 0 && meta.hasOverlaps ? undefined : summaryFor(meta, range);
    if (summary === undefined) {
      readCalls(blockOf(trace, lane, i), meta, depth, range, out);
    } else {
      readSummary(trace, meta, summary, depth, range, out);
      isExact = false;
    }
  }
  return isExact;
}
