// Makes the ranks of a trace from its pids, once every file is read.

import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { groupBy } from '../../base/maps.ts';
import { countOf, formatCount } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { LaneRecord, ProcessRecord } from '../../model/records.ts';
import { compareNaturally } from '../runs.ts';
import { groupPids, type Note, type Pid, type PidGroup } from './pid-groups.ts';
import { comparePids, lanesOf, mainPidOf } from './rank-lanes.ts';
import { type PidFacts, processKeyOf } from './threads.ts';

const GUESSES: Record<PidGroup['basis'], string> = {
  file: 'each file became one, in the order of their names',
  tracks: 'the pids that name the tracks of one process became one, in the order of the files',
  label: '',
  pid: 'each pid with slices became one, in ascending order',
};

function defined<T extends object>(facts: T): Partial<T> {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as Partial<T>;
}

function joinPieces(pieces: Note[]): Note {
  const pids = new Map<string, PidFacts>();
  for (const [pid, later] of pieces.flatMap((piece) => [...piece.pids])) {
    const known = pids.get(pid) ?? later;
    const threadNames = new Map([...known.threadNames, ...later.threadNames]);
    const threadOrders = new Map([...known.threadOrders, ...later.threadOrders]);
    const streams = new Set([...known.streams, ...later.streams]);
    pids.set(pid, { ...later, ...defined(known), threadNames, threadOrders, streams });
  }
  return Object.assign({}, ...pieces.map(defined).reverse(), { pids });
}

function pidsOf(file: Note, lanesByKey: Map<string, LaneRecord[]>): Pid[] {
  return [...file.pids]
    .map(([pid, facts]): Pid => ({ ...facts, pid, lanes: lanesByKey.get(processKeyOf(file.path, pid)) ?? [] }))
    .filter(({ lanes, rank }) => lanes.length > 0 || rank !== undefined)
    .sort((a, b) => comparePids(a.pid, b.pid));
}

/** A name that only repeats the rank is left out. */
function nameOf({ basis, label }: PidGroup, main: Pid | undefined): string | undefined {
  if (basis === 'tracks' || main?.rank !== undefined) return label;
  if (label && !label.startsWith('rank')) return label;
  const name = main?.name || (/^\d*$/.test(main?.pid ?? '') ? undefined : main?.pid);
  return /^\W*rank\W*\d+\W*\d*$/i.test(name ?? '') ? undefined : name;
}

function processOf(group: PidGroup, fallbackBaseNs: bigint | undefined): ProcessRecord {
  const { file, rank = 0, basis } = group;
  const main = mainPidOf(group);
  const worldSize = file.worldSize ?? main?.worldSize ?? file.named?.worldSize;
  if (Math.max(rank, worldSize ?? 0) > LIMITS.ranks || rank < 0) {
    throw new InputError(`${file.path}: it claims a rank beyond the limit of ${formatCount(LIMITS.ranks)} ranks`);
  }
  const isRelative = group.pids.every(({ lanes }) => lanes.every((lane) => lane.originNs < 10n ** 18n));
  return {
    key: basis === 'file' || !main ? file.path : processKeyOf(file.path, main.pid),
    rank,
    // A merged file keeps the header of one of its ranks, whose world may be a part of the job.
    worldSize: basis === 'label' && worldSize !== undefined ? Math.max(worldSize, rank + 1) : worldSize,
    file: file.path,
    host: main?.host,
    pid:
      basis !== 'tracks' && main?.rank === undefined && /^\d+$/.test(main?.pid ?? '') ? Number(main?.pid) : undefined,
    label: nameOf(group, main),
    clockBaseNs: file.baseNs ?? (isRelative ? fallbackBaseNs : undefined),
    communicators: new Map(),
    lanes: lanesOf(group),
  };
}

/** Numbers the groups that state no rank, and gives them. */
function guessRanks(groups: PidGroup[]): PidGroup[] {
  const taken = new Set(groups.map(({ rank }) => rank));
  const pidOf = ({ basis, pids }: PidGroup): string => (basis === 'pid' ? pids[0].pid : '');
  const guessed = groups
    .filter(({ rank }) => rank === undefined)
    .sort((a, b) => comparePids(pidOf(a), pidOf(b)) || compareNaturally(a.file.path, b.file.path));
  let next = 0;
  for (const group of guessed) {
    while (taken.has(next)) next++;
    group.rank = next++;
  }
  return guessed;
}

function spanOf({ lanes, clockBaseNs = 0n }: ProcessRecord): { fromNs: number; toNs: number } {
  const baseNs = (lane: LaneRecord): number => Number(clockBaseNs + lane.originNs);
  return {
    fromNs: lanes.reduce((ns, lane) => Math.min(ns, baseNs(lane) + lane.fromNs), Infinity),
    toNs: lanes.reduce((ns, lane) => Math.max(ns, baseNs(lane) + lane.toNs), -Infinity),
  };
}

/** Profiling cycles of one rank from another process, as after a restart, have threads of their own in its row. */
function joinRestarts(copies: ProcessRecord[]): ProcessRecord[] {
  const joined: ProcessRecord[] = [];
  for (const [place, later] of copies.toSorted((a, b) => spanOf(a).fromNs - spanOf(b).fromNs).entries()) {
    const earlier = joined.find((process) => spanOf(process).toNs <= spanOf(later).fromNs);
    if (!earlier) {
      joined.push(later);
      continue;
    }
    const shiftNs = (later.clockBaseNs ?? 0n) - (earlier.clockBaseNs ?? 0n);
    for (const lane of later.lanes)
      earlier.lanes.push({ ...lane, key: `${place}/${lane.key}`, originNs: lane.originNs + shiftNs });
  }
  return joined;
}

export function gatherRanks(
  pidRecords: ProcessRecord[],
  notes: Note[],
): { processes: ProcessRecord[]; findings: Finding[] } {
  const lanesByKey = new Map(pidRecords.map(({ key, lanes }) => [key, lanes]));
  const files = [...groupBy(notes, (note) => note.path).values()].map(joinPieces);
  const groups = files.flatMap((file) => groupPids(file, pidsOf(file, lanesByKey)));
  const guessed = guessRanks(groups);
  // The base time comes last, so a cut file has lost it. The ranks of one run mostly share theirs.
  const baseNs = files.find((file) => file.baseNs !== undefined)?.baseNs;
  const byRank = groupBy(groups, ({ rank, file }) => `${rank} ${file.isPyTorch ? '' : file.path}`);
  const processes = [...byRank.values()].flatMap((copies) => {
    const records = copies.map((group) => processOf(group, baseNs));
    return copies[0].file.isPyTorch ? joinRestarts(records) : records;
  });
  for (const { lanes } of processes) for (const [order, lane] of lanes.entries()) lane.order = order;
  if (guessed.length === 0) return { processes, findings: [] };
  const message = `The trace (${countOf(files.length, 'file')}) does not state its ranks, so ${GUESSES[guessed[0].basis]}.`;
  const advice = 'Write one file for each rank, with rank<N> in its name.';
  const ranks = guessed.map(({ rank }) => rank as number);
  return { processes, findings: [finding('rank-guessed', ranks, message, { advice })] };
}
