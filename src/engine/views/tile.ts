import { InputError } from '../../base/errors.ts';
import type { Axis } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import type { Tile, TileRequest } from '../../protocol/tile.ts';
import { CallLayer } from './call-layer.ts';
import { droppedBarsOf } from './dropped-layer.ts';
import { PointLayer } from './point-layer.ts';
import type { SummaryLayer } from './summary-layer.ts';

const MAX_SIDE_PX = 1 << 16;
const MAX_PIXELS = 1 << 28;

export function tileOf(
  trace: Trace,
  axis: Axis,
  given: TileRequest,
  traceRevision: number,
  summary?: SummaryLayer,
): Tile {
  const widthPx = Math.max(1, Math.round(given.widthPx));
  const heightPx = Math.max(1, Math.round(given.heightPx));
  if (!(Math.max(widthPx, heightPx) <= MAX_SIDE_PX && widthPx * heightPx <= MAX_PIXELS)) {
    throw new InputError(`a picture of ${widthPx} by ${heightPx} pixels is too large`);
  }
  if (!Number.isFinite(given.toNs - given.fromNs)) throw new InputError('the time range is not a pair of numbers');
  const request = { ...given, widthPx, heightPx, toNs: given.toNs > given.fromNs ? given.toNs : given.fromNs + 1 };
  return {
    traceRevision,
    ...new CallLayer(trace, axis, request).draw('isForScreen' in request ? summary?.paint(axis, request) : null),
    droppedBars: droppedBarsOf(trace, axis, request),
    ...new PointLayer(trace, axis, request).draw(),
  };
}
