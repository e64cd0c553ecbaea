// The ranks that the names of files and folders give.

export interface NamedRank {
  rank: number;
  worldSize?: number;
}

const RANK = /(local[-_ ]?)?rank(?:[-_ ]?id)?[-_. =:]?[[({]?(\d{1,7})(?!\d)/gi;
const RANK_FOLDER = /^rank[-_. =]?\[?\d+\]?$/i;
const N_OF_M = /(?<!\d)(\d{1,7})[-_]?of[-_]?(\d{1,7})(?!\d)/i;
const STEP_WORD = /(step|iter|iteration|cycle|epoch)[-_. ]?$/i;

/** One way to read the paths: a rank for each, where it gives one. */
type Reading = (NamedRank | undefined)[];

function distinctIn(reading: Reading): number {
  return new Set(reading.flatMap((named) => (named ? [named.rank] : []))).size;
}

/** A name may hold several, as in `tp_rank0_rank8`. The rank within a node comes last. */
function ranksIn(name: string): NamedRank[] {
  const matches = [...name.matchAll(RANK)].sort((a, b) => Number(Boolean(a[1])) - Number(Boolean(b[1])));
  return matches.map(([, , digits]) => ({ rank: Number(digits) }));
}

function readingsOf(names: string[]): Reading[] {
  const ranks = names.map(ranksIn);
  const most = ranks.reduce((count, own) => Math.max(count, own.length), 0);
  if (most > 0) return Array.from({ length: most }, (_, place) => ranks.map((own) => own[place]));
  const pairs = names.map((name) => N_OF_M.exec(name)?.slice(1).map(Number));
  const first = pairs.some((pair) => pair && pair[0] === pair[1]) ? 1 : 0;
  const isInWorld = ([n, m]: number[]): boolean => n >= first && n - first < m;
  return [pairs.map((pair) => (pair && isInWorld(pair) ? { rank: pair[0] - first, worldSize: pair[1] } : undefined))];
}

/** A folder such as `lora_rank8` that holds all the files names the run, and no rank. */
function readingsOfFolders(paths: string[]): Reading[] {
  const nearest = paths.map(
    (path) =>
      path
        .split('/')
        .slice(0, -1)
        .findLast((name) => ranksIn(name).length > 0 || N_OF_M.test(name)) ?? '',
  );
  const isOwn = nearest.every((name) => RANK_FOLDER.test(name));
  return readingsOf(nearest).filter((reading) => isOwn || distinctIn(reading) > 1);
}

/** Of the numbers that differ from file to file, the smallest: the others are pids and times. */
function numbersThatTellApart(names: string[]): number[] | undefined {
  if (names.length < 2 || !names.every((name) => /rank(?!line)/i.test(name))) return undefined;
  const numbers = names.map((name) =>
    [...name.matchAll(/\d+/g)].map((match) => (STEP_WORD.test(name.slice(0, match.index)) ? NaN : Number(match[0]))),
  );
  const greatest = (column: number[]): number => column.reduce((a, b) => Math.max(a, b));
  return numbers[0]
    .map((_, place) => numbers.map((own) => own[place]))
    .filter((column) => new Set(column).size === names.length && greatest(column) < 2 ** 20)
    .sort((a, b) => greatest(a) - greatest(b))[0];
}

/** For the files of one run, in their order. Where a path can be read in several ways, the one that tells most apart wins. */
export function ranksInPaths(paths: string[]): Reading {
  const names = paths.map((path) => path.slice(path.lastIndexOf('/') + 1));
  const readings = [...readingsOf(names), ...readingsOfFolders(paths)].sort((a, b) => distinctIn(b) - distinctIn(a));
  const [best] = readings;
  const numbers = distinctIn(best) > 1 ? undefined : numbersThatTellApart(names);
  // `rank8_0` to `rank8_3` are four ranks of a run, but `rank0_0` to `rank0_3` are the cycles of one.
  const isRunName = best[0]?.rank !== 0 && numbers?.every((number) => number < names.length);
  if (numbers && (distinctIn(best) === 0 || isRunName)) return numbers.map((rank) => ({ rank }));
  return paths.map((_, index) => readings.find((reading) => reading[index])?.[index]);
}

/** PyTorch's TensorBoard handler names a file WORKER.TIME.pt.trace.json, where the worker is one process. */
export function workerOf(name: string): string | undefined {
  return /^(.+)\.\d+\.pt\.trace\.json$/.exec(name)?.[1];
}
