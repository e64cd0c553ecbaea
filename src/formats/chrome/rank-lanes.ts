// Names and orders the threads of a rank's pids.
import { CallKind, isGpuKind } from '../../model/call-kind.ts';
import type { LaneRecord } from '../../model/records.ts';
import type { Strings } from '../../model/strings.ts';
import { compareNaturally } from '../runs.ts';
import { gpuKindOf } from './categories.ts';
import type { Pid, PidGroup } from './pid-groups.ts';
import { ANNOTATION_LANE, ASYNC_LANE } from './threads.ts';

const COPY_TRACK = /^(mem(ory )?)?cop(y|ies)$/i;
const GPU_TRACK = /^(gpu|device)[ :#[]*\d*\]?( \(.*\))?$/i;
const XLA_DEVICE = /\/device:[GT]PU/;
/** XLA draws a device's work again on several threads, as modules, steps and scopes. */
const XLA_WORK = /^stream|^XLA Ops$/i;

export function comparePids(a: string, b: string): number {
  const [left, right] = [a, b].map((pid) => (/^-?\d+$/.test(pid) ? Number(pid) : Infinity));
  return left === right ? compareNaturally(a, b) : left - right;
}

/** Without the rank's label that a merging script put before it. */
function ownIdOf({ pid }: Pid): string {
  return pid.replace(/^\[[^\]]*\]\s*/, '');
}

/** The pid that stands for the process: one on the host before a GPU, and both before those that PyTorch names with words. */
export function mainPidOf({ pids }: PidGroup): Pid | undefined {
  const standingOf = (pid: Pid): number =>
    (pid.hasSlices ? 0 : 4) + (/^\d+$/.test(ownIdOf(pid)) ? 0 : 2) + Number(pid.streams.size > 0);
  return pids.toSorted((a, b) => standingOf(a) - standingOf(b))[0];
}

/** rocprof and XLA give slices no category, so only the name of their track says that they ran on a GPU. */
function markStreams(pid: Pid): void {
  const name = (pid.name || pid.pid).trim();
  const hasStreams = [...pid.threadNames.values()].some((thread) => /^stream/i.test(thread));
  for (const { key, strings, totals } of pid.lanes) {
    const thread = pid.threadNames.get(key) ?? 'stream';
    const isXlaWork = XLA_DEVICE.test(name) && XLA_WORK.test(thread) && (!hasStreams || /^stream/i.test(thread));
    if (!isXlaWork && !GPU_TRACK.test(name) && !COPY_TRACK.test(name)) continue;
    pid.streams.add(key);
    for (const total of totals)
      strings.kinds[total.name] = COPY_TRACK.test(name) ? CallKind.gpuCopy : gpuKindOf(strings.texts[total.name]);
  }
}

function threadNameOf(pid: Pid, key: string): string {
  if (key.endsWith(ANNOTATION_LANE)) return threadNameOf(pid, key.slice(0, -ANNOTATION_LANE.length));
  const given = pid.threadNames.get(key);
  if (given && given !== key) return given;
  if (key === ASYNC_LANE) return 'async';
  return /^-?\d*$/.test(key) ? `${pid.streams.has(key) ? 'stream' : 'thread'} ${key}`.trim() : key;
}

function labelOf(group: PidGroup, pid: Pid, { key }: LaneRecord, isMain: boolean): string {
  const thread = threadNameOf(pid, key);
  const id = ownIdOf(pid);
  const isNumber = /^\d+$/.test(id);
  if (group.basis === 'tracks') {
    const track = pid.name || (isNumber ? `pid ${id}` : id);
    return pid.lanes.length === 1 && !pid.threadNames.has(key) ? track : `${track}: ${thread}`;
  }
  if (key.endsWith(ANNOTATION_LANE)) return `annotations, ${thread}`;
  if (pid.streams.has(key) && pid.rank === undefined) return `${isNumber ? `GPU ${id}` : id} ${thread}`;
  return isMain || !isNumber ? thread : `${pid.name || `pid ${id}`}: ${thread}`;
}

/** The lane with the most time in calls of this kind, if any has some. */
function busiestOf(lanes: LaneRecord[], kind: CallKind): LaneRecord | undefined {
  const nsOf = ({ totals, strings }: LaneRecord): number =>
    totals.reduce((sum, { name, timeNs }) => sum + (strings.kinds[name] === kind ? timeNs : 0), 0);
  return lanes.filter((lane) => nsOf(lane) > 0).sort((a, b) => nsOf(b) - nsOf(a))[0];
}

/** Triton names an operator on the host after its kernel, and that must not count as work on the GPU. */
function hostStringsOf({ strings, totals }: LaneRecord): Strings {
  if (!totals.some(({ name }) => isGpuKind(strings.kinds[name]))) return strings;
  return { texts: strings.texts, kinds: strings.kinds.map((kind) => (isGpuKind(kind) ? CallKind.region : kind)) };
}

/** GPU streams come first, led by those that compute and communicate most; then the main thread, and the others. */
export function lanesOf(group: PidGroup): LaneRecord[] {
  if (group.basis === 'tracks') group.pids.forEach(markStreams);
  const main = mainPidOf(group);
  const streams = group.pids.flatMap((pid) => pid.lanes.filter(({ key }) => pid.streams.has(key)));
  const leading = [CallKind.gpuCommunication, CallKind.gpuCompute].map((kind) => busiestOf(streams, kind));
  const placed = group.pids.flatMap((pid, pidPlace) =>
    pid.lanes.map((lane) => {
      const { key } = lane;
      const isStated = pid.rank !== undefined;
      const isMainThread = key === ownIdOf(pid) && !isStated;
      const isStream = pid.streams.has(key) && !isStated;
      const tier = isStream ? 0 : key.endsWith(ANNOTATION_LANE) ? 3 : pid === main ? 1 : 2;
      const threadPlace = key === ASYNC_LANE ? 2 : isMainThread ? 0 : 1;
      const place = [
        tier,
        isStream ? -leading.lastIndexOf(lane) : 0,
        pidPlace,
        threadPlace,
        pid.threadOrders.get(key) ?? 0,
      ];
      const label = labelOf(group, pid, lane, pid === main);
      const strings = pid.streams.has(key) ? lane.strings : hostStringsOf(lane);
      return { place, key, lane: { ...lane, strings, key: pid === main ? key : `${pid.pid}/${key}`, label } };
    }),
  );
  return placed
    .sort((a, b) => a.place.map((value, level) => value - b.place[level]).find(Boolean) ?? comparePids(a.key, b.key))
    .map(({ lane }) => lane);
}
