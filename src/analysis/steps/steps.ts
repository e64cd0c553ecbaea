// The one source of time steps: those that the program marked, or else those that its loops show.

import { entryOf } from '../../base/maps.ts';
import { lowerBound } from '../../base/search.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { type Excerpt, type Lane, type Process, pointsAt, type Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { findRepetition, type Repetition } from './repetition.ts';

/** The time steps of one process, in recorded time: a lane's own time plus its `shiftNs`. Each lasts until the next. */
export interface StepStarts {
  timesNs: Float64Array;
  numbers: Float64Array;
  /** Of the last. Marked steps last until the process ends. */
  endNs: number;
}

export interface Steps {
  of(process: Process): StepStarts;
  areFound: boolean;
  /** Where they come from, or why there are none. */
  explanation: string;
}

const NO_STEPS: StepStarts = { timesNs: new Float64Array(0), numbers: new Float64Array(0), endNs: Infinity };
export const WITHOUT_STEPS: Steps = { of: () => NO_STEPS, areFound: true, explanation: '' };
const DROPPED =
  'The middle of this run was dropped, so its steps cannot be counted. To mark them, call rankline_step().';

/** Those of the first thread that marks any. */
function markedSteps(trace: Trace, { lanes }: Process): StepStarts | undefined {
  const lane = lanes.find(({ series }) => series.some(({ kind }) => kind === 'step'));
  const series = lane?.series.find(({ kind }) => kind === 'step');
  if (!lane || !series) return undefined;
  const steps = { timesNs: new Float64Array(series.count), numbers: new Float64Array(series.count), endNs: Infinity };
  for (const meta of series.blocks) {
    const { timeNs, value } = pointsAt(trace, meta);
    steps.timesNs.set(
      timeNs.map((ns) => ns + lane.shiftNs),
      meta.firstRow,
    );
    steps.numbers.set(value, meta.firstRow);
  }
  return steps;
}

/** A process without steps of its own takes the times of the first that has some. */
function spreadToAll(own: Map<Process, StepStarts>, { maps }: Axis): Steps['of'] {
  const [[model, steps] = []] = own;
  return (process) => {
    const [from, to] = [model?.lanes[0], process.lanes[0]];
    if (!own.has(process) && from && to && steps) {
      const moved = (ns: number): number =>
        toLaneNs(maps[to.index], toAxisNs(maps[from.index], ns - from.shiftNs)) + to.shiftNs;
      own.set(process, { numbers: steps.numbers, timesNs: steps.timesNs.map(moved), endNs: moved(steps.endNs) });
    }
    return own.get(process) ?? NO_STEPS;
  };
}

/** A part of a trace keeps the steps that were found in the whole. */
function stepsOfWhole({ explanation, ofProcess }: NonNullable<Excerpt['foundSteps']>): Steps {
  const all = ofProcess.map(({ firstNumber, edgesNs }): StepStarts => {
    const timesNs = Float64Array.from(edgesNs.slice(0, -1));
    return { timesNs, numbers: timesNs.map((_, at) => firstNumber + at), endNs: edgesNs.at(-1) ?? Infinity };
  });
  return { of: ({ index }) => all[index] ?? NO_STEPS, areFound: true, explanation };
}

const repetitions = new WeakMap<Trace, Promise<Repetition>>();

/** Found once for a trace, on first use. */
export function repetitionOf(context: Context, aligned: Axis): Promise<Repetition> {
  return entryOf(repetitions, context.trace, () => findRepetition(context, aligned));
}

export async function stepsOf(context: Context, aligned: Axis): Promise<Steps> {
  const { trace } = context;
  const marked = new Map(
    trace.processes.flatMap((process) => {
      const steps = markedSteps(trace, process);
      return steps ? [[process, steps] as const] : [];
    }),
  );
  if (marked.size > 0)
    return { of: spreadToAll(marked, aligned), areFound: false, explanation: 'The program marked these steps.' };
  if (trace.excerpt?.foundSteps) return stepsOfWhole(trace.excerpt.foundSteps);
  if (trace.processes.some(({ gap }) => gap)) return { ...WITHOUT_STEPS, explanation: DROPPED };
  const { edgesNs, explanation } = await repetitionOf(context, aligned);
  const numbers = Float64Array.from({ length: ([...edgesNs.values()][0]?.length ?? 1) - 1 }, (_, step) => step);
  const found = [...edgesNs].map(
    ([process, edges]) =>
      [process, { timesNs: edges.subarray(0, -1), numbers, endNs: edges[edges.length - 1] }] as const,
  );
  return { of: spreadToAll(new Map(found), aligned), areFound: true, explanation };
}

/** The step in which a time of this lane lies; NaN before the first and after the last. */
export function stepAt({ timesNs, numbers, endNs }: StepStarts, lane: Lane, laneNs: number): number {
  const recordedNs = laneNs + lane.shiftNs;
  return recordedNs < endNs ? (numbers[lowerBound(timesNs, recordedNs + 0.5) - 1] ?? NaN) : NaN;
}
