import { firstWhere, lowerBound } from '../../base/search.ts';
import { rowOf } from '../../model/block.ts';
import { type Axis, toLaneNs } from '../../model/clock.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import type { EventId, HitRequest } from '../../protocol/events.ts';
import { pointAt, rowFrom } from '../../zoom/points.ts';
import { callsOpenAt } from '../../zoom/scan.ts';

/** Zoomed far out, millions of calls are within reach; the nearest is among the first few on either side. */
const CALLS_CONSIDERED = 256;

/** Keeps the nearest of the events offered; of equally near ones, the last. */
class Nearest {
  id: EventId | null = null;

  constructor(private distanceNs: number) {}

  offer(id: EventId, distanceNs: number): void {
    if (distanceNs > this.distanceNs) return;
    this.id = id;
    this.distanceNs = distanceNs;
  }
}

function offerMarkers(trace: Trace, lane: Lane, timeNs: number, hidden: Set<number>, nearest: Nearest): void {
  lane.series.forEach((series, index) => {
    if (series.kind === 'counter' || (series.kind === 'marker' && hidden.has(lane.nameIds[series.name]))) return;
    const next = rowFrom(trace, series, timeNs);
    for (const row of [next - 1, next]) {
      const point = pointAt(trace, series, row);
      if (point) nearest.offer({ lane: lane.index, series: index, row }, Math.abs(point.timeNs - timeNs));
    }
  });
}

function offerCalls(
  trace: Trace,
  lane: Lane,
  timeNs: number,
  depth: number,
  hidden: Set<number>,
  nearest: Nearest,
): void {
  const isShown = (name: number, ownDepth: number): boolean =>
    (depth < 0 || ownDepth === depth) && !hidden.has(lane.nameIds[name]);
  const here = Math.min(
    lane.blocks.length - 1,
    firstWhere(lane.blocks, ({ toNs }) => toNs > timeNs),
  );
  for (let index = Math.max(0, here - 1); index < Math.min(lane.blocks.length, here + 2); index++) {
    const [meta, block] = [lane.blocks[index], blockOf(trace, lane, index)];
    const { startNs, durationNs } = block;
    const next = lowerBound(startNs, timeNs);
    const near = callsOpenAt(block, Math.min(timeNs, meta.toNs));
    for (let i = Math.max(0, next - CALLS_CONSIDERED); i < Math.min(block.count, next + CALLS_CONSIDERED); i++)
      near.push(i);
    for (const i of near) {
      const distanceNs = Math.max(0, startNs[i] - timeNs, timeNs - startNs[i] - durationNs[i]);
      // Of the calls that hold the time, the innermost is the one drawn.
      const inwardNs = distanceNs === 0 ? -block.depth[i] : 0;
      if (isShown(block.name[i], block.depth[i]))
        nearest.offer({ lane: lane.index, row: rowOf(meta, block, i) }, distanceNs + inwardNs);
    }
  }
  if (timeNs < lane.toNs) return;
  for (const open of lane.openCalls)
    if (isShown(open.name, open.depth)) nearest.offer({ lane: lane.index, row: open.row }, -open.depth);
}

export function eventAt(trace: Trace, axis: Axis, request: HitRequest): EventId | null {
  const hidden = new Set(request.hidden);
  const lanesOf = (indexes: number[]): Lane[] => indexes.flatMap((index) => trace.lanes[index] ?? []);
  const timeOn = (lane: Lane): number => toLaneNs(axis.maps[lane.index], request.timeNs);
  const nearest = new Nearest(request.reachNs);
  for (const lane of lanesOf(request.markerLanes)) offerMarkers(trace, lane, timeOn(lane), hidden, nearest);
  if (nearest.id) return nearest.id;
  for (const lane of lanesOf(request.lanes)) offerCalls(trace, lane, timeOn(lane), request.depth, hidden, nearest);
  return nearest.id;
}
