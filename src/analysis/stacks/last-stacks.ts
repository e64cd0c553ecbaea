import { entryOf } from '../../base/maps.ts';
import { CallKind, isMpiKind, mpiVerbOf } from '../../model/call-kind.ts';
import type { FinalStack } from '../../model/records.ts';
import { blocksOf } from '../../model/scan.ts';
import { describeFrame, type Frame, programFramesOf, siteIndexOf } from '../../model/stacks/frame.ts';
import { stackOfCall } from '../../model/stacks/lookup.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import type { LastStackRow } from '../../protocol/stacks.ts';

/** Where a thread was when its trace ended. */
export interface LastPlace {
  /** In a call; outside any; or unknown, and last seen leaving the call that `frames` made. */
  kind: 'crashed' | 'exited' | 'in-call' | 'outside' | 'after-call';
  /** The call's name, or the signal's. */
  name: string;
  frames: Frame[];
}

/** A rank is said to be where its most telling thread is. */
const TELLING_FIRST: LastPlace['kind'][] = ['crashed', 'exited', 'in-call', 'outside', 'after-call'];

function lastMpiCallOf(trace: Trace, lane: Lane): { row: number; name: string; endNs: number } | null {
  const { kinds, texts } = lane.strings;
  if (!lane.totals.some(({ name }) => isMpiKind(kinds[name]))) return null;
  for (const { toNs } of lane.blocks.toReversed()) {
    for (const { block, meta } of blocksOf(trace, lane, { fromNs: toNs, toNs })) {
      const call = block.name.findLastIndex((name) => isMpiKind(kinds[name]));
      if (call < block.carried) continue;
      const endNs = block.startNs[call] + block.durationNs[call];
      return { row: meta.firstRow + call - block.carried, name: texts[block.name[call]], endNs };
    }
  }
  return null;
}

function placeOf(trace: Trace, lane: Lane | undefined, final: FinalStack | undefined): LastPlace | null {
  const last = lane ? lastMpiCallOf(trace, lane) : null;
  const open = lane?.openCalls.findLast(
    ({ name }) => isMpiKind(lane.strings.kinds[name]) || lane.strings.kinds[name] === CallKind.fileIo,
  );
  // A stack says nothing of a thread that has been back in MPI since.
  const isCurrent = final && (open ? open.startNs : (last?.endNs ?? -Infinity)) <= final.timeNs;
  if (isCurrent && final.signal && final.signal !== 'exit')
    return { kind: 'crashed', name: final.signal, frames: final.frames };
  if (lane && open) {
    return {
      kind: 'in-call',
      name: lane.strings.texts[open.name],
      frames: stackOfCall(trace, { lane: lane.index, row: open.row }),
    };
  }
  if (isCurrent && siteIndexOf(final.frames) >= 0)
    return { kind: final.signal ? 'exited' : 'outside', name: '', frames: final.frames };
  return lane && last
    ? { kind: 'after-call', name: last.name, frames: stackOfCall(trace, { lane: lane.index, row: last.row }) }
    : null;
}

/** Of the threads that were in the program's own code, the most telling first. None for a process that has finished. */
export function lastPlacesOf(trace: Trace, { lanes, finalStacks = [] }: Process): LastPlace[] {
  const keys = new Set<string | null>(lanes.map(({ key }) => key));
  const places = [
    ...lanes.map((lane) =>
      placeOf(
        trace,
        lane,
        finalStacks.find((final) => final.lane === lane.key),
      ),
    ),
    ...finalStacks.filter(({ lane }) => !keys.has(lane)).map((final) => placeOf(trace, undefined, final)),
  ].filter((place): place is LastPlace => place !== null && siteIndexOf(place.frames) >= 0);
  if (places.some(({ kind, name }) => kind === 'after-call' && mpiVerbOf(name) === 'finalize')) return [];
  // Past the first, a thread that is known only by an old call has most likely ended.
  return places
    .sort((a, b) => TELLING_FIRST.indexOf(a.kind) - TELLING_FIRST.indexOf(b.kind))
    .filter(({ kind }, i) => i === 0 || kind !== 'after-call');
}

function stateOf({ kind, name, frames }: LastPlace): string {
  if (kind === 'crashed') return name;
  if (kind === 'exited') return 'exit';
  if (kind !== 'outside') return `${kind === 'in-call' ? 'in' : 'after'} ${name}`;
  const called = frames[siteIndexOf(frames) + 1]?.function;
  return called ? `in ${called}` : 'outside MPI';
}

/** Groups threads that stand in the same place, as STAT does. The smallest group, which is most often the cause, is first. */
export function groupLastStacks(trace: Trace, processes: readonly Process[]): LastStackRow[] {
  const groups = new Map<string, LastStackRow>();
  for (const process of processes) {
    for (const place of lastPlacesOf(trace, process)) {
      const [state, frames] = [stateOf(place), programFramesOf(place.frames)];
      const key = [state, ...frames.map(describeFrame)].join('\n');
      const group = entryOf(groups, key, () => ({ ranks: [], threads: 0, state, frames }));
      if (group.ranks.at(-1) !== process.rank) group.ranks.push(process.rank);
      group.threads++;
    }
  }
  return [...groups.values()].sort((a, b) => a.ranks.length - b.ranks.length);
}
