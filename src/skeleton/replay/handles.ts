// Numbers a rank's requests and communicators. A freed number is used again, so that each step uses the same ones.
import type { Group } from '../../analysis/base/groups.ts';
import { NO_PEER } from '../../model/ops.ts';
import { type Action, type Departures, type RankReplay, type Request, ranksOf } from './actions.ts';

export const WORLD = 0;
export const SELF = 1;

class Numbering {
  /** Descending. */
  private readonly freed: number[] = [];

  constructor(private unused: number) {}

  take(): number {
    return this.freed.pop() ?? this.unused++;
  }

  give(number: number): void {
    this.freed.splice(this.freed.findLastIndex((other) => other > number) + 1, 0, number);
  }
}

export function groupOfAction({ group, named, ends }: Action): Group | null | undefined {
  return group ?? named?.group ?? ends?.find((end) => end.group)?.group;
}

/** Communicators whose making the trace does not show are made first of all, in one order on every rank. */
export function addMissingCommunicators(ranks: RankReplay[], world: Group, departures: Departures): void {
  const [used, made] = [
    new Set<Group | null | undefined>(),
    new Set<Group | null | undefined>([world, null, undefined]),
  ];
  for (const { actions } of ranks) {
    for (const action of actions) {
      used.add(groupOfAction(action));
      made.add(action.creation?.made);
    }
  }
  const missing = [...used].filter((group): group is Group => !made.has(group) && ranksOf(group as Group).length > 1);
  for (const group of missing.sort((a, b) => b.index - a.index)) {
    departures.add(
      'The trace does not show how some communicators were made, so they are made from their members at the start',
      0,
    );
    const collective = { sequence: `${group.index}`, pattern: 'Comm_create_group', root: NO_PEER, bytes: 0 };
    for (const rank of ranksOf(group))
      ranks[rank].actions.unshift({
        verb: 'Comm_create_group',
        site: 0,
        startNs: -Infinity,
        durationNs: 0,
        gapNs: 0,
        group,
        collective,
        creation: { made: group },
      });
  }
}

/** The trace does not say which idle request `MPI_Request_free` freed. Any that is not started again will do. */
function chooseFreed(actions: Action[]): void {
  const lastUse = new Map<Request, number>();
  for (const [at, { ends = [], completes = [], request, verb }] of actions.entries()) {
    for (const used of [request, ...ends.map((end) => end.request), ...completes])
      if (used?.maker) lastUse.set(used, verb === 'Request_free' ? Infinity : at);
  }
  for (const [at, action] of actions.entries()) {
    if (action.verb !== 'Request_free' || action.completes?.length) continue;
    const idle = [...lastUse].find(([, usedAt]) => usedAt < at)?.[0];
    if (idle) lastUse.delete(idle);
    action.completes = idle ? [idle] : [];
  }
}

export function numberHandles({ actions }: RankReplay, world: Group): void {
  chooseFreed(actions);
  const [slots, comms] = [new Numbering(0), new Numbering(SELF + 1)];
  const commOf = new Map<Group | null | undefined, number>([[world, WORLD]]);
  for (const action of actions) {
    const { verb, request, completes = [], creation } = action;
    if (request && verb !== 'Cancel' && (request.isCompleted || request.maker)) request.slot = slots.take();
    for (const { slot, maker } of completes) if (!maker || verb === 'Request_free') slots.give(slot);
    action.comm = commOf.get(groupOfAction(action)) ?? SELF;
    if (creation) action.newComm = comms.take();
    if (creation?.made) commOf.set(creation.made, action.newComm as number);
    else if (creation) comms.give(action.newComm as number);
    if (verb === 'Comm_free') comms.give(action.comm);
  }
}
