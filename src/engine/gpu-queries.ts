import { locateId } from '../analysis/base/context.ts';
import { collectiveRowOf } from '../analysis/gpu/collective-rows.ts';
import { matchingCaveat } from '../analysis/gpu/straggler.ts';
import { gpuEfficiencyOf, gpuStepsOf, gpuTimesOf, hasGpu, recordedStretchOf } from '../analysis/gpu/times.ts';
import { timedCollectivesOf } from '../analysis/gpu/waits.ts';
import { toAxisNs } from '../model/clock.ts';
import type { CannotTell, PlacedCall } from '../protocol/answer.ts';
import type { GpuQueries, GpuRow, GpuStepRow } from '../protocol/gpu.ts';
import { type Answers, scopeOf } from './query-context.ts';

const NO_GPU: CannotTell = { cannotTell: 'This trace records no kernels or copies on a GPU.' };

export const GPU_ANSWERS: Answers<keyof GpuQueries> = {
  async gpuTable(request, query) {
    const { trace } = query.open;
    if (!trace.processes.some(hasGpu)) return NO_GPU;
    const scope = scopeOf(request, query);
    const rows: GpuRow[] = [];
    for (const process of scope.processes.filter(hasGpu)) {
      const times = await gpuTimesOf({ trace, pacer: query.pacer }, process, recordedStretchOf(scope, process));
      rows.push({ rank: process.rank, ...times });
    }
    return { rows, efficiency: gpuEfficiencyOf(rows) };
  },

  async gpuSteps(request, query) {
    const { trace } = query.open;
    if (!trace.processes.some(hasGpu)) return NO_GPU;
    if (!trace.lanes.some(({ series }) => series.some(({ kind }) => kind === 'step'))) {
      return { cannotTell: 'This trace has no ProfilerStep. Give the profiler a schedule, and call its step().' };
    }
    const scope = scopeOf(request, query);
    const rows: GpuStepRow[] = [];
    for (const process of scope.processes.filter(hasGpu)) {
      const [lane] = process.lanes;
      const onAxis = (recordedNs: number): number => toAxisNs(scope.axis.maps[lane.index], recordedNs - lane.shiftNs);
      for (const row of await gpuStepsOf({ trace, pacer: query.pacer }, process, recordedStretchOf(scope, process)))
        rows.push({ ...row, range: { fromNs: onAxis(row.range.fromNs), toNs: onAxis(row.range.toNs) } });
    }
    return { rows: rows.sort((a, b) => a.step - b.step) };
  },

  async gpuCollectives(request, query) {
    const { trace, analysis } = query.open;
    const scope = scopeOf(request, query);
    const { axis } = scope;
    // Who came last is a fact of the run, whichever clock is shown.
    const collectives = await timedCollectivesOf(analysis.context, query.open.axis('aligned'));
    if (collectives.length === 0) return { cannotTell: 'This trace records no collective of NCCL, RCCL or Gloo.' };
    const rows = collectives.flatMap((collective) => {
      const row = collectiveRowOf(trace, collective);
      const [first, call] = [collective.first, collective.last].map(
        ({ id }) => locateId(trace, axis, id) as PlacedCall,
      );
      const isInside = first.startNs >= scope.fromNs && first.startNs < scope.toNs && row.ranks.some(scope.hasRank);
      return isInside ? [{ ...row, startNs: first.startNs, call }] : [];
    });
    return { rows: rows.sort((a, b) => a.startNs - b.startNs), caveat: matchingCaveat(trace, collectives) };
  },
};
