import type { Axis } from '../../model/clock.ts';
import { ENDLESS } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import type { Source } from '../writer.ts';

/** Each rank is moved by its clock's offset in mid-run. Drift is left in, so that every duration stays as recorded. */
export function sourceOf(trace: Trace, axis: Axis): Source {
  const offsetsNs = trace.processes.map(({ lanes }) => {
    const lane = lanes.find(({ fromNs }) => Number.isFinite(fromNs));
    if (!lane) return 0;
    const { scale, shiftNs } = axis.maps[lane.index];
    return Math.round(shiftNs - lane.shiftNs + ((scale - 1) * (lane.fromNs + lane.toNs)) / 2);
  });
  const shiftsNs = trace.lanes.map((lane) => lane.shiftNs + offsetsNs[lane.process]);
  const firstNs = trace.lanes.reduce((first, lane) => Math.min(first, lane.fromNs + shiftsNs[lane.index]), Infinity);
  // A part keeps the times of the whole run.
  const startNs = Number.isFinite(firstNs) && !trace.excerpt ? firstNs : 0;
  return {
    trace,
    shiftsNs: shiftsNs.map((shiftNs) => shiftNs - startNs),
    originNs: trace.originNs,
    processes: trace.processes,
    stretch: ENDLESS,
  };
}
