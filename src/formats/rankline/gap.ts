// The middle of a bounded file is dropped, and a summary stands for it. See capture/src/gap/gap.h.
import { addTo } from '../../base/maps.ts';
import { sum } from '../../base/numbers.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { DroppedOps, Gap } from '../../model/gap.ts';
import { OpKind } from '../../model/ops.ts';
import type { LaneRecord } from '../../model/records.ts';
import type { StringId } from '../../model/strings.ts';
import { commOf } from './communicators.ts';
import { BadRecord, type Cursor } from './cursor.ts';
import { Tag } from './format.ts';
import type { ProcessState } from './process-state.ts';

export interface ThreadGap {
  lane: string;
  fromNs: number;
  toNs: number;
  calls: Map<StringId, { count: number; timeNs: number }>;
  markers: Map<StringId, number>;
  ops: DroppedOps[];
}

const CALL_KINDS = new Map<number, CallKind>([
  [Tag.enterMpi, CallKind.otherMpi],
  [Tag.enterIo, CallKind.fileIo],
  [Tag.begin, CallKind.region],
]);
const OP_KINDS = new Map<number, DroppedOps['kind']>([
  [Tag.send, OpKind.send],
  [Tag.receive, OpKind.received],
  [Tag.collective, OpKind.collective],
]);

export function readGap(lane: string, cursor: Cursor): ThreadGap {
  return { lane, fromNs: cursor.unsigned(), toNs: cursor.unsigned(), calls: new Map(), markers: new Map(), ops: [] };
}

export function countDropped(gap: ThreadGap, name: StringId, count: number, timeNs: number): void {
  const before = gap.calls.get(name);
  gap.calls.set(name, { count: (before?.count ?? 0) + count, timeNs: (before?.timeNs ?? 0) + timeNs });
}

/** Reads one of the records that count what was dropped. */
export function readDropped(tag: number, gap: ThreadGap, cursor: Cursor, process: ProcessState): void {
  const [droppedTag, subject] = [cursor.unsigned(), cursor.unsigned()];
  const [callKind, kind] = [CALL_KINDS.get(droppedTag), OP_KINDS.get(droppedTag)];
  if (tag === Tag.droppedCalls && callKind !== undefined) {
    countDropped(gap, process.callNameOf(subject, callKind), cursor.unsigned(), cursor.unsigned());
  } else if (tag === Tag.droppedEvents) {
    const name = droppedTag === Tag.event ? process.markerOf(subject) : process.stringOf(subject);
    addTo(gap.markers, name, cursor.unsigned());
  } else if (tag === Tag.droppedOperations && kind !== undefined) {
    const channel = { comm: commOf(subject), peer: cursor.signed(), tag: cursor.signed() };
    gap.ops.push({ kind, ...channel, count: cursor.unsigned(), bytes: cursor.unsigned() });
  } else {
    throw new BadRecord();
  }
}

function callCountOf({ calls }: ThreadGap): number {
  return sum([...calls.values()].map(({ count }) => count));
}

export function eventCountOf(gap: ThreadGap): number {
  return callCountOf(gap) + sum(gap.markers.values());
}

export function gapOf(threads: ThreadGap[]): Gap {
  const withOps = threads.filter(({ ops }) => ops.length > 0);
  const spanned = withOps.length > 0 ? withOps : threads;
  return {
    fromNs: Math.min(...spanned.map(({ fromNs }) => fromNs)),
    toNs: Math.max(...spanned.map(({ toNs }) => toNs)),
    lanes: threads.map((gap) => ({ lane: gap.lane, fromNs: gap.fromNs, toNs: gap.toNs, callCount: callCountOf(gap) })),
    ops: threads.flatMap(({ ops }) => ops),
  };
}

export function addToTotals({ totals, series }: LaneRecord, { calls, markers }: ThreadGap): void {
  const totalByName = new Map(totals.map((total) => [total.name, total]));
  for (const [name, { count, timeNs }] of calls) {
    if (count <= 0) continue;
    const total = totalByName.get(name) ?? { name, count: 0, timeNs: 0 };
    if (!totalByName.has(name)) totals.push(total);
    total.count += count;
    total.timeNs += timeNs;
    total.droppedNs = timeNs;
  }
  for (const one of series)
    if (one.kind === 'marker' && markers.has(one.name)) one.droppedCount = markers.get(one.name);
}
