import { lowerBound } from '../../model/columns.ts';
import { type Lane, type Process, pointsAt, type Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';

/** The time steps of one process. Each lasts until the next one starts, and the last until the process ends. */
export interface StepStarts {
  /** Ascending, in recorded time: a lane's own time plus its `shiftNs`. */
  timesNs: Float64Array;
  numbers: Float64Array;
}

const marked = new WeakMap<Process, StepStarts>();

/** Those of the first thread that marks any. */
function markedSteps(trace: Trace, process: Process): StepStarts {
  const known = marked.get(process);
  if (known) return known;
  const lane = process.lanes.find(({ series }) => series.some(({ kind }) => kind === 'step'));
  const series = lane?.series.find(({ kind }) => kind === 'step');
  const steps = { timesNs: new Float64Array(series?.count ?? 0), numbers: new Float64Array(series?.count ?? 0) };
  for (const meta of series?.blocks ?? []) {
    const { timeNs, value } = pointsAt(trace, meta);
    steps.timesNs.set(
      timeNs.map((ns) => ns + (lane as Lane).shiftNs),
      meta.firstRow,
    );
    steps.numbers.set(value, meta.firstRow);
  }
  marked.set(process, steps);
  return steps;
}

/** The one source of steps for the tables and for comparing runs. */
export async function stepStartsOf({ trace }: Context): Promise<(process: Process) => StepStarts> {
  return (process) => markedSteps(trace, process);
}

/** The step in which a time of this lane lies; NaN before the first. */
export function stepAt({ timesNs, numbers }: StepStarts, lane: Lane, laneNs: number): number {
  return numbers[lowerBound(timesNs, laneNs + lane.shiftNs + 0.5) - 1] ?? NaN;
}
