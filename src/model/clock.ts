import type { ClockCorrection, Trace } from './trace.ts';

/** A lane's own time, times `scale`, plus `shiftNs`, is time on the axis. */
export interface TimeMap {
  scale: number;
  shiftNs: number;
}

/** The time axis as drawn. It starts at 0 with the earliest event. */
export interface Axis {
  /** By lane. */
  maps: TimeMap[];
  /** The corrected time that is 0 on the axis. */
  startNs: number;
  durationNs: number;
}

/** `corrections` go by process; null keeps the recorded times. */
export function axisOf(trace: Trace, corrections: readonly ClockCorrection[] | null): Axis {
  let firstNs = Infinity;
  let lastNs = -Infinity;
  const maps = trace.lanes.map((lane): TimeMap => {
    const correction = corrections?.[lane.process];
    const scale = 1 + (correction?.drift ?? 0);
    const map = { scale, shiftNs: lane.shiftNs * scale + (correction?.offsetNs ?? 0) };
    firstNs = Math.min(firstNs, toAxisNs(map, lane.fromNs));
    lastNs = Math.max(lastNs, toAxisNs(map, lane.toNs));
    return map;
  });
  const own =
    firstNs > lastNs ? { startNs: 0, durationNs: 0 } : { startNs: firstNs, durationNs: Math.round(lastNs - firstNs) };
  const span = trace.excerpt?.[corrections ? 'aligned' : 'raw'] ?? own;
  for (const map of maps) map.shiftNs -= span.startNs;
  return { maps, ...span };
}

export function toAxisNs(map: TimeMap, laneNs: number): number {
  return laneNs * map.scale + map.shiftNs;
}

export function toLaneNs(map: TimeMap, axisNs: number): number {
  return (axisNs - map.shiftNs) / map.scale;
}
