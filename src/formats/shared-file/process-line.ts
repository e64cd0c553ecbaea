// The line that describes a process: how it is written, and how it is read.
import { LIMITS } from '../../base/limits.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import type { Stretch } from '../../model/scan.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { communicatorsOf, type MemberLists } from './communicators.ts';
import { type Disguise, NO_DISGUISE } from './disguise.ts';
import { STORED_OP_KINDS, type StoredProcess } from './format.ts';
import { laneFactsOf } from './lane-facts.ts';
import { itemOf } from './read-events.ts';

/** Naming every fact makes the compiler ask for a new one. */
type EveryFact = StoredProcess & Record<Exclude<keyof ProcessFacts, 'key'>, unknown>;

export function storedProcess(
  process: Process,
  index: number,
  { disguise, memberLists, cutOf }: { disguise: Disguise; memberLists: MemberLists; cutOf(lane: Lane): Stretch | null },
): EveryFact {
  const { rank, worldSize, host, pid, label, file, clockBaseNs = 0n, ending, lanes, gap } = process;
  const { cpuReadings, lastAliveNs, silentNs, isForeign } = process;
  const isPlain = disguise === NO_DISGUISE;
  const keyOf = (key: string): string => (isPlain ? key : String(lanes.findIndex((lane) => lane.key === key)));
  return {
    ...{ index, rank, worldSize, ending, cpuReadings, lastAliveNs, silentNs, isForeign },
    clockBaseNs: String(clockBaseNs),
    host: host && disguise.host(host),
    file: file && disguise.path(file),
    pid: isPlain ? pid : undefined,
    // A process's label is often its command line.
    label: isPlain ? label : undefined,
    communicators: memberLists.stored(process.communicators, disguise),
    gap: gap && {
      ...gap,
      lanes: gap.lanes.map((own) => ({ ...own, lane: keyOf(own.lane) })),
      // A part is matched without them.
      ops: (lanes.some(cutOf) ? [] : gap.ops).map((op) => ({ ...op, kind: STORED_OP_KINDS.indexOf(op.kind) })),
    },
    finalStacks: process.finalStacks?.map(({ lane, timeNs, frames, signal }) => ({
      lane: lane === null ? null : keyOf(lane),
      timeNs,
      frames: frames.map((frame) => disguise.frame(frame)),
      signal,
    })),
    lanes: lanes.map((lane) => ({
      key: keyOf(lane.key),
      label: disguise.term(lane.label),
      originNs: String(lane.originNs),
      ...laneFactsOf(lane, cutOf(lane), disguise),
    })),
  };
}

/** Processes of one rank are ordered by their keys. */
export function processKeyOf({ index }: StoredProcess): string {
  return String(index).padStart(8, '0');
}

export function startProcess(stored: StoredProcess, memberLists: Int32Array[], builder: PartBuilder): LaneWriter[] {
  const { index, lanes, communicators, clockBaseNs, ...facts } = stored;
  if (facts.rank >= LIMITS.ranks) throw new RangeError('too many ranks');
  const process = Object.assign(builder.process(processKeyOf(stored)), facts, {
    clockBaseNs: BigInt(clockBaseNs),
    gap: facts.gap && {
      ...facts.gap,
      ops: facts.gap.ops.map((op) => ({ ...op, kind: itemOf(STORED_OP_KINDS, op.kind) })),
    },
    communicators: communicatorsOf(communicators, memberLists),
  });
  const keys = new Set(lanes.map(({ key }) => key));
  return lanes.map(({ key, label, originNs }, order) =>
    Object.assign(builder.lane(process, keys.size === lanes.length ? key : order), {
      label,
      order,
      originNs: BigInt(originNs),
    }),
  );
}
