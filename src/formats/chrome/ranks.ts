// Chrome JSON has pids, and no ranks. This gathers the pids of each rank once every file is read.

import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { countOf, formatCount } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { LaneRecord, ProcessRecord } from '../../model/records.ts';
import { groupBy } from '../reader.ts';
import { compareNaturally, rankInName } from '../runs.ts';
import type { FileFacts } from './envelope.ts';
import { ASYNC_LANE, type PidFacts, processKeyOf } from './threads.ts';

/** What a piece of a file said, apart from its events. */
export interface Note extends FileFacts {
  path: string;
  pids: Map<string, PidFacts>;
}

interface Pid extends PidFacts {
  pid: string;
  lanes: LaneRecord[];
}

/** The pids of one rank. The first is its main one. */
interface Row {
  file: Note;
  pids: Pid[];
  rank: number | undefined;
  isWholeFile: boolean;
}

function comparePids(a: string, b: string): number {
  const [left, right] = [a, b].map((pid) => (/^-?\d+$/.test(pid) ? Number(pid) : Infinity));
  return left === right ? compareNaturally(a, b) : left - right;
}

function defined<T extends object>(facts: T): Partial<T> {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) as Partial<T>;
}

function joinPieces(pieces: Note[]): Note {
  const pids = new Map<string, PidFacts>();
  for (const [pid, later] of pieces.flatMap((piece) => [...piece.pids])) {
    const known = pids.get(pid) ?? later;
    const threadNames = new Map([...known.threadNames, ...later.threadNames]);
    const threadOrders = new Map([...known.threadOrders, ...later.threadOrders]);
    pids.set(pid, { ...later, ...defined(known), threadNames, threadOrders });
  }
  return Object.assign({}, ...pieces.map(defined), { pids });
}

/** Processors before devices, and both before the pids that PyTorch names with words. */
function standingOf({ pid, isDevice, hasSlices }: Pid): number {
  return (hasSlices ? 0 : 4) + (/^\d+$/.test(pid) ? 0 : 2) + Number(isDevice === true);
}

function rowsOfFile(file: Note, lanesByKey: Map<string, LaneRecord[]>): Row[] {
  const all = [...file.pids]
    .map(([pid, facts]): Pid => ({ ...facts, pid, lanes: lanesByKey.get(processKeyOf(file.path, pid)) ?? [] }))
    .sort((a, b) => comparePids(a.pid, b.pid));
  const pids = all.filter(({ lanes, rank }) => lanes.length > 0 || rank !== undefined);
  const stated = pids.filter(({ rank }) => rank !== undefined);
  const rank = file.rank ?? rankInName(file.path);
  if (stated.length === 0 && (file.isPyTorch || rank !== undefined)) {
    return [{ file, pids: pids.sort((a, b) => standingOf(a) - standingOf(b)), rank, isWholeFile: true }];
  }
  const withSlices = pids.filter((pid) => pid.hasSlices || pid.rank !== undefined);
  const mains = withSlices.length > 0 ? withSlices : pids;
  const rows = mains.map((pid): Row => ({ file, pids: [pid], rank: pid.rank, isWholeFile: false }));
  // A pid of counters or instants alone is no rank, but is still shown.
  if (mains !== pids)
    rows[0].pids = rows[0].pids.concat(pids.filter((pid) => !pid.hasSlices && pid.rank === undefined));
  return rows;
}

function labelOf(pid: Pid, lane: LaneRecord, isMain: boolean): string {
  const given = pid.threadNames.get(lane.key);
  const fallback =
    lane.key === ASYNC_LANE ? 'async' : /^-?\d*$/.test(lane.key) ? `thread ${lane.key}`.trim() : lane.key;
  const thread = given && given !== lane.key ? given : fallback;
  if (pid.isDevice) return `${/^\d+$/.test(pid.pid) ? `GPU ${pid.pid}` : pid.pid} ${thread}`;
  return isMain || !/^\d+$/.test(pid.pid) ? thread : `${pid.name || `pid ${pid.pid}`}: ${thread}`;
}

function lanesOf(pid: Pid, isMain: boolean): LaneRecord[] {
  const placeOf = ({ key }: LaneRecord): number => {
    if (key === ASYNC_LANE) return 2;
    return key === pid.pid && !pid.isDevice && pid.rank === undefined ? 0 : 1;
  };
  const orderOf = ({ key }: LaneRecord): number => pid.threadOrders.get(key) ?? 0;
  return [...pid.lanes]
    .sort((a, b) => placeOf(a) - placeOf(b) || orderOf(a) - orderOf(b) || comparePids(a.key, b.key))
    .map((lane) => ({ ...lane, key: isMain ? lane.key : `${pid.pid}/${lane.key}`, label: labelOf(pid, lane, isMain) }));
}

function processOf({ file, pids, rank, isWholeFile }: Row, fallbackBaseNs: bigint | undefined): ProcessRecord {
  const main: Pid | undefined = pids[0];
  const worldSize = file.worldSize ?? main?.worldSize;
  if (Math.max(rank ?? 0, worldSize ?? 0) > LIMITS.ranks || (rank ?? 0) < 0) {
    throw new InputError(`${file.path}: it claims a rank beyond the limit of ${formatCount(LIMITS.ranks)} ranks`);
  }
  return {
    key: isWholeFile ? file.path : processKeyOf(file.path, main.pid),
    rank,
    worldSize,
    file: file.path,
    host: main?.host,
    pid: main?.rank === undefined && /^\d+$/.test(main?.pid ?? '') ? Number(main.pid) : undefined,
    label: main?.rank === undefined ? main?.name || (/^\d*$/.test(main?.pid ?? '') ? undefined : main.pid) : undefined,
    clockBaseNs: file.baseNs ?? fallbackBaseNs,
    communicators: new Map(),
    lanes: pids.flatMap((pid) => lanesOf(pid, pid === main)).map((lane, order) => ({ ...lane, order })),
  };
}

/** Numbers the rows that state no rank, and gives the ranks that they got. */
function guessRanks(rows: Row[]): number[] {
  const taken = new Set(rows.map((row) => row.rank));
  const pidOf = (row: Row): string => (row.isWholeFile ? '' : row.pids[0].pid);
  let next = 0;
  return rows
    .filter((row) => row.rank === undefined)
    .sort((a, b) => comparePids(pidOf(a), pidOf(b)) || compareNaturally(a.file.path, b.file.path))
    .map((row) => {
      while (taken.has(next)) next++;
      row.rank = next++;
      return row.rank;
    });
}

export function gatherRanks(
  pidRecords: ProcessRecord[],
  notes: Note[],
): { processes: ProcessRecord[]; findings: Finding[] } {
  const lanesByKey = new Map(pidRecords.map(({ key, lanes }) => [key, lanes]));
  const files = [...groupBy(notes, (note) => note.path).values()].map(joinPieces);
  const rows = files.flatMap((file) => rowsOfFile(file, lanesByKey));
  const byFile = rows.some((row) => row.isWholeFile && row.rank === undefined);
  const guessed = guessRanks(rows);
  // The base time comes last, so a cut file has lost it. The ranks of one run mostly share theirs.
  const baseNs = files.find((file) => file.baseNs !== undefined)?.baseNs;
  const isRelative = ({ pids }: Row): boolean =>
    pids.every(({ lanes }) => lanes.every((lane) => lane.originNs < 10n ** 18n));
  const processes = rows.map((row) => processOf(row, isRelative(row) ? baseNs : undefined));
  const basis = byFile
    ? 'each file became one, in the order of their names'
    : 'each pid with slices became one, in ascending order';
  const message = `The trace (${countOf(files.length, 'file')}) does not state its ranks, so ${basis}.`;
  const advice = 'Write one file for each rank, with rank<N> in its name.';
  return { processes, findings: guessed.length > 0 ? [finding('rank-guessed', guessed, message, { advice })] : [] };
}
