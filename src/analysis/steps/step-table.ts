import { entryOf } from '../../base/maps.ts';
import { median } from '../../base/numbers.ts';
import { lowerBound } from '../../base/search.ts';
import { countOf, formatBytes, formatDuration } from '../../base/units.ts';
import { toAxisNs } from '../../model/clock.ts';
import { OpKind } from '../../model/ops.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Lane } from '../../model/trace.ts';
import type { StepRow, StepTable } from '../../protocol/steps.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf, mpiSpanOf } from '../base/mpi-span.ts';
import type { TableScope } from '../tables/scope.ts';
import type { Steps } from './steps.ts';

/** A step stands out if it is this many times the usual length, and this many usual deviations beyond it. */
const LONG_FACTOR = 1.5;
const LONG_DEVIATIONS = 8;
const LEAST_CHECKPOINT_BYTES = 4096;
const MAX_NAMED_STEPS = 3;

/** For each step between the edges: the lane's time outside communication, and the bytes that it wrote. */
async function workBetween(
  { trace, semantics }: Context,
  { pacer }: TableScope,
  lane: Lane,
  edgesNs: Float64Array,
): Promise<Float64Array[]> {
  const workNs = edgesNs.subarray(1).map((endNs, step) => endNs - edgesNs[step]);
  const written = new Float64Array(workNs.length);
  let [step, leftNs] = [0, -Infinity];
  for (const { block } of blocksOf(trace, lane)) {
    const { ops, startNs } = block;
    for (let call = block.carried; call < block.count; call++) {
      const [fromNs, toNs] = [Math.max(startNs[call], leftNs), startNs[call] + block.durationNs[call]];
      if (toNs <= fromNs || !semantics[lane.nameIds[block.name[call]]].isCommunication) continue;
      leftNs = toNs;
      while (step < workNs.length && edgesNs[step + 1] <= fromNs) step++;
      for (let at = step; at < workNs.length && edgesNs[at] < toNs; at++)
        workNs[at] -= Math.min(toNs, edgesNs[at + 1]) - Math.max(fromNs, edgesNs[at]);
    }
    for (let op = 0; op < ops.count; op++) {
      const at = ops.kind[op] === OpKind.fileWrite ? lowerBound(edgesNs, startNs[ops.call[op]] + 0.5) - 1 : -1;
      if (at >= 0 && at < written.length) written[at] += ops.bytes[op];
    }
    if (pacer.isDue()) await pacer.pause();
  }
  return [workNs, written];
}

function medianOf(rows: StepRow[], value: (row: StepRow) => number): number {
  return median(rows.map(value));
}

function addRemarks(rows: StepRow[]): void {
  const usualNs = medianOf(rows, (row) => row.durationNs);
  const deviationNs = medianOf(rows, (row) => Math.abs(row.durationNs - usualNs));
  const usualWorkNs = medianOf(rows, (row) => row.slowestNs);
  const usualBytes = medianOf(rows, (row) => row.writtenBytes);
  for (const row of rows) {
    const [extraNs, extraWorkNs] = [row.durationNs - usualNs, row.slowestNs - usualWorkNs];
    const isLong = row.durationNs > LONG_FACTOR * usualNs && extraNs > LONG_DEVIATIONS * deviationNs;
    const isCheckpoint = row.writtenBytes >= Math.max(LEAST_CHECKPOINT_BYTES, 10 * usualBytes);
    const cause =
      extraWorkNs > extraNs / 2
        ? `rank ${row.slowestRank} works ${formatDuration(extraWorkNs)} longer`
        : 'more time in MPI';
    const length = isLong ? `${(row.durationNs / usualNs).toFixed(1)} times the usual length: ` : '';
    if (isCheckpoint) row.remark = `${length}writes ${formatBytes(row.writtenBytes)}`;
    else if (isLong) row.remark = length + cause;
  }
}

function summaryOf(rows: StepRow[]): string {
  const odd = rows.filter(({ remark }) => remark).sort((a, b) => b.durationNs - a.durationNs);
  const usual = `Of ${countOf(rows.length, 'step')}, the usual one takes ${formatDuration(medianOf(rows, (row) => row.durationNs))}`;
  if (odd.length === 0) return `${usual}, and none stands out.`;
  const named = odd.slice(0, MAX_NAMED_STEPS).map(({ step, remark }) => `step ${step} (${remark})`);
  return `${usual}, and ${countOf(odd.length, 'stands', 'stand')} out${odd.length > named.length ? ', most of all' : ':'} ${named.join(', ')}.`;
}

/** Null if there are no steps. A step is in the range in which it starts, and is judged against all steps. */
export async function stepTable(context: Context, steps: Steps, scope: TableScope): Promise<StepTable | null> {
  const byNumber = new Map<number, StepRow & { endNs: number }>();
  for (const process of scope.processes) {
    const lane = mainLaneOf(context, process.lanes) ?? process.lanes[0];
    const { timesNs, numbers, endNs } = steps.of(process);
    if (!lane || numbers.length === 0) continue;
    const edgesNs = new Float64Array(timesNs.length + 1);
    edgesNs.set(timesNs.map((ns) => ns - lane.shiftNs));
    edgesNs[timesNs.length] = Math.max(
      edgesNs[timesNs.length - 1],
      Math.min(endNs - lane.shiftNs, mpiSpanOf(context, lane).toNs),
    );
    const [workNs, written] = await workBetween(context, scope, lane, edgesNs);
    const map = scope.axis.maps[lane.index];
    for (const [at, step] of numbers.entries()) {
      const row = entryOf(byNumber, step, () => ({
        step,
        startNs: -Infinity,
        endNs: -Infinity,
        durationNs: 0,
        slowestRank: 0,
        slowestNs: -1,
        writtenBytes: 0,
        remark: '',
      }));
      row.startNs = Math.max(row.startNs, toAxisNs(map, edgesNs[at]));
      row.endNs = Math.max(row.endNs, toAxisNs(map, edgesNs[at + 1]));
      row.durationNs = row.endNs - row.startNs;
      row.writtenBytes += written[at];
      if (workNs[at] > row.slowestNs) [row.slowestRank, row.slowestNs] = [process.rank, workNs[at]];
    }
  }
  const all = [...byNumber.values()].sort((a, b) => a.step - b.step);
  if (all.length === 0) return null;
  addRemarks(all);
  const rows = all.filter(({ startNs }) => startNs >= scope.fromNs && startNs < scope.toNs);
  return { rows, areFound: steps.areFound, caveat: `${steps.explanation} ${summaryOf(all)}` };
}
