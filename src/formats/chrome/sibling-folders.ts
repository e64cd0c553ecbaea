import { groupBy } from '../../base/maps.ts';
import type { Candidate, SeenFile } from '../reader.ts';
import { distributedInfoIn } from './envelope.ts';
import { ranksInPaths, workerOf } from './rank-names.ts';

/** torchtitan writes each profiling cycle of all ranks into such a folder. */
const CYCLE_FOLDER = /(^|\/)(iteration|iter|step|cycle)[-_]?\d+(?=\/|$)/i;

/** Files that state their ranks, and may be only some of a run. */
interface Share {
  candidate: Candidate;
  ranks: Set<number>;
  worldSize: number | undefined;
}

function folderOf({ candidate }: Share): string {
  return candidate.files[0].folder;
}

function familyOf({ candidate }: Share): string {
  return candidate.files[0].name.replace(/\d+/g, '#');
}

function joined(shares: Share[], path: string): Share {
  return {
    candidate: { format: 'chrome', path, files: shares.flatMap(({ candidate }) => candidate.files) },
    ranks: new Set(shares.flatMap(({ ranks }) => [...ranks])),
    worldSize: shares.find(({ worldSize }) => worldSize !== undefined)?.worldSize,
  };
}

/** Of many files only a few are opened, so their number is all that shows a whole world. */
function isWholeWorld({ candidate, worldSize = Infinity }: Share): boolean {
  return new Set(candidate.files.flatMap(({ name }) => workerOf(name) ?? [])).size >= worldSize;
}

function isOneRun(shares: Share[]): boolean {
  const worldSizes = new Set(shares.flatMap(({ worldSize }) => worldSize ?? []));
  const folders = shares.map(folderOf);
  if (worldSizes.size > 1 || new Set(folders).size < shares.length) return false;
  if (new Set(folders.map((folder) => folder.replace(CYCLE_FOLDER, '/'))).size === 1) return true;
  const rankCount = shares.reduce((sum, { ranks }) => sum + ranks.size, 0);
  return joined(shares, '').ranks.size === rankCount && !shares.some(isWholeWorld);
}

function joinBelow(parent: string, shares: Share[]): Share[] {
  if (shares.length < 2) return shares;
  if (isOneRun(shares)) return [joined(shares, parent)];
  return [...groupBy(shares, familyOf).values()].flatMap((family) =>
    family.length > 1 && isOneRun(family) ? [joined(family, family[0].candidate.files[0].file.path)] : family,
  );
}

/** Joins the folders of ranks or hosts, from the deepest up, where their files state different ranks of one world. */
export function joinSiblingFolders(candidates: Candidate[]): Candidate[] {
  if (candidates.length < 2) return candidates;
  const files = candidates.flatMap((candidate) => candidate.files);
  const named = ranksInPaths(files.map(({ file }) => file.path));
  const stated = new Map<SeenFile, { rank?: number; worldSize?: number }>(
    files.map((seen, index) => [seen, distributedInfoIn(seen.headText, seen.tailText) ?? named[index] ?? {}]),
  );
  const all = candidates.map((candidate): Share => {
    const own = candidate.files.map((seen) => stated.get(seen) ?? {});
    const worldSize = own.find((facts) => facts.worldSize !== undefined)?.worldSize;
    return { candidate, ranks: new Set(own.flatMap(({ rank }) => rank ?? [])), worldSize };
  });
  let shares = all.filter(({ ranks }) => ranks.size > 0);
  const deepest = shares.reduce((depth, share) => Math.max(depth, folderOf(share).split('/').length), 0);
  for (let depth = deepest - 1; depth >= 0; depth--) {
    const byParent = groupBy(shares, (share) => folderOf(share).split('/').slice(0, depth).join('/'));
    shares = [...byParent].flatMap(([parent, siblings]) => joinBelow(parent, siblings));
  }
  return [...shares, ...all.filter(({ ranks }) => ranks.size === 0)].map(({ candidate }) => candidate);
}
