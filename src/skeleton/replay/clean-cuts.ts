// Ranks see the edge between two steps at different calls, so a message may be sent in one step and received in the
// next, which could then not be repeated. Each edge is moved on until nothing reaches over it, if that is possible
// before the next edge.
import { type Action, placeIn, type RankReplay } from './actions.ts';
import { channelOf, isReal } from './partners.ts';

interface Place {
  rank: number;
  at: number;
}

/** For each action, those that must be on its side of an edge: the rest of its message, request or collective. */
function tiesOf(ranks: RankReplay[]): Map<Action, Place[][]> {
  const [ties, groups] = [new Map<Action, Place[][]>(), new Map<unknown, Place[]>()];
  const counts = new Map<string, number>();
  const nth = (key: string, side: unknown): string => {
    const count = (counts.get(`${key} ${side}`) ?? 0) + 1;
    counts.set(`${key} ${side}`, count);
    return `${key} #${count}`;
  };
  for (const [rank, { actions }] of ranks.entries()) {
    for (const [at, action] of actions.entries()) {
      const { ends = [], request, completes = [], collective, group } = action;
      const keys = [
        ...ends.flatMap((end) =>
          isReal(end) && end.group ? nth(channelOf(end, placeIn(end.group, rank)), end.isSend) : [],
        ),
        ...[request, ...completes].filter((own) => own && !own.maker),
        ...(collective && group ? [nth(collective.sequence, rank)] : []),
      ];
      for (const key of keys) if (!groups.has(key)) groups.set(key, []);
      const own = keys.map((key) => groups.get(key) as Place[]);
      for (const places of own) places.push({ rank, at });
      ties.set(action, own);
    }
  }
  return ties;
}

/** `cuts` has, for each edge in order and each rank, the number of actions before the edge. It is changed in place. */
export function cleanCuts(ranks: RankReplay[], cuts: number[][]): void {
  const ties = tiesOf(ranks);
  // By rank: how many of its actions the actions before `taken` draw with them.
  let [taken, drawn] = [ranks.map(() => 0), ranks.map(() => 0)];
  const advance = (from: number[], to: number[], reach: number[]): void => {
    const seen = new Set<Place[]>();
    for (const [rank, { actions }] of ranks.entries()) {
      for (const action of actions.slice(from[rank], to[rank])) {
        for (const places of ties.get(action) ?? []) {
          if (!seen.has(places)) for (const tied of places) reach[tied.rank] = Math.max(reach[tied.rank], tied.at + 1);
          seen.add(places);
        }
      }
    }
  };
  for (const [edge, cut] of cuts.entries()) {
    advance(taken, cut, drawn);
    taken = cut;
    const next = cuts[edge + 1] ?? ranks.map(({ actions }) => actions.length - 1);
    const reach = [...drawn];
    let moved = cut;
    const isBeyond = (limits: number[]): boolean => reach.some((count, rank) => count > limits[rank]);
    while (isBeyond(moved) && !isBeyond(next)) {
      const from = moved;
      moved = from.map((count, rank) => Math.max(count, reach[rank]));
      advance(from, moved, reach);
    }
    const leavesAStep = moved.some((count, rank) => count < next[rank]) || edge + 1 === cuts.length;
    if (!isBeyond(moved) && leavesAStep) [cuts[edge], taken, drawn] = [moved, moved, reach];
  }
}
