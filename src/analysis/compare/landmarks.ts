import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { Landmarks } from '../../protocol/compare.ts';
import type { Context } from '../base/context.ts';
import { initOf } from '../base/mpi-span.ts';
import { stepStartsOf } from '../steps/step-starts.ts';

export async function landmarksOf(context: Context, { maps }: Axis): Promise<Landmarks> {
  const { lanes, processes } = context.trace;
  let initEndNs: number | null = null;
  for (const lane of lanes) {
    const init = initOf(context, lane);
    if (init) initEndNs = Math.max(initEndNs ?? -Infinity, toAxisNs(maps[lane.index], init.toNs));
  }
  const stepsOf = await stepStartsOf(context);
  const process = processes.find((one) => stepsOf(one).numbers.length > 0);
  if (!process) return { initEndNs, stepNumbers: new Float64Array(0), stepStartNs: new Float64Array(0) };
  const [{ numbers, timesNs }, [lane]] = [stepsOf(process), process.lanes];
  const stepStartNs = timesNs.map((ns) => toAxisNs(maps[lane.index], ns - lane.shiftNs));
  return { initEndNs, stepNumbers: numbers.slice(), stepStartNs };
}
