import { entryOf } from '../../base/maps.ts';
import { lowerBound } from '../../base/search.ts';
import { type Axis, toLaneNs } from '../../model/clock.ts';
import { blocksOf, type Stretch } from '../../model/scan.ts';
import { type Frame, groupOf, siteIndexOf, withoutStartup } from '../../model/stacks/frame.ts';
import { sampleBlocksOf } from '../../model/stacks/lookup.ts';
import { framesOf, NO_STACK, type StackId } from '../../model/stacks/stack-table.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import type { RequestOf } from '../../protocol/engine.ts';
import { FIRST_SAMPLE_DEPTH, type SampleTile, type SampleTileRequest } from '../../protocol/stacks.ts';

const MAX_FUNCTIONS = 0xffff;
const MAX_CHART_ROWS = 12;
/** A chart has no rows for the depths that only this share of the samples reach. */
const RARE_SHARE = 0.02;

/** A sample that is this wide shows beside single calls, and says nothing of the computation before the last of them. */
const WIDE_SLOTS = 30;

function lastCallEndNs(trace: Trace, lane: Lane, stretch: Stretch): number {
  let lastNs = stretch.fromNs;
  for (const { block } of blocksOf(trace, lane, stretch)) {
    for (let call = 0; call < block.count && block.startNs[call] < stretch.toNs; call++) {
      const endNs = block.startNs[call] + block.durationNs[call];
      if (endNs > lastNs && endNs <= stretch.toNs) lastNs = endNs;
    }
  }
  return lastNs;
}

/**
 * The stack in each of `count` equal slots from `fromNs`, in a lane's own time: that of the first sample that touches
 * the slot. A sample reaches back over its weight, or to the one before if that is only a little further.
 */
function stacksInSlots(trace: Trace, lane: Lane, fromNs: number, slotNs: number, count: number): Int32Array {
  const stacks = new Int32Array(count);
  let slot = 0;
  for (const { timeNs, weightNs, stack } of sampleBlocksOf(trace, lane, { fromNs, toNs: Infinity })) {
    for (let i = 0, reached = -1, reachNs = 0; slot < count; slot++) {
      const leftNs = fromNs + slot * slotNs;
      i = lowerBound(timeNs, leftNs, i);
      if (i === timeNs.length) break;
      if (reached !== i) {
        const sinceNs = timeNs[i] - timeNs[i - 1];
        [reached, reachNs] = [i, timeNs[i] - (sinceNs <= 2.5 * weightNs[i] ? sinceNs : weightNs[i])];
        if (weightNs[i] > WIDE_SLOTS * slotNs)
          reachNs = lastCallEndNs(trace, lane, { fromNs: reachNs, toNs: timeNs[i] });
      }
      if (reachNs < leftNs + slotNs) stacks[slot] = stack[i];
    }
    if (slot === count) break;
  }
  return stacks;
}

export function sampleTileOf(
  trace: Trace,
  axis: Axis,
  { fromNs, toNs, widthPx, bands }: SampleTileRequest,
): SampleTile {
  const ids = new Map([['', 0]]);
  const idOf = (frame: Frame | undefined): number => {
    const name = frame ? groupOf(frame) : '';
    if (!ids.has(name) && ids.size < MAX_FUNCTIONS) ids.set(name, ids.size);
    return ids.get(name) ?? 0;
  };
  const cells = new Uint16Array(bands.length * widthPx);
  // The bands of a lane follow each other.
  let last: { lane: Lane; stacks: Int32Array; frames: Map<StackId, Frame[]> } | undefined;
  bands.forEach(({ lanes, depth }, band) => {
    const lane = trace.lanes[lanes[0]];
    if (!lane?.samples.length || (depth > 0 && depth < FIRST_SAMPLE_DEPTH)) return;
    if (last?.lane !== lane) {
      const map = axis.maps[lane.index];
      const stacks = stacksInSlots(trace, lane, toLaneNs(map, fromNs), (toNs - fromNs) / map.scale / widthPx, widthPx);
      last = { lane, stacks, frames: new Map() };
    }
    const cellOfStack = new Map([[NO_STACK, 0]]);
    for (const [x, stack] of last.stacks.entries()) {
      if (!cellOfStack.has(stack)) {
        const frames = entryOf(last.frames, stack, () => withoutStartup(framesOf(lane.stacks, stack)));
        cellOfStack.set(
          stack,
          idOf(frames.at(depth < FIRST_SAMPLE_DEPTH ? siteIndexOf(frames) : depth - FIRST_SAMPLE_DEPTH)),
        );
      }
      cells[band * widthPx + x] = cellOfStack.get(stack) as number;
    }
  });
  return { functions: [...ids.keys()], cells };
}

export function sampledFramesAt(trace: Trace, axis: Axis, { timeNs, reachNs, lanes }: RequestOf<'sampleAt'>): Frame[] {
  const lane = trace.lanes[lanes[0]];
  if (!lane) return [];
  const [stack] = stacksInSlots(trace, lane, toLaneNs(axis.maps[lane.index], timeNs), reachNs / 4, 1);
  return withoutStartup(framesOf(lane.stacks, stack));
}

/** How many rows a lane's flame chart takes, judged by the samples in the middle of its run. */
export function chartDepthOf(trace: Trace, lane: Lane): number {
  const middle = lane.samples[(lane.samples.length - 1) >> 1];
  if (!middle) return 0;
  const [{ stack, count }] = sampleBlocksOf(trace, lane, middle);
  const depths: number[] = [];
  for (let i = 0; i < count; i += Math.ceil(count / 200))
    depths.push(withoutStartup(framesOf(lane.stacks, stack[i])).length);
  return Math.min(MAX_CHART_ROWS, depths.sort((a, b) => b - a)[Math.floor(depths.length * RARE_SHARE)]);
}
