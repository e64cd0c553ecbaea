import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { Landmarks } from '../../protocol/compare.ts';
import type { Context } from '../base/context.ts';
import { initOf } from '../base/mpi-span.ts';
import type { Steps } from '../steps/steps.ts';

export function landmarksOf(context: Context, steps: Steps, { maps }: Axis): Landmarks {
  const { lanes, processes } = context.trace;
  let initEndNs: number | null = null;
  for (const lane of lanes) {
    const init = initOf(context, lane);
    if (init) initEndNs = Math.max(initEndNs ?? -Infinity, toAxisNs(maps[lane.index], init.toNs));
  }
  const process = processes.find((one) => steps.of(one).numbers.length > 0);
  if (!process) return { initEndNs, stepNumbers: new Float64Array(0), stepStartNs: new Float64Array(0) };
  const [{ numbers, timesNs }, [lane]] = [steps.of(process), process.lanes];
  const stepStartNs = timesNs.map((ns) => toAxisNs(maps[lane.index], ns - lane.shiftNs));
  return { initEndNs, stepNumbers: numbers.slice(), stepStartNs };
}
