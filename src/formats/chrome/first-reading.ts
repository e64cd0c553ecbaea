// How version 0.1 read Chrome JSON: every slice on its own tid, PyTorch's profiler span included, a rank for each
// PyTorch file or file named `rank<N>`, and else one for each pid. Nothing here may change.
import { groupBy } from '../../base/maps.ts';
import { sumsOf } from '../../model/fingerprint.ts';
import { type FormerLane, type FormerLanes, withCallsFirst } from '../../model/first-reading.ts';
import type { LaneRecord, ProcessRecord } from '../../model/records.ts';
import { compareNaturally, rankInName } from '../runs.ts';
import type { Note } from './pid-groups.ts';
import { comparePids } from './rank-lanes.ts';
import { ASYNC_LANE, processKeyOf, type Thread, type ThreadSums } from './threads.ts';

export const FORMER_DEVICE_CATEGORY = /^(kernel|gpu_\w+|memcpy|memset|cuda_sync)$/i;

interface FormerPid {
  pid: string;
  rank: number | undefined;
  /** Undefined for a pid without slices. */
  wasDevice: boolean | undefined;
  lanes: (Omit<FormerLane, 'rank'> & { tid: string; order: number })[];
}

interface Row {
  path: string;
  pids: FormerPid[];
  rank: number | undefined;
  isWholeFile: boolean;
}

export function sumsAt(thread: Thread, fromNs: number, toNs: number): ThreadSums {
  thread.sums ??= { callCount: 0, pointCount: 0, fromNs: Infinity, toNs: -Infinity, busyNs: 0, isWhole: true };
  const { sums } = thread;
  if (fromNs < sums.fromNs) sums.fromNs = fromNs;
  if (toNs > sums.toNs) sums.toNs = toNs;
  return sums;
}

function joined(a: ThreadSums, b: ThreadSums): ThreadSums {
  return {
    callCount: a.callCount + b.callCount,
    pointCount: a.pointCount + b.pointCount,
    fromNs: Math.min(a.fromNs, b.fromNs),
    toNs: Math.max(a.toNs, b.toNs),
    busyNs: a.busyNs + b.busyNs,
    isWhole: a.isWhole && b.isWhole,
  };
}

function pidsOf(pieces: Note[], lanesByKey: Map<string, LaneRecord>, sharedBaseNs: bigint): FormerPid[] {
  const [{ path, former }] = pieces;
  const baseNs = pieces.find((piece) => piece.baseNs)?.baseNs ?? (former.originNs < 10n ** 18n ? sharedBaseNs : 0n);
  const threadsByPid = groupBy(
    pieces.flatMap((piece) => piece.former.threads),
    ({ pid }) => pid,
  );
  return [
    ...groupBy(
      pieces.flatMap((piece) => [...piece.pids]),
      ([pid]) => pid,
    ),
  ].map(([pid, entries]) => {
    const facts = entries.map(([, own]) => own);
    const lanes = [...groupBy(threadsByPid.get(pid) ?? [], ({ tid }) => tid)].map(([tid, parts]) => {
      const now = lanesByKey.get(processKeyOf(processKeyOf(path, pid), tid));
      const counted = parts.map(({ sums }) => sums as ThreadSums).reduce(joined);
      const order = facts.findLast(({ threadOrders }) => threadOrders.has(tid))?.threadOrders.get(tid) ?? 0;
      const isCounted = counted.isWhole || !now;
      const originNs = baseNs + (isCounted ? former.originNs : now.originNs);
      return { ...(isCounted ? counted : sumsOf(now)), originNs, now, tid, order };
    });
    const wasDevice = facts.find((own) => own.wasDevice !== undefined)?.wasDevice;
    return { pid, rank: facts.find(({ rank }) => rank !== undefined)?.rank, wasDevice, lanes };
  });
}

function rowsOf(pieces: Note[], all: FormerPid[]): Row[] {
  const { path } = pieces[0].former;
  const pids = all
    .filter(({ lanes, rank }) => lanes.length > 0 || rank !== undefined)
    .sort((a, b) => comparePids(a.pid, b.pid));
  const rank = pieces.findLast((piece) => piece.rank !== undefined)?.rank ?? rankInName(path);
  if (
    pids.every((pid) => pid.rank === undefined) &&
    (rank !== undefined || pieces.some(({ isPyTorch }) => isPyTorch))
  ) {
    const standingOf = ({ pid, wasDevice }: FormerPid): number =>
      (wasDevice === undefined ? 4 : Number(wasDevice)) + (/^\d+$/.test(pid) ? 0 : 2);
    return [{ path, pids: pids.sort((a, b) => standingOf(a) - standingOf(b)), rank, isWholeFile: true }];
  }
  const isRank = (pid: FormerPid): boolean => pid.wasDevice !== undefined || pid.rank !== undefined;
  const [mains, others] = pids.some(isRank) ? [pids.filter(isRank), pids.filter((pid) => !isRank(pid))] : [pids, []];
  return mains.map((pid, i) => ({
    path,
    pids: i === 0 ? [pid, ...others] : [pid],
    rank: pid.rank,
    isWholeFile: false,
  }));
}

function numberRows(rows: Row[]): void {
  const taken = new Set(rows.map(({ rank }) => rank));
  const pidOf = (row: Row): string => (row.isWholeFile ? '' : row.pids[0].pid);
  const unranked = rows.filter(({ rank }) => rank === undefined);
  let next = 0;
  for (const row of unranked.sort((a, b) => comparePids(pidOf(a), pidOf(b)) || compareNaturally(a.path, b.path))) {
    while (taken.has(next)) next++;
    row.rank = next++;
  }
}

function lanesOf({ pids, rank = 0 }: Row): FormerLane[] {
  const ordered = pids.flatMap(({ pid, lanes, wasDevice, rank: stated }) => {
    const placeOf = (tid: string): number =>
      tid === ASYNC_LANE ? 2 : Number(tid !== pid || wasDevice || stated !== undefined);
    return lanes.sort((a, b) => placeOf(a.tid) - placeOf(b.tid) || a.order - b.order || comparePids(a.tid, b.tid));
  });
  return withCallsFirst(ordered.map((lane) => ({ ...lane, rank })));
}

export function formerLanesOf(pidRecords: ProcessRecord[], notes: Note[]): FormerLanes {
  const lanesByKey = new Map(
    pidRecords.flatMap(({ key, lanes }) => lanes.map((lane) => [processKeyOf(key, lane.key), lane] as const)),
  );
  const baseNs = notes.find((note) => note.baseNs !== undefined)?.baseNs ?? 0n;
  const files = [...groupBy(notes, ({ former }) => former.path).values()];
  const rows = files.flatMap((pieces) => rowsOf(pieces, pidsOf(pieces, lanesByKey, baseNs)));
  numberRows(rows);
  const keyOf = ({ path, pids, isWholeFile }: Row): string => (isWholeFile ? path : processKeyOf(path, pids[0].pid));
  rows.sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || (keyOf(a) < keyOf(b) ? -1 : 1));
  const isUncertain = notes.some(({ former }) => former.hasIndentedLists);
  return { lanes: rows.flatMap(lanesOf), isUncertain, wasUnaligned: true };
}
