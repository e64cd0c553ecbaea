import { firstWhere } from '../../base/search.ts';
import { formatCount } from '../../base/units.ts';
import { argOffsets, decodeArgs } from '../../model/args.ts';
import type { Block, PointBlock } from '../../model/block.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import { findRow, type Lane, pointsAt, type Trace } from '../../model/trace.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import { opensInterval, pointAt } from '../../zoom/points.ts';
import { opFieldsOf } from './op-fields.ts';

const MAX_VALUE_LENGTH = 4096;

function argFieldsOf(lane: Lane, { args, argLength }: Block | PointBlock, index: number): EventInfo['fields'] {
  const offsets = argOffsets(argLength);
  return decodeArgs(args, offsets[index], offsets[index + 1], lane.strings.texts).map(({ key, value }) => {
    const text = String(value);
    return { key, value: text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text };
  });
}

function describeCall(trace: Trace, axis: Axis, lane: Lane, id: EventId): EventInfo | null {
  const place = findRow(trace, lane, id.row);
  if (!place) return null;
  const { block, index } = place;
  const map = axis.maps[lane.index];
  const neverReturned = lane.openCalls.some(({ row }) => row === id.row);
  const folded =
    block.repeats[index] > 0
      ? [{ key: 'calls folded into this one', value: formatCount(block.repeats[index] + 1) }]
      : [];
  return {
    id,
    type: 'call',
    name: lane.strings.texts[block.name[index]],
    rank: trace.processes[lane.process].rank,
    startNs: toAxisNs(map, block.startNs[index]),
    endNs: neverReturned
      ? Math.max(axis.durationNs, toAxisNs(map, block.startNs[index]))
      : toAxisNs(map, block.startNs[index] + block.durationNs[index]),
    depth: block.depth[index],
    neverReturned,
    fields: [...opFieldsOf(trace, lane, block.ops, index), ...folded, ...argFieldsOf(lane, block, index)],
  };
}

function describePoint(trace: Trace, axis: Axis, lane: Lane, id: EventId): EventInfo | null {
  const series = lane.series[id.series ?? -1];
  const point = series && pointAt(trace, series, id.row);
  if (!point) return null;
  const meta = series.blocks[firstWhere(series.blocks, (block) => block.firstRow + block.rowCount > id.row)];
  const next = series.kind === 'marker' ? pointAt(trace, series, id.row + 1) : null;
  const map = axis.maps[lane.index];
  const value = Number.isNaN(point.value) ? [] : [{ key: 'value', value: String(point.value) }];
  return {
    id,
    type: series.kind,
    name: series.kind === 'step' ? `step ${point.value}` : lane.strings.texts[series.name],
    rank: trace.processes[lane.process].rank,
    startNs: toAxisNs(map, point.timeNs),
    endNs: toAxisNs(map, next && opensInterval(point.value, next.value) ? next.timeNs : point.timeNs),
    depth: 0,
    neverReturned: false,
    fields: [...value, ...argFieldsOf(lane, pointsAt(trace, meta), id.row - meta.firstRow)],
  };
}

/** Null for an id that this trace does not have. */
export function describeEvent(trace: Trace, axis: Axis, id: EventId): EventInfo | null {
  const lane = trace.lanes[id.lane];
  if (!lane) return null;
  return id.series === undefined ? describeCall(trace, axis, lane, id) : describePoint(trace, axis, lane, id);
}
