// What a reader knows of a lane beyond its events. A shared file stores it beside them, and restores it after reading.
import type { CounterMode, LaneRecord } from '../../model/records.ts';
import type { Stretch } from '../../model/scan.ts';
import { restatedNamesOf } from '../../model/trace.ts';
import type { Disguise } from './disguise.ts';
import type { StoredLane } from './format.ts';

type LaneFacts = Omit<StoredLane, 'key' | 'label' | 'originNs'>;

function overlapOf(a: Stretch, b: Stretch): Stretch {
  return { fromNs: Math.max(a.fromNs, b.fromNs), toNs: Math.min(a.toNs, b.toNs) };
}

/** `cut` is the stretch that a part keeps, or null for a whole lane. */
export function laneFactsOf(lane: LaneRecord, cut: Stretch | null, disguise: Disguise): LaneFacts {
  const nameOf = (name: number): string => disguise.name(lane.strings.texts[name]);
  const restated = restatedNamesOf(lane).map(nameOf);
  const counterModes = lane.series.flatMap(({ name, mode }): [string, CounterMode][] =>
    mode ? [[nameOf(name), mode]] : [],
  );
  const kept = cut && lane.kept ? overlapOf(cut, lane.kept) : (lane.kept ?? cut);
  if (kept && Number.isFinite(kept.toNs)) {
    const alive = overlapOf(kept, lane);
    return { restated, counterModes, kept, alive: alive.fromNs <= alive.toNs ? alive : undefined };
  }
  if (cut) return { restated, counterModes };
  return {
    restated,
    counterModes,
    droppedNs: lane.totals.flatMap(({ name, droppedNs }) => (droppedNs ? [[nameOf(name), droppedNs]] : [])),
    droppedCounts: lane.series.flatMap(({ name, droppedCount }) =>
      droppedCount ? [[nameOf(name), droppedCount]] : [],
    ),
  };
}

export function restoreLaneFacts(
  lane: LaneRecord,
  { restated, counterModes, kept, alive, droppedNs, droppedCounts }: LaneFacts,
): void {
  const [restatedNames, lostNs, lostCounts] = [new Set(restated), new Map(droppedNs), new Map(droppedCounts)];
  for (const total of lane.totals) {
    const name = lane.strings.texts[total.name];
    if (restatedNames.has(name)) total.isRestated = true;
    if (lostNs.has(name)) total.droppedNs = lostNs.get(name);
    total.timeNs += total.droppedNs ?? 0;
  }
  const modes = new Map(counterModes);
  for (const series of lane.series) {
    if (series.kind === 'counter') series.mode = modes.get(lane.strings.texts[series.name]);
    const count = series.kind === 'marker' && lostCounts.get(lane.strings.texts[series.name]);
    if (count) series.droppedCount = count;
  }
  lane.kept = kept;
  // The thread was there, and computing, from the edge of the part to its first call in it.
  if (alive) [lane.fromNs, lane.toNs] = [Math.min(lane.fromNs, alive.fromNs), Math.max(lane.toNs, alive.toNs)];
}
