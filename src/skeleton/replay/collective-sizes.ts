// A trace gives one size for each member of a collective: the larger of what it gave and took. The calls need more.
import { sum } from '../../base/numbers.ts';
import type { Action, Collective, Departures } from './actions.ts';

export interface Participant {
  action: Action;
  collective: Collective;
  place: number;
}

const EVEN_SHARES = 'The trace lacks the size for each peer of some collectives, so their bytes are shared evenly';

function evenly(bytes: number, size: number): number[] {
  return Array.from({ length: size }, (_, place) => Math.floor(bytes / size) + Number(place < bytes % size));
}

/** Each member's own share of a gather or a scatter with a size for each. The root states only the sum. */
function sharesToRoot(members: Participant[], size: number, root: number, statesShares: boolean): number[] {
  const shares = new Array<number>(size).fill(0);
  for (const { place, collective } of members) shares[place] = collective.bytes;
  if (!statesShares) shares[root] = Math.max(0, 2 * shares[root] - sum(shares));
  return shares;
}

/** Sets the sizes of all members' calls of one collective, so that they agree as MPI demands. */
export function fitSizes(members: Participant[], size: number, statesShares: boolean, departures: Departures): void {
  const all = members.map(({ collective }) => collective);
  const { pattern } = all[0];
  const sizes = all.map(({ bytes }) => bytes).filter((bytes) => bytes > 0);
  // Some tools give the root the sum over all members, and some give the other members nothing.
  const leastBytes = sizes.reduce((a, b) => Math.min(a, b), sizes[0] ?? 0);
  const isRooted = /^(Bcast|Reduce|Gatherv?|Scatterv?)$/.test(pattern);
  const root = all.find((member) => member.root >= 0 && member.root < size)?.root ?? 0;
  if (isRooted && all.every((member) => member.root < 0))
    departures.add('The trace lacks the root of some collectives, so it is rank 0', members.length);
  const stated = (list: number[] | undefined, bytes: number): number[] => {
    if (list?.length === size) return list;
    if (bytes > 0) departures.add(EVEN_SHARES);
    return evenly(bytes, size);
  };
  if (/^Alltoall[vw]$/.test(pattern)) {
    const sends = new Array<number[]>(size).fill(evenly(0, size));
    // In place, a member states only what it receives, which is also what it sends.
    for (const { place, collective } of members)
      sends[place] = stated(collective.sends ?? collective.receives, collective.bytes);
    for (const { place, collective } of members)
      Object.assign(collective, { sends: sends[place], receives: sends.map((row) => row[place]) });
    return;
  }
  const listed = all
    .map(({ sends, receives }) => (pattern.endsWith('atherv') ? receives : (sends ?? receives)))
    .find((list) => list?.length === size);
  let shares: number[] | undefined;
  if (/^(Gather|Scatter)v$/.test(pattern)) shares = listed ?? sharesToRoot(members, size, root, statesShares);
  else if (pattern === 'Allgatherv' && statesShares) shares = sharesToRoot(members, size, root, true);
  else if (/^(Allgatherv|Reduce_scatter)$/.test(pattern)) shares = stated(listed, leastBytes);
  const isSum = /^(Allgather|Alltoall|Reduce_scatter_block)$/.test(pattern) && !statesShares;
  for (const { place, collective } of members) {
    if (!isRooted || collective.root < 0 || collective.root >= size) collective.root = root;
    collective.bytes = shares ? shares[place] : isSum ? Math.floor(leastBytes / size) : leastBytes;
    collective.receives = shares && (isRooted && place !== collective.root ? [] : shares);
    collective.sends = undefined;
  }
}
