import { arrowsIn } from '../analysis/arrows.ts';
import { noArrows, noEfficiency, noPartners, noPath, noWaits, waitCaveat } from '../analysis/caveats.ts';
import { efficiencyOverTime } from '../analysis/efficiency/factors.ts';
import { hasHostCollectives } from '../analysis/gpu/host-collectives.ts';
import { gpuPartnersOf } from '../analysis/gpu/partners.ts';
import { isGpuJob } from '../analysis/gpu/performance.ts';
import { gpuWaitTable } from '../analysis/gpu/tables.ts';
import { whereaboutsOf } from '../analysis/hangs/verdict.ts';
import { partnersOf } from '../analysis/partners.ts';
import { criticalPathOf } from '../analysis/waits/critical-path.ts';
import { pathLine, pathTable, waitRows } from '../analysis/waits/tables.ts';
import { clamp } from '../base/numbers.ts';
import type { AnalysisQueries } from '../protocol/analysis.ts';
import { type Answers, scopeOf } from './query-context.ts';

const MAX_BINS = 1024;

export const ANALYSIS_ANSWERS: Answers<keyof AnalysisQueries> = {
  clocks(_request, { open }) {
    const alignment = open.finalAlignment();
    const rows = alignment.corrections.map(({ offsetNs, drift }, process) => ({
      rank: open.trace.processes[process].rank,
      offsetNs,
      driftPpm: drift * 1e6,
      uncertaintyNs: alignment.uncertaintyNs[process],
    }));
    return { method: alignment.method, explanation: alignment.explanation, rows };
  },

  async arrows(request, query) {
    const { open, pacer } = query;
    const { matches } = await query.open.diagnose();
    const axis = request.clock === 'aligned' ? matches.messages.aligned : open.axis(request.clock);
    return noArrows(open.trace, matches) ?? arrowsIn(matches, { ...request, axis }, pacer);
  },

  async partners({ clock, id }, query) {
    const diagnosis = await query.open.diagnose();
    const onGpu = await gpuPartnersOf(diagnosis.context, query.open.axis(clock), id);
    const reply = onGpu ?? (await partnersOf(diagnosis, diagnosis.matches, query.open.axis(clock), id, query.pacer));
    if (!reply) return { cannotTell: 'The trace has no such call.' };
    return reply.total > 0 ? reply : (noPartners(diagnosis.context, id) ?? reply);
  },

  async whereabouts({ clock }, query) {
    if (clock === 'aligned') return (await query.open.conclusions()).whereabouts;
    return whereaboutsOf(query.open.trace, (await query.open.diagnose()).verdict, query.open.axis(clock));
  },

  async headline(_request, query) {
    const { efficiency, headline } = await query.open.conclusions();
    return { efficiency, headline };
  },

  async waitTable(request, query) {
    const diagnosis = await query.open.diagnose();
    const { context, matches, blame } = diagnosis;
    if (isGpuJob(context.trace) || hasHostCollectives(context.trace))
      return gpuWaitTable(context, diagnosis.aligned, scopeOf(request, query));
    return (
      noWaits(context.trace, matches) ?? {
        rows: await waitRows(diagnosis, blame, scopeOf(request, query)),
        caveat: waitCaveat(context),
      }
    );
  },

  async efficiencyOverTime(request, query) {
    const diagnosis = await query.open.diagnose();
    const range = request.range ?? { fromNs: 0, toNs: query.open.axis(request.clock).durationNs };
    const scope = scopeOf({ ...request, range }, query);
    const binCount = clamp(Math.floor(request.binCount) || 1, 1, MAX_BINS);
    return noEfficiency(diagnosis.context) ?? efficiencyOverTime(diagnosis, scope, scope.processes, binCount);
  },

  async pathTable(request, query) {
    const diagnosis = await query.open.diagnose();
    return (
      noPath(diagnosis.context, diagnosis.matches) ??
      pathTable(diagnosis, await criticalPathOf(diagnosis, query.pacer), scopeOf(request, query))
    );
  },

  async pathLine({ clock, widthPx, ...range }, query) {
    const diagnosis = await query.open.diagnose();
    const scope = scopeOf({ clock, range }, query);
    const stepNs = (4 * (range.toNs - range.fromNs)) / Math.max(1, widthPx);
    return (
      noPath(diagnosis.context, diagnosis.matches) ??
      pathLine(diagnosis, await criticalPathOf(diagnosis, query.pacer), scope, stepNs)
    );
  },
};
