// The critical path is the chain of work that decides the length of the run. It is traced back from the rank that
// finishes last: along that rank to the end of its last wait, then over to the rank that it waited for, and so on.

import type { Pacer } from '../../base/pacer.ts';
import { lowerBound } from '../../base/search.ts';
import { toAxisNs, toLaneNs } from '../../model/clock.ts';
import { blocksOf, type Stretch } from '../../model/scan.ts';
import type { Lane } from '../../model/trace.ts';
import { mainLaneOf, mpiSpanOf } from '../base/mpi-span.ts';
import type { WaitModel } from '../efficiency/useful-time.ts';
import { WaitField, type WaitLog } from './wait-log.ts';

/** Step i is on `lanes[i]` from `timesNs[i]` to `timesNs[i + 1]`, on the aligned axis. */
export interface CriticalPath {
  lanes: number[];
  timesNs: number[];
}

const paths = new WeakMap<WaitLog, CriticalPath>();

/** It is found on first use. */
export async function criticalPathOf(model: WaitModel, pacer: Pacer): Promise<CriticalPath> {
  const path = paths.get(model.waits) ?? (await findPath(model, pacer));
  paths.set(model.waits, path);
  return path;
}

async function findPath({ context, aligned, waits }: WaitModel, pacer: Pacer): Promise<CriticalPath> {
  const { trace } = context;
  let [lane, endNs] = [-1, -Infinity];
  for (const main of trace.processes.flatMap(
    ({ lanes, isForeign }) => (!isForeign && mainLaneOf(context, lanes)) || [],
  )) {
    const toNs = toAxisNs(aligned.maps[main.index], mpiSpanOf(context, main).toNs);
    if (toNs > endNs) [lane, endNs] = [main.index, toNs];
  }
  if (lane < 0) return { lanes: [], timesNs: [] };
  const [lanes, timesNs] = [[lane], [endNs]];
  for (const page of waits.pages.toReversed()) {
    const rows = waits.read(page);
    for (let row = page.count - 1; row >= 0; row--) {
      if (rows.get(WaitField.lane, row) !== lane || rows.get(WaitField.toNs, row) > endNs + 1) continue;
      lane = rows.get(WaitField.causeLane, row);
      endNs = Math.min(endNs, rows.get(WaitField.toNs, row));
      lanes.push(lane);
      timesNs.push(endNs);
    }
    if (pacer.isDue()) await pacer.pause();
  }
  timesNs.push(Math.min(endNs, toAxisNs(aligned.maps[lane], mpiSpanOf(context, trace.lanes[lane]).fromNs)));
  return { lanes: lanes.reverse(), timesNs: timesNs.reverse() };
}

/** The parts of one lane's time that count, in order. It answers how much of them lies in any interval. */
export class Coverage {
  private readonly fromNs: number[] = [];
  private readonly toNs: number[] = [];
  private readonly beforeNs: number[] = [];
  totalNs = 0;

  add(fromNs: number, toNs: number): void {
    if (!(toNs > fromNs)) return;
    this.fromNs.push(fromNs);
    this.toNs.push(toNs);
    this.beforeNs.push(this.totalNs);
    this.totalNs += toNs - fromNs;
  }

  get stretch(): Stretch {
    return { fromNs: this.fromNs[0], toNs: this.toNs[this.toNs.length - 1] };
  }

  within(fromNs: number, toNs: number): number {
    return toNs > fromNs ? this.upTo(toNs) - this.upTo(fromNs) : 0;
  }

  private upTo(timeNs: number): number {
    const at = lowerBound(this.toNs, timeNs);
    return at === this.toNs.length ? this.totalNs : this.beforeNs[at] + Math.max(0, timeNs - this.fromNs[at]);
  }
}

/** By lane, in its own time: the steps of the path, clipped to that lane's stretch. */
export function coverageOf({ context, aligned }: WaitModel, path: CriticalPath, stretches: Stretch[]): Coverage[] {
  const coverage = context.trace.lanes.map(() => new Coverage());
  for (const [step, lane] of path.lanes.entries()) {
    const [map, { fromNs, toNs }] = [aligned.maps[lane], stretches[lane]];
    coverage[lane].add(
      Math.max(fromNs, toLaneNs(map, path.timesNs[step])),
      Math.min(toNs, toLaneNs(map, path.timesNs[step + 1])),
    );
  }
  return coverage;
}

/** Adds the covered time of a lane to the name of the innermost call, or outside all calls to the last place. */
export async function addTimeByName(
  { context }: WaitModel,
  lane: Lane,
  covered: Coverage,
  byName: Float64Array,
  pacer: Pacer,
): Promise<void> {
  if (covered.totalNs === 0) return;
  const outside = byName.length - 1;
  byName[outside] += covered.totalNs;
  for (const { block, isFirst } of blocksOf(context.trace, lane, covered.stretch)) {
    const { startNs, durationNs, name, enclosing } = block;
    for (let call = isFirst ? 0 : block.carried; call < block.count; call++) {
      const outer = enclosing[call] - 1;
      const endNs = startNs[call] + durationNs[call];
      const timeNs = covered.within(
        startNs[call],
        outer < 0 ? endNs : Math.min(endNs, startNs[outer] + durationNs[outer]),
      );
      byName[lane.nameIds[name[call]]] += timeNs;
      byName[outer < 0 ? outside : lane.nameIds[name[outer]]] -= timeNs;
    }
    if (pacer.isDue()) await pacer.pause();
  }
}
