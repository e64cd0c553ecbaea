import { firstWhere } from '../../base/search.ts';
import { type Process, pointsAt, type Trace } from '../../model/trace.ts';

export interface ProfilerStep {
  step: number;
  /** Recorded time. */
  startNs: number;
}

/** In time order, from all threads: a rank that was restarted has its steps on several. */
export function profilerStepsOf(trace: Trace, { lanes }: Process): ProfilerStep[] {
  const steps = lanes.flatMap(({ series, shiftNs }) =>
    series
      .filter(({ kind }) => kind === 'step')
      .flatMap(({ blocks }) => blocks.map((meta) => pointsAt(trace, meta)))
      .flatMap(({ timeNs, value }) => Array.from(timeNs, (ns, at) => ({ step: value[at], startNs: ns + shiftNs }))),
  );
  return steps.sort((a, b) => a.startNs - b.startNs);
}

/** NaN before the first. */
export function stepAt(steps: ProfilerStep[], timeNs: number): number {
  return steps[firstWhere(steps, ({ startNs }) => startNs > timeNs) - 1]?.step ?? NaN;
}
