import { CallKind, isMpiKind } from '../../model/call-kind.ts';
import type { CallId } from '../../model/findings.ts';
import { overlapNs, type Scope, scan, stretchOf } from '../../model/scan.ts';
import type { Frame } from '../../model/stacks/frame.ts';
import { sampleBlocksOf } from '../../model/stacks/lookup.ts';
import { framesOf, NO_STACK, type StackId } from '../../model/stacks/stack-table.ts';
import type { Lane, Name, Trace } from '../../model/trace.ts';

/** One lane's calls of one name from one stack. */
export interface StackCalls {
  name: Name;
  /** None for calls without a stack. */
  frames: Frame[];
  count: number;
  timeNs: number;
  /** Less the calls inside them that have stacks too. */
  selfNs: number;
  longest: CallId;
  longestNs: number;
}

/** Times are clipped to the scope, and a call counts where it starts. Regions without a stack are left out. */
export async function callsByStack(trace: Trace, scope: Scope, lane: Lane): Promise<StackCalls[]> {
  const nameCount = lane.strings.texts.length;
  const totals = new Map<number, StackCalls>();
  const totalOf = (stack: StackId, name: number): StackCalls => {
    let total = totals.get(stack * nameCount + name);
    if (!total) {
      const sums = { count: 0, timeNs: 0, selfNs: 0, longest: { lane: lane.index, row: 0 }, longestNs: -1 };
      total = { name: trace.names[lane.nameIds[name]], frames: framesOf(lane.stacks, stack), ...sums };
      totals.set(stack * nameCount + name, total);
    }
    return total;
  };
  await scan(trace, { ...scope, lanes: [lane] }, ({ meta, block, stretch, isFirst }) => {
    const { startNs, durationNs, stack, name, enclosing, carried } = block;
    for (let call = isFirst ? 0 : carried; call < block.count; call++) {
      const timeNs = overlapNs(stretch, startNs[call], startNs[call] + durationNs[call]);
      const startsInside = startNs[call] >= stretch.fromNs && startNs[call] < stretch.toNs;
      if (timeNs === 0 && !startsInside) continue;
      const total = totalOf(stack[call], name[call]);
      if (startsInside) total.count += 1 + block.repeats[call];
      total.timeNs += timeNs;
      total.selfNs += timeNs;
      if (timeNs > total.longestNs) {
        total.longestNs = timeNs;
        total.longest.row = call < carried ? block.carriedRow[call] : meta.firstRow + call - carried;
      }
      let outer = stack[call] === NO_STACK ? -1 : enclosing[call] - 1;
      while (outer >= 0 && stack[outer] === NO_STACK) outer = enclosing[outer] - 1;
      if (outer >= 0) totalOf(stack[outer], name[outer]).selfNs -= timeNs;
    }
  });
  return [...totals.values()].filter(
    ({ frames, name }) => frames.length > 0 || isMpiKind(name.kind) || name.kind === CallKind.fileIo,
  );
}

export interface StackSamples {
  frames: Frame[];
  count: number;
  timeNs: number;
}

/** A sample counts where it was taken. */
export async function samplesByStack(trace: Trace, scope: Scope, lane: Lane): Promise<StackSamples[]> {
  const stretch = stretchOf(scope, lane);
  const totals = new Map<StackId, StackSamples>();
  for (const { count, timeNs, stack, weightNs } of sampleBlocksOf(trace, lane, stretch)) {
    for (let i = 0; i < count; i++) {
      if (timeNs[i] < stretch.fromNs || timeNs[i] >= stretch.toNs) continue;
      const total = totals.get(stack[i]) ?? { frames: framesOf(lane.stacks, stack[i]), count: 0, timeNs: 0 };
      if (total.count++ === 0) totals.set(stack[i], total);
      total.timeNs += weightNs[i];
    }
    if (scope.pacer.isDue()) await scope.pacer.pause();
  }
  return [...totals.values()];
}
