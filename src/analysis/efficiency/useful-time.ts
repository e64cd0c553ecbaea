import { entryOf } from '../../base/maps.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { overlapNs, type Scope, type Stretch, scan, stretchOf } from '../../model/scan.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf, mpiSpanOf } from '../base/mpi-span.ts';
import { WaitField, type WaitLog } from '../waits/wait-log.ts';

export interface WaitModel {
  context: Context;
  aligned: Axis;
  waits: WaitLog;
}

/** Of one rank's main thread, for each bin of time: how long it ran between `MPI_Init` and `MPI_Finalize`, and worked. */
export interface RankBins {
  elapsedNs: Float64Array;
  usefulNs: Float64Array;
}

/** The part of the aligned axis in which some rank's events were dropped, which says nothing of any rank's share. */
export function droppedStretch({ processes }: Trace, { maps }: Axis): Stretch | null {
  const dropped = { fromNs: Infinity, toNs: -Infinity };
  for (const { gap, lanes } of processes) {
    if (!gap || lanes.length === 0) continue;
    dropped.fromNs = Math.min(dropped.fromNs, toAxisNs(maps[lanes[0].index], gap.fromNs));
    dropped.toNs = Math.max(dropped.toNs, toAxisNs(maps[lanes[0].index], gap.toNs));
  }
  return dropped.fromNs < dropped.toNs ? dropped : null;
}

/** By lane, in its own time: the waits that have time between polls, as start, end and that time. */
function pollWaitsOf({ waits, aligned }: WaitModel): Map<number, number[]> {
  const byLane = new Map<number, number[]>();
  for (const page of waits.pages.filter(({ max }) => max[WaitField.pollGapNs] > 0)) {
    const rows = waits.read(page);
    for (let row = 0; row < page.count; row++) {
      const gapNs = rows.get(WaitField.pollGapNs, row);
      if (gapNs === 0) continue;
      const lane = rows.get(WaitField.lane, row);
      const toNs = toLaneNs(aligned.maps[lane], rows.get(WaitField.toNs, row));
      entryOf(byLane, lane, () => []).push(toNs - rows.get(WaitField.lengthNs, row), toNs, gapNs);
    }
  }
  return byLane;
}

/** Adds time to bins of equal width over a stretch, but only what falls into one of the counted parts. */
class Binner {
  private readonly binNs: number;

  constructor(
    private readonly whole: Stretch,
    private readonly counted: Stretch[],
    private readonly binCount: number,
  ) {
    this.binNs = (whole.toNs - whole.fromNs) / binCount;
  }

  add(bins: Float64Array, startNs: number, endNs: number, weight: number): void {
    const { whole, binNs, binCount } = this;
    for (const part of this.counted) {
      if (binCount === 1) {
        bins[0] += weight * overlapNs(part, startNs, endNs);
        continue;
      }
      const fromNs = Math.max(startNs, part.fromNs) - whole.fromNs;
      const toNs = Math.min(endNs, part.toNs) - whole.fromNs;
      for (let bin = Math.floor(fromNs / binNs); bin < binCount && bin * binNs < toNs && fromNs < toNs; bin++) {
        bins[bin] += weight * (Math.min(toNs, (bin + 1) * binNs) - Math.max(fromNs, bin * binNs));
      }
    }
  }
}

function countedParts({ context, aligned }: WaitModel, lane: Lane, whole: Stretch, dropped: Stretch | null): Stretch[] {
  const span = mpiSpanOf(context, lane);
  const [fromNs, toNs] = [Math.max(span.fromNs, whole.fromNs), Math.min(span.toNs, whole.toNs)];
  if (!dropped) return [{ fromNs, toNs }];
  const map = aligned.maps[lane.index];
  return [
    { fromNs, toNs: Math.min(toNs, toLaneNs(map, dropped.fromNs)) },
    { fromNs: Math.max(fromNs, toLaneNs(map, dropped.toNs)), toNs },
  ];
}

/**
 * Useful time is time outside the calls that communicate, less the time between polls that were waiting. `visit` gets
 * each process that has a call. More than one bin needs a scope with ends.
 */
export async function binUsefulTime(
  model: WaitModel,
  scope: Scope,
  processes: readonly Process[],
  binCount: number,
  visit: (place: number, bins: RankBins) => void,
): Promise<void> {
  const { trace, semantics } = model.context;
  const pollWaits = pollWaitsOf(model);
  // The time in dropped calls is known in all, but not when it was.
  const stretch = droppedStretch(trace, model.aligned);
  const holdsGap = binCount === 1 && stretch !== null && scope.fromNs <= stretch.fromNs && scope.toNs >= stretch.toNs;
  const dropped = holdsGap ? null : stretch;
  for (const [place, { lanes, isForeign }] of processes.entries()) {
    const lane = mainLaneOf(model.context, lanes);
    if (!lane || isForeign) continue;
    const whole = stretchOf(scope, lane);
    const binner = new Binner(whole, countedParts(model, lane, whole, dropped), binCount);
    const elapsedNs = new Float64Array(binCount);
    binner.add(elapsedNs, lane.fromNs, lane.toNs, 1);
    const usefulNs = elapsedNs.slice();
    let leftNs = -Infinity;
    await scan(trace, { ...scope, lanes: [lane] }, ({ block: { name, startNs, durationNs, count } }) => {
      let untilNs = leftNs;
      for (let call = 0; call < count; call++) {
        const endNs = startNs[call] + durationNs[call];
        if (endNs <= untilNs || !semantics[lane.nameIds[name[call]]].isCommunication) continue;
        binner.add(usefulNs, Math.max(untilNs, startNs[call]), endNs, -1);
        untilNs = endNs;
      }
      leftNs = untilNs;
    });
    for (const { name, droppedNs = 0 } of holdsGap ? lane.totals : []) {
      if (semantics[lane.nameIds[name]].isCommunication) usefulNs[0] -= droppedNs;
    }
    const polls = pollWaits.get(lane.index) ?? [];
    for (let at = 0; at < polls.length; at += 3) {
      binner.add(usefulNs, polls[at], polls[at + 1], -polls[at + 2] / (polls[at + 1] - polls[at]));
    }
    visit(place, { elapsedNs, usefulNs: usefulNs.map((ns) => Math.max(0, ns)) });
  }
}

/** By place in `processes`; NaN for one without calls. */
export async function usefulTimes(model: WaitModel, scope: Scope, processes: readonly Process[]): Promise<RankBins> {
  const elapsedNs = new Float64Array(processes.length).fill(NaN);
  const usefulNs = elapsedNs.slice();
  await binUsefulTime(model, scope, processes, 1, (place, bins) => {
    elapsedNs[place] = bins.elapsedNs[0];
    usefulNs[place] = bins.usefulNs[0];
  });
  return { elapsedNs, usefulNs };
}
