// Chrome JSON has pids, and no ranks. This tells which pids of one file are a rank.
import { groupBy } from '../../base/maps.ts';
import type { LaneRecord } from '../../model/records.ts';
import type { FileFacts } from './envelope.ts';
import type { NamedRank } from './rank-names.ts';
import type { PidFacts, Thread } from './threads.ts';

/** A piece of a file, or all the files of one process, apart from the events. */
export interface Note extends FileFacts {
  path: string;
  named: NamedRank | undefined;
  pids: Map<string, PidFacts>;
  former: FormerNote;
}

/** What it takes to tell how version 0.1 read a piece. */
export interface FormerNote {
  path: string;
  originNs: bigint;
  threads: Pick<Thread, 'pid' | 'tid' | 'sums'>[];
  /** 0.1 could lose such a record at the edge of a chunk. */
  hasIndentedLists: boolean;
}

export interface Pid extends PidFacts {
  pid: string;
  lanes: LaneRecord[];
}

/** The pids of one rank. */
export interface PidGroup {
  file: Note;
  pids: Pid[];
  rank: number | undefined;
  /** What the pids have in common. */
  basis: 'label' | 'file' | 'tracks' | 'pid';
  label?: string;
}

const RANK_LABEL = /(?<![a-z])rank[-_ =:#]*\[?(\d{1,7})(?!\d)/i;
const AXIS_LABEL = /(?<![A-Za-z])([DPCTE]P)[-_ ]?(\d{1,7})(?!\d)/gi;
/** From the one that changes slowest with the rank. */
const AXES = ['DP', 'PP', 'CP', 'TP', 'EP'];

/** The tracks of rocprof, XLA and PyTorch's old profiler. */
const TRACK_NAME =
  /^((host|cpu)( threads?)?|cop(y|ies)|mem(ory )?cop(y|ies)|(gpu|device)[ :#[]*\d*\]?( \(.*\))?|((cpu|host) )?((hip|hsa|kfd|cuda|roctx) )?api|(hip|hsa) (activity|ops).*|markers and ranges|roctx|(cpu|cuda) functions)$|\/(host|device):\w+/i;
const TENSOR_NAME = /horovod|^(allreduce|allgather|broadcast)[._]/i;

interface Label {
  text: string;
  /** A rank, or a place on each of `AXES`. */
  place: number[];
}

function labelIn(text = ''): Label | undefined {
  const rank = RANK_LABEL.exec(text)?.[1];
  if (rank !== undefined) return { text: `rank ${Number(rank)}`, place: [Number(rank)] };
  const axes = [...text.matchAll(AXIS_LABEL)];
  const place = AXES.map((axis) => Number(axes.find(([, name]) => name.toUpperCase() === axis)?.[2] ?? 0));
  return axes.length === 0 ? undefined : { text: axes.map(([label]) => label).join('-'), place };
}

/** Tells apart the ranks of a merged file while it is read. */
export function labelOfPid(pid: string): string {
  return labelIn(pid)?.text ?? '';
}

/** An axis on which all differ is the rank. Else the ranks count through the axes. */
function ranksOf(labels: Label[]): number[] {
  const own = [3, 0, 1, 2, 4].find(
    (axis) => new Set(labels.map(({ place }) => place[axis] ?? -1)).size === labels.length,
  );
  if (labels.every(({ place }) => place.length === 1)) return labels.map(({ place }) => place[0]);
  if (own !== undefined && labels.every(({ place }) => place.length > 1)) return labels.map(({ place }) => place[own]);
  const sorted = labels.toSorted((a, b) => a.place.map((value, axis) => value - b.place[axis]).find(Boolean) ?? 0);
  const places = new Map(sorted.map((label, rank) => [label, rank]));
  return labels.map((label) => places.get(label) as number);
}

/** By the labels in the pids themselves, or else in their names. Gives the unlabelled pids too. */
function groupsByLabel(file: Note, pids: Pid[]): { groups: PidGroup[]; others: Pid[] } {
  const sources = (['pid', 'name', 'labels'] as const).map((source) => {
    const byLabel = groupBy(pids, (pid) => labelIn(pid[source])?.text ?? '');
    const others = byLabel.get('') ?? [];
    byLabel.delete('');
    return { byLabel, others };
  });
  const { byLabel, others } =
    sources.find((source) => source.byLabel.size > 1) ??
    sources.find((source) => source.byLabel.size > 0) ??
    sources[0];
  const ranks = ranksOf([...byLabel.keys()].map((text) => labelIn(text) as Label));
  const groups = [...byLabel].map(
    ([label, own], index): PidGroup => ({ file, pids: own, rank: ranks[index], basis: 'label', label }),
  );
  return { groups, others };
}

function isHorovod(pids: Pid[]): boolean {
  return pids.some(({ isTensor, name = '' }) => isTensor || TENSOR_NAME.test(name));
}

/** XLA puts the host's name before those of its tracks, and one file may hold several hosts. */
function groupsOfTracks(file: Note, pids: Pid[]): PidGroup[] | null {
  if (isHorovod(pids)) return [{ file, pids, rank: undefined, basis: 'tracks' }];
  const busy = pids.filter(({ hasSlices }) => hasSlices);
  const names = busy.map(({ name, pid }) => (name || pid).trim()).filter((name) => TRACK_NAME.test(name));
  if (names.length === 0 || 2 * names.length < busy.length || new Set(names).size < names.length) return null;
  const hostOf = ({ name = '' }: Pid): string => /^(.*?)\s*\/(host|device):/.exec(name)?.[1] ?? '';
  const hosts = [...groupBy(pids, hostOf)];
  const named = hosts.filter(([host]) => host !== '');
  if (named.length < 2) return [{ file, pids, rank: undefined, basis: 'tracks' }];
  named[0][1].push(...pids.filter((pid) => hostOf(pid) === ''));
  return named.map(([label, own]) => ({ file, pids: own, rank: undefined, basis: 'tracks', label }));
}

/** Each pid with slices is a rank. One of counters or instants alone is none, but is still shown, with `first`. */
function withGroupPerPid(first: PidGroup[], file: Note, pids: Pid[], isRank: (pid: Pid) => boolean): PidGroup[] {
  const mains = first.length > 0 || pids.some(isRank) ? pids.filter(isRank) : pids;
  const groups = [...first, ...mains.map((pid): PidGroup => ({ file, pids: [pid], rank: pid.rank, basis: 'pid' }))];
  if (mains !== pids) groups[0].pids = groups[0].pids.concat(pids.filter((pid) => !isRank(pid)));
  return groups;
}

/** `pids` have events or state a rank, and are in ascending order. */
export function groupPids(file: Note, pids: Pid[]): PidGroup[] {
  const isRank = (pid: Pid): boolean => pid.hasSlices === true || pid.rank !== undefined;
  if (pids.some(({ rank }) => rank !== undefined)) return withGroupPerPid([], file, pids, isRank);
  const { groups, others } = isHorovod(pids) ? { groups: [], others: pids } : groupsByLabel(file, pids);
  if (groups.length > 1) return withGroupPerPid(groups, file, others, isRank);
  const labelled = others.some(isRank) ? undefined : groups[0]?.rank;
  const tracks = file.isPyTorch ? null : groupsOfTracks(file, pids);
  const isRankLabel = groups[0]?.label?.startsWith('rank');
  const rank = file.rank ?? file.named?.rank ?? (isRankLabel ? labelled : undefined);
  if (file.isPyTorch || rank !== undefined) return [{ file, pids, rank, basis: tracks ? 'tracks' : 'file' }];
  return tracks ?? withGroupPerPid([], file, pids, isRank);
}
