import { lowerBound } from '../base/search.ts';
import type { Block, Calls } from '../model/block.ts';
import { BLOCK_CAPACITY } from '../model/seal/block-builder.ts';
import type { Spans } from './spans.ts';

const openIndex = new Int32Array(BLOCK_CAPACITY);
const openEndNs = new Float64Array(openIndex.length);

/** Fills the scratch stack with the calls before `first` that are still open at `timeNs`, outermost first. */
function openBefore({ startNs, durationNs, enclosing }: Calls, first: number, timeNs: number): number {
  let size = 0;
  for (let i = first - 1; i >= 0; i = enclosing[i] - 1) {
    if (startNs[i] + durationNs[i] > timeNs) openIndex[size++] = i;
  }
  for (let low = 0, high = size - 1; low < high; low++, high--) {
    const swapped = openIndex[low];
    openIndex[low] = openIndex[high];
    openIndex[high] = swapped;
  }
  for (let i = 0; i < size; i++) openEndNs[i] = startNs[openIndex[i]] + durationNs[openIndex[i]];
  return size;
}

/** Appends the innermost call at each time of the range, as `labels` names it. A call of no duration gives an empty span. */
export function scanInnermost(block: Calls, labels: ArrayLike<number>, fromNs: number, toNs: number, out: Spans): void {
  const { startNs, durationNs, count } = block;
  const first = lowerBound(startNs, fromNs, 0, count);
  let size = openBefore(block, first, fromNs);
  let reachedNs = fromNs;
  out.reserve(2 * count + 2);
  for (let i = first; ; i++) {
    const isPast = i === count || startNs[i] > toNs;
    const nextNs = isPast ? toNs : startNs[i];
    while (size > 0) {
      const endNs = openEndNs[size - 1];
      const untilNs = Math.min(endNs, nextNs);
      if (untilNs > reachedNs) {
        out.push(reachedNs, untilNs, labels[openIndex[size - 1]], 1);
        reachedNs = untilNs;
      }
      if (endNs > nextNs) break;
      size--;
    }
    if (isPast) return;
    reachedNs = nextNs;
    const duration = durationNs[i];
    if (duration === 0) {
      out.push(nextNs, nextNs, labels[i], 1);
    } else {
      openIndex[size] = i;
      openEndNs[size++] = nextNs + duration;
    }
  }
}

/** Appends the calls of one depth, clipped to the range. */
export function scanDepth(block: Block, wanted: number, fromNs: number, toNs: number, out: Spans): void {
  const { startNs, durationNs, depth, name, count } = block;
  const first = lowerBound(startNs, fromNs);
  const size = openBefore(block, first, fromNs);
  out.reserve(count + 1);
  for (let i = 0; i < size; i++) {
    if (depth[openIndex[i]] === wanted) out.push(fromNs, Math.min(openEndNs[i], toNs), name[openIndex[i]], 1);
  }
  for (let i = first; i < count && startNs[i] <= toNs; i++) {
    if (depth[i] === wanted) out.push(startNs[i], Math.min(startNs[i] + durationNs[i], toNs), name[i], 1);
  }
}

/** The indices of the calls that are open at this time, outermost first. */
export function callsOpenAt(block: Block, timeNs: number): number[] {
  let first = lowerBound(block.startNs, timeNs);
  while (first < block.count && block.startNs[first] === timeNs) first++;
  return [...openIndex.subarray(0, openBefore(block, first, timeNs))];
}
