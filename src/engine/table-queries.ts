import { locateId } from '../analysis/base/context.ts';
import { ipcOf } from '../analysis/counters/ipc.ts';
import { isGpuJob } from '../analysis/gpu/performance.ts';
import { gpuRankTimes } from '../analysis/gpu/tables.ts';
import { cpuNsOf } from '../analysis/stacks/cpu-time.ts';
import { callTotals } from '../analysis/tables/calls.ts';
import { FILE_OPS, fileTotals } from '../analysis/tables/files.ts';
import { markerTotals } from '../analysis/tables/markers.ts';
import { TRAFFIC_OPS, trafficOf } from '../analysis/tables/matrix.ts';
import { timesByRank } from '../analysis/tables/rank-times.ts';
import { hasOps, noMessages } from '../analysis/tables/recorded.ts';
import type { CannotTell } from '../protocol/answer.ts';
import type { TableQueries } from '../protocol/tables.ts';
import { type Answers, scopeOf } from './query-context.ts';

const NO_CALLS: CannotTell = { cannotTell: 'This trace has no calls.' };

export const TABLE_ANSWERS: Answers<keyof TableQueries> = {
  markerTable(request, query) {
    const table = markerTotals(query.open.trace, scopeOf(request, query));
    return table.typeCount === 0 ? { cannotTell: 'This trace has no markers.' } : table;
  },

  async callTable(request, query) {
    const { trace } = query.open;
    if (trace.lanes.every(({ totals }) => totals.length === 0)) return NO_CALLS;
    return { rows: await callTotals(trace, scopeOf(request, query)) };
  },

  async rankTimes(request, query) {
    if (query.open.trace.lanes.every(({ callCount }) => callCount === 0)) return NO_CALLS;
    if (isGpuJob(query.open.trace)) return gpuRankTimes(query.open.trace, scopeOf(request, query));
    const scope = scopeOf(request, query);
    const cpuNs = Float64Array.from(scope.processes, (process) => cpuNsOf(process, scope));
    const ipc = new Float64Array(scope.processes.length);
    for (const [at, process] of scope.processes.entries())
      ipc[at] = await ipcOf(query.open.analysis.context, scope, process);
    return { ...(await timesByRank(await query.open.diagnose(), scope)), cpuNs, ipc };
  },

  pairTable(request, query) {
    const { trace, analysis } = query.open;
    if (!hasOps(trace, ...TRAFFIC_OPS)) return { cannotTell: noMessages(trace) };
    return trafficOf(analysis.context, scopeOf(request, query));
  },

  async fileTable(request, query) {
    const { trace } = query.open;
    if (!hasOps(trace, ...FILE_OPS)) return { cannotTell: 'This trace records no file I/O.' };
    const scope = scopeOf(request, query);
    const rows = (await fileTotals(trace, scope)).map(({ longest, longestNs, lastProcess, ...file }) => ({
      ...file,
      longest: locateId(trace, scope.axis, longest),
    }));
    return { rows };
  },
};
