// How version 0.1 read Paraver: OpenMP from 60000 on gave markers, and locks and device copies gave nothing.
import { sumsOf } from '../../model/fingerprint.ts';
import { type FormerLane, type FormerLanes, withCallsFirst } from '../../model/first-reading.ts';
import type { LaneRecord, ProcessRecord } from '../../model/records.ts';

/** Of one thread's events, in one piece. */
export class FormerEvents {
  pointCount = 0;
  /** Of the first that 0.1 drew. */
  fromNs = Infinity;
  /** The names of the calls that it did not have. */
  readonly addedNames = new Set<string>();
}

function formerLaneOf(lane: LaneRecord, rank: number, pieces: FormerEvents[]): FormerLane {
  const former = { ...sumsOf(lane), rank, originNs: lane.originNs, now: lane };
  if (pieces.length === 0) return former;
  former.pointCount = pieces.reduce((sum, { pointCount }) => sum + pointCount, 0);
  former.fromNs = pieces.reduce((first, { fromNs }) => Math.min(first, fromNs), Infinity);
  if (former.fromNs === Infinity) former.toNs = -Infinity;
  for (const { name, count, timeNs, recursiveNs = 0 } of lane.totals) {
    if (!pieces.some(({ addedNames }) => addedNames.has(lane.strings.texts[name]))) continue;
    former.callCount -= count;
    former.busyNs -= timeNs + recursiveNs;
  }
  return former;
}

/** Each piece has its events by `rank thread`. */
export function formerLanesOf(processes: ProcessRecord[], pieces: Map<string, FormerEvents>[]): FormerLanes {
  const lanes = processes
    .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0))
    .flatMap(({ rank = 0, lanes: own }) => {
      const eventsOf = ({ key }: LaneRecord): FormerEvents[] =>
        pieces.flatMap((piece) => piece.get(`${rank} ${key}`) ?? []);
      const ordered = own.toSorted((a, b) => a.order - b.order);
      return withCallsFirst(ordered.map((lane) => formerLaneOf(lane, rank, eventsOf(lane))));
    });
  return { lanes, isUncertain: false, wasUnaligned: false };
}
