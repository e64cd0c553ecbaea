import type { LaneRecord } from './records.ts';
import type { Trace } from './trace.ts';

/** What a fingerprint takes from a lane. */
export interface LaneSums {
  callCount: number;
  pointCount: number;
  fromNs: number;
  toNs: number;
  busyNs: number;
}

export function sumsOf({ callCount, series, fromNs, toNs, totals }: LaneRecord): LaneSums {
  const busyNs = totals.reduce((sum, { timeNs, recursiveNs = 0 }) => sum + timeNs + recursiveNs, 0);
  return { callCount, pointCount: series.reduce((sum, { count }) => sum + count, 0), fromNs, toNs, busyNs };
}

/** Saved views hold these, so the hash must never change. */
export function fingerprintOfLanes(lanes: (LaneSums & { rank: number })[]): string {
  const double = new Float64Array(1);
  const words = new Int32Array(double.buffer);
  let [low, high] = [0x811c9dc5, 0x1b873593];
  for (const { rank, callCount, pointCount, fromNs, toNs, busyNs } of lanes) {
    for (const value of [rank, callCount, pointCount, toNs - fromNs, busyNs]) {
      double[0] = value;
      for (const word of words) {
        low = Math.imul(low ^ word ^ (low >>> 15), 0x85ebca6b);
        high = Math.imul((high ^ (high >>> 13)) + word + low, 0xc2b2ae35);
      }
    }
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** From counts and times alone, so that renaming, packing or anonymising a trace keeps it. */
export function fingerprintOf({ lanes, processes }: Trace): string {
  return fingerprintOfLanes(lanes.map((lane) => ({ rank: processes[lane.process].rank, ...sumsOf(lane) })));
}
