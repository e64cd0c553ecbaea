// The general tables, for a job that is judged by its GPUs.

import { CallKind } from '../../model/call-kind.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import type { WaitRow, WaitTable } from '../../protocol/analysis.ts';
import type { Answer } from '../../protocol/answer.ts';
import type { GpuTimes } from '../../protocol/gpu.ts';
import type { RankTimes } from '../../protocol/tables.ts';
import { type Context, locateId } from '../base/context.ts';
import type { TableScope } from '../tables/scope.ts';
import { matchingCaveat } from './straggler.ts';
import { gpuEfficiencyOf, gpuTimesOf, hasGpu, recordedStretchOf } from './times.ts';
import { type GpuWait, gpuWaitsOf, gpuWaitTotals, timedCollectivesOf } from './waits.ts';

/** Compute is the useful time, and exposed communication stands for the time in MPI. */
export async function gpuRankTimes(trace: Trace, scope: TableScope): Promise<RankTimes> {
  const rows: (GpuTimes | null)[] = [];
  for (const process of scope.processes) {
    const reading = { trace, pacer: scope.pacer };
    rows.push(hasGpu(process) ? await gpuTimesOf(reading, process, recordedStretchOf(scope, process)) : null);
  }
  const column = (nsOf: (row: GpuTimes) => number, otherwise = 0): Float64Array =>
    Float64Array.from(rows, (row) => (row ? nsOf(row) : otherwise));
  const kindNs = Object.values(CallKind).map(() => column(() => 0));
  kindNs[CallKind.gpuCompute] = column((row) => row.computeNs);
  kindNs[CallKind.gpuCommunication] = column((row) => row.exposedNs);
  kindNs[CallKind.gpuCopy] = column((row) => row.copyNs);
  const { parallel, loadBalance, communication } = gpuEfficiencyOf(rows.filter((row) => row !== null));
  return {
    ranks: scope.processes.map(({ rank }) => rank),
    kindNs,
    outsideNs: column((row) => row.idleNs - row.unrecordedNs),
    usefulNs: column((row) => row.computeNs, NaN),
    mpiNs: column((row) => row.exposedNs, NaN),
    efficiency:
      parallel === null || loadBalance === null || communication === null
        ? { cannotTell: 'No GPU computes here.' }
        : { parallel, loadBalance, communication },
  };
}

/** Waits are found on the aligned axis, whichever clock the scope has. */
export async function gpuWaitTable(context: Context, aligned: Axis, scope: TableScope): Promise<Answer<WaitTable>> {
  const { trace } = context;
  const collectives = await timedCollectivesOf(context, aligned);
  if (collectives.every(({ members }) => members.length === 1)) {
    return { cannotTell: 'No collective of this trace can be matched across ranks.' };
  }
  const waits = (await gpuWaitsOf(context, aligned)).map((wait) => {
    const onScope = (ns: number): number =>
      toAxisNs(scope.axis.maps[wait.call.lane], toLaneNs(aligned.maps[wait.call.lane], ns));
    return { ...wait, fromNs: onScope(wait.fromNs), toNs: onScope(wait.toNs) };
  });
  const { lostNs, causedNs } = gpuWaitTotals(trace.processes.length, waits, scope);
  const worst = new Map<number, GpuWait>();
  for (const wait of waits.filter(({ fromNs, toNs }) => toNs > scope.fromNs && fromNs < scope.toNs)) {
    for (const [cause, share] of wait.causes)
      if (share >= 0.5 && wait.lostNs > (worst.get(cause)?.lostNs ?? 0)) worst.set(cause, wait);
  }
  const rows = scope.processes.map(
    ({ rank, index }): WaitRow => ({
      rank,
      lostNs: lostNs[index],
      causedNs: causedNs[index],
      collectiveNs: causedNs[index],
      lateSenderNs: 0,
      lateReceiverNs: 0,
      oneSidedNs: 0,
      unreturnedNs: 0,
      worst: locateId(trace, scope.axis, worst.get(index)?.call ?? null),
    }),
  );
  const caveat = `Sends and receives between two ranks are left out. ${matchingCaveat(trace, collectives)}`.trim();
  return { rows: rows.sort((a, b) => b.causedNs - a.causedNs), caveat };
}
