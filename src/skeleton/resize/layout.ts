// Whether a skeleton can run on another number of ranks, and how its ranks then lie.

import { type Action, ranksOf } from '../replay/actions.ts';
import { groupOfAction } from '../replay/handles.ts';
import { isReal } from '../replay/partners.ts';
import type { Phases } from '../replay/phases.ts';
import { type Dimension, findGrid } from './grid.ts';

export type Layout =
  | { kind: 'grid'; dimensions: Dimension[] }
  /** Rank 0 talks to each of the others, and they to nobody else. */
  | { kind: 'workers' }
  /** `reason` ends the sentence "It runs only on N ranks, because …". */
  | { kind: 'fixed'; reason: string };

function obstacleIn(action: Action, size: number): string | undefined {
  for (const group of [groupOfAction(action), action.creation?.made]) {
    const ranks = group ? ranksOf(group) : [];
    const isWorld = ranks.length === size && ranks.every((rank, place) => rank === place);
    const isSelf = ranks.length === 1 && !action.creation && !action.ends;
    if (group && !isWorld && !isSelf) return 'it has communicators of only some ranks, or of all in another order';
  }
  if (/^(Comm_create|Cart_sub)/.test(action.verb)) return 'it makes communicators from lists of ranks';
  if ((action.collective?.root ?? 0) > 0) return 'some of its collectives have another root than rank 0';
  return undefined;
}

function hasMasterAndWorkers(actions: Action[][]): boolean {
  const isSimple = ({ verb, ends = [], named }: Action, rank: number): boolean =>
    !verb.startsWith('Cart') &&
    !(rank === 0 && verb.startsWith('Sendrecv') && ends[0].peer !== ends[1].peer) &&
    [...ends, ...(named ? [named] : [])].filter(isReal).every(({ peer }) => (peer === 0) !== (rank === 0));
  return (
    actions.length > 2 &&
    actions[0].some(({ ends }) => ends) &&
    actions.every((own, rank) => own.every((action) => isSimple(action, rank)))
  );
}

/** `isStrict` says that the recorded actions end even if MPI buffers nothing, which must then hold on any size. */
export function layoutOf(phases: Phases, isStrict: boolean): Layout {
  const actions = phases.byRank.map((own) => own.flat());
  const size = actions.length;
  if (size === 1) return { kind: 'fixed', reason: 'one rank shows no pattern' };
  const all = actions.flat();
  for (const action of all) {
    const reason = obstacleIn(action, size);
    if (reason) return { kind: 'fixed', reason };
  }
  // MPI_Sendrecv_replace has room only for as much as it sends, whichever rank its new neighbour plays.
  const replaced = new Set(all.flatMap(({ verb, ends }) => (verb === 'Sendrecv_replace' ? ends?.[0].bytes : [])));
  if (replaced.size > 1) return { kind: 'fixed', reason: 'its calls of MPI_Sendrecv_replace differ in size' };
  if (hasMasterAndWorkers(actions)) return { kind: 'workers' };
  const grids = new Map(
    all.flatMap(({ verb, creation }) =>
      verb === 'Cart_create' && creation?.dims ? [[creation.dims.join(), creation.dims]] : [],
    ),
  );
  const [given] = grids.values();
  const dimensions = grids.size <= 1 && (given?.length ?? 0) <= 3 ? findGrid(phases, given, isStrict) : null;
  if (!dimensions) return { kind: 'fixed', reason: 'its messages form no ring, no grid, and no master with workers' };
  if (dimensions.some(({ stride }) => stride > 0)) return { kind: 'grid', dimensions };
  const isSmall = dimensions.every(({ extent }) => extent <= 2);
  return {
    kind: 'fixed',
    reason: isSmall
      ? 'so few ranks do not show how more would be linked; record it on more'
      : 'a dry run on other sizes of its ring or grid did not come to an end',
  };
}
