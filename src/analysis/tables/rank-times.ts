import { CallKind } from '../../model/call-kind.ts';
import { overlapNs, scan, stretchOf } from '../../model/scan.ts';
import type { RankTimes } from '../../protocol/tables.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import { noEfficiency } from '../caveats.ts';
import { durationsOf, factorsOf } from '../efficiency/factors.ts';
import { usefulTimes, type WaitModel } from '../efficiency/useful-time.ts';
import { addExclusive } from './calls.ts';
import type { TableScope } from './scope.ts';

/** Exclusive time on each rank's main thread, and the efficiencies of the POP model. */
export async function timesByRank(model: WaitModel, scope: TableScope): Promise<RankTimes> {
  const { context } = model;
  const { trace } = context;
  const byProcess = (): Float64Array => new Float64Array(scope.processes.length);
  const kindNs = Object.values(CallKind).map(byProcess);
  const outsideNs = byProcess();
  for (const [index, { lanes }] of scope.processes.entries()) {
    const lane = mainLaneOf(context, lanes);
    if (!lane) continue;
    let insideNs = 0;
    await scan(trace, { ...scope, lanes: [lane] }, ({ block, stretch, isFirst }) => {
      addExclusive(block, stretch, isFirst, (name, ns) => {
        kindNs[trace.names[lane.nameIds[name]].kind][index] += ns;
        insideNs += ns;
      });
    });
    outsideNs[index] = Math.max(0, overlapNs(stretchOf(scope, lane), lane.fromNs, lane.toNs) - insideNs);
  }
  const times = await usefulTimes(model, scope, scope.processes);
  const mpiNs = times.elapsedNs.map((ns, index) => ns - times.usefulNs[index]);
  const { parallel, loadBalance, communication } = factorsOf(durationsOf(times));
  const unknown = noEfficiency(context);
  const efficiency =
    parallel === null || loadBalance === null || communication === null
      ? { cannotTell: 'No rank works here between MPI_Init and MPI_Finalize.' }
      : { parallel, loadBalance, communication };
  // Where MPI calls are left out, the rest is not all useful.
  const usefulNs = unknown && mpiNs.some((ns) => ns > 0) ? byProcess().fill(NaN) : times.usefulNs;
  const ranks = scope.processes.map(({ rank }) => rank);
  return { ranks, kindNs, outsideNs, usefulNs, mpiNs, efficiency: unknown ?? efficiency };
}
