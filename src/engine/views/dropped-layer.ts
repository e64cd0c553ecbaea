import { clamp } from '../../base/numbers.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import type { DroppedBar, TileRequest } from '../../protocol/tile.ts';

export function droppedBarsOf(trace: Trace, axis: Axis, request: TileRequest): DroppedBar[] {
  const { fromNs, toNs, widthPx } = request;
  return request.bands.flatMap(({ lanes }, band) => {
    for (const lane of lanes) {
      const { key, process } = trace.lanes[lane] ?? {};
      const gap = trace.processes[process]?.gap?.lanes.find((own) => own.lane === key);
      if (!gap) continue;
      const [leftPx, rightPx] = [gap.fromNs, gap.toNs].map((ns) =>
        clamp(((toAxisNs(axis.maps[lane], ns) - fromNs) / (toNs - fromNs)) * widthPx, 0, widthPx),
      );
      if (rightPx > leftPx) return [{ band, lane, leftPx, rightPx, callCount: gap.callCount }];
    }
    return [];
  });
}
