import { CallKind, isMpiKind } from '../../model/call-kind.ts';
import { overlapNs, scan, stretchOf } from '../../model/scan.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf, mpiSpanOf } from '../base/mpi-span.ts';
import { addExclusive } from './calls.ts';
import type { TableScope } from './scope.ts';

export interface TimesByRank {
  /** By `CallKind`, then by process. */
  kindNs: Float64Array[];
  outsideNs: Float64Array;
  usefulNs: Float64Array;
  mpiNs: Float64Array;
  /** Null when no rank made an MPI call in the scope. */
  efficiency: { loadBalance: number; communication: number; parallel: number } | null;
}

/** Exclusive time on each rank's main thread, and the efficiencies of the POP model. */
export async function timesByRank(context: Context, scope: TableScope): Promise<TimesByRank> {
  const { trace, semantics } = context;
  const byProcess = (): Float64Array => new Float64Array(scope.processes.length);
  const kindNs = Object.values(CallKind).map(byProcess);
  const outsideNs = byProcess();
  const split = { usefulNs: byProcess().fill(NaN), mpiNs: byProcess().fill(NaN) };
  const usefulNs: number[] = [];
  let [elapsedNs, allMpiNs] = [0, 0];
  for (const [index, { lanes }] of scope.processes.entries()) {
    const lane = mainLaneOf(context, lanes);
    if (!lane) continue;
    const whole = stretchOf(scope, lane);
    const span = mpiSpanOf(context, lane);
    const working = { fromNs: Math.max(span.fromNs, whole.fromNs), toNs: Math.min(span.toNs, whole.toNs) };
    let [insideNs, mpiNs] = [0, 0];
    await scan(trace, { ...scope, lanes: [lane] }, ({ block, stretch, isFirst }) => {
      addExclusive(block, stretch, isFirst, (name, ns) => {
        kindNs[trace.names[lane.nameIds[name]].kind][index] += ns;
        insideNs += ns;
      });
      addExclusive(block, working, isFirst, (name, ns) => {
        if (semantics[lane.nameIds[name]].isCommunication || isMpiKind(trace.names[lane.nameIds[name]].kind))
          mpiNs += ns;
      });
    });
    outsideNs[index] = Math.max(0, overlapNs(whole, lane.fromNs, lane.toNs) - insideNs);
    const workingNs = Math.max(0, working.toNs - working.fromNs);
    usefulNs.push(Math.max(0, workingNs - mpiNs));
    split.usefulNs[index] = Math.max(0, workingNs - mpiNs);
    split.mpiNs[index] = mpiNs;
    elapsedNs = Math.max(elapsedNs, workingNs);
    allMpiNs += mpiNs;
  }
  if (allMpiNs <= 0) return { kindNs, outsideNs, ...split, efficiency: null };
  const mostNs = usefulNs.reduce((a, b) => Math.max(a, b));
  const loadBalance = mostNs > 0 ? usefulNs.reduce((a, b) => a + b) / usefulNs.length / mostNs : 1;
  const communication = mostNs / elapsedNs;
  return {
    kindNs,
    outsideNs,
    ...split,
    efficiency: { loadBalance, communication, parallel: loadBalance * communication },
  };
}
