// Who waited for whom in the collectives of a GPU job.
//
// A member waits from the start of its kernel to the start of the last member's. The last may be late only because it
// waited in another process group. So whatever it waited since the group's previous collective, beyond what the waiting
// member did, is passed on to the rank that caused that.
import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { CallId } from '../../model/findings.ts';
import { overlapNs, type Stretch } from '../../model/scan.ts';
import type { Context } from '../base/context.ts';
import type { CollectiveKernel } from './collective-kernels.ts';
import { gpuCollectivesOf } from './collectives.ts';

/** A collective on an axis. */
export interface TimedCollective {
  /** Their times are on the axis. */
  members: CollectiveKernel[];
  first: CollectiveKernel;
  last: CollectiveKernel;
}

export interface GpuWait extends Stretch {
  call: CallId;
  process: number;
  collective: TimedCollective;
  /** Its length, less what another stream of the rank waited at the same time. */
  lostNs: number;
  /** The processes where the delay began, with their shares of it. */
  causes: [process: number, share: number][];
}

/** In the order in which their last members came. */
export async function timedCollectivesOf(context: Context, axis: Axis): Promise<TimedCollective[]> {
  const { lanes } = context.trace;
  const timed = (await gpuCollectivesOf(context)).map((collective) => {
    const members = collective.members.map((kernel) => {
      const onAxis = (ns: number): number => toAxisNs(axis.maps[kernel.id.lane], ns - lanes[kernel.id.lane].shiftNs);
      return { ...kernel, startNs: onAxis(kernel.startNs), endNs: onAxis(kernel.endNs) };
    });
    const first = members.reduce((a, b) => (b.startNs < a.startNs ? b : a));
    return { members, first, last: members.reduce((a, b) => (b.startNs > a.startNs ? b : a)) };
  });
  return timed.sort((a, b) => a.last.startNs - b.last.startNs);
}

/** The root of a small broadcast leaves before the others come, and then waited for nobody. */
export function waitNsOf({ last }: TimedCollective, { startNs, endNs, operation }: CollectiveKernel): number {
  return endNs < last.startNs && !operation.isBarrier ? 0 : Math.min(endNs, last.startNs) - startNs;
}

/** `waits` are in the order of their ends. */
function endingAfter(waits: GpuWait[], timeNs: number): GpuWait[] {
  return waits.slice(waits.findLastIndex(({ toNs }) => toNs <= timeNs) + 1);
}

function lostNsIn(waits: GpuWait[]): number {
  return waits.reduce((sum, { lostNs }) => sum + lostNs, 0);
}

export async function gpuWaitsOf(context: Context, axis: Axis): Promise<GpuWait[]> {
  const byProcess = context.trace.processes.map((): GpuWait[] => []);
  const metNs = new Map<string, number>();
  for (const collective of await timedCollectivesOf(context, axis)) {
    const { members, last } = collective;
    if (members.length < 2) continue;
    const sinceNs = metNs.get(last.group) ?? -Infinity;
    metNs.set(last.group, last.startNs);
    const inherited = endingAfter(byProcess[last.process], sinceNs);
    const longest = inherited.reduce<GpuWait | null>((a, b) => (a && a.lostNs >= b.lostNs ? a : b), null);
    for (const member of members) {
      const { id: call, process, startNs: fromNs } = member;
      const stretch = { fromNs, toNs: fromNs + waitNsOf(collective, member) };
      const own = byProcess[process];
      const countedNs = endingAfter(own, fromNs).reduce(
        (sum, wait) => sum + Math.min(wait.lostNs, overlapNs(stretch, wait.fromNs, wait.toNs)),
        0,
      );
      const lostNs = stretch.toNs - fromNs - countedNs;
      if (lostNs <= 0) continue;
      const passedNs = lostNsIn(inherited) - lostNsIn(endingAfter(own, sinceNs));
      const passedShare = longest ? Math.min(1, Math.max(0, passedNs / lostNs)) : 0;
      const origin = longest?.causes.reduce((a, b) => (b[1] > a[1] ? b : a))[0] ?? last.process;
      const causes: GpuWait['causes'] = [
        [last.process, 1 - passedShare],
        [origin, passedShare],
      ];
      own.push({ ...stretch, call, process, collective, lostNs, causes });
    }
    if (context.pacer.isDue()) await context.pacer.pause();
  }
  return byProcess.flat();
}

/** By process, within a stretch of the axis. */
export function gpuWaitTotals(
  processCount: number,
  waits: GpuWait[],
  stretch: Stretch,
): Record<'lostNs' | 'causedNs', Float64Array> {
  const totals = { lostNs: new Float64Array(processCount), causedNs: new Float64Array(processCount) };
  for (const { process, fromNs, toNs, lostNs, causes } of waits) {
    const insideNs = (lostNs * overlapNs(stretch, fromNs, toNs)) / (toNs - fromNs);
    totals.lostNs[process] += insideNs;
    for (const [cause, share] of causes) totals.causedNs[cause] += share * insideNs;
  }
  return totals;
}
