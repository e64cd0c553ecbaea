// Runs actions without MPI, to see whether they come to an end.
import { addTo, entryOf } from '../../base/maps.ts';
import { type Action, type End, type Request, ranksOf } from './actions.ts';
import { isReal } from './partners.ts';

export interface DryRank {
  actions: Action[];
  /** The world rank of an end's peer; -1 for none. */
  peerOf(end: End): number;
}

/** Something that a rank can wait for. */
interface Pending {
  rank: number;
  isDone: boolean;
  /** The call that began it, and for a message its end. */
  action: Action;
  end?: End;
}

/** A call that waits for something which MPI is free to end early: a standard send, or a collective. */
export interface Blocked {
  waiting: Action;
  begun: Action;
  send?: End;
}

/** Chooses which of the blocked calls go on, when no rank can. */
export type Relief = (blocked: Blocked[]) => Blocked[];

export function recordedPeer({ group, peer }: End): number {
  return group && peer >= 0 ? ranksOf(group)[peer] : -1;
}

/**
 * True if every rank ends and every message is taken. When `isStrict`, no send is buffered and every collective waits
 * for all members, as MPI may have it. A communicator of `recordedSize` members stands for all of these ranks.
 */
export function runsThrough(ranks: DryRank[], recordedSize: number, isStrict: boolean, relieve?: Relief): boolean {
  const channels = new Map<string, { areSends: boolean; waiting: Pending[]; taken: number }>();
  const instances = new Map<string, Pending[]>();
  const states = ranks.map(() => ({
    next: 0,
    awaited: [] as Pending[],
    byRequest: new Map<Request, Pending>(),
    ordinals: new Map<string, number>(),
  }));
  const ready = [...ranks.keys()];
  const finish = (pending: Pending): void => {
    pending.isDone = true;
    ready.push(pending.rank);
  };

  function post(rank: number, action: Action, end: End): Pending {
    const peer = isReal(end) || end.offset ? ranks[rank].peerOf(end) : -1;
    const pending = { rank, action, end, isDone: peer < 0 || (end.isSend && !isStrict && !end.isSynchronous) };
    if (peer < 0) return pending;
    const key = `${end.group?.index} ${end.isSend ? rank : peer} ${end.isSend ? peer : rank} ${end.tag}`;
    const channel = entryOf(channels, key, () => ({ areSends: end.isSend, waiting: [], taken: 0 }));
    if (channel.areSends === end.isSend) channel.waiting.push(pending);
    else {
      finish(channel.waiting[channel.taken++]);
      pending.isDone = true;
      if (channel.taken === channel.waiting.length) channels.delete(key);
    }
    return pending;
  }

  function join(rank: number, action: Action): Pending {
    const { collective, group } = action;
    const { ordinals } = states[rank];
    const sequence = collective?.sequence ?? '';
    addTo(ordinals, sequence, 1);
    const key = `${sequence} ${ordinals.get(sequence)} ${collective?.pattern}`;
    const pending = { rank, action, isDone: !isStrict };
    const members = entryOf(instances, key, () => []);
    const size = group?.members.length ?? 1;
    if (members.push(pending) === (size === recordedSize ? ranks.length : size) || size === 1) {
      members.forEach(finish);
      instances.delete(key);
    }
    return pending;
  }

  function relieved(): number | undefined {
    const blocked = states.flatMap(({ awaited, next }, rank) =>
      awaited
        .filter(({ isDone, end }) => !isDone && (!end || (end.isSend && !end.isSynchronous)))
        .map((pending) => ({
          waiting: ranks[rank].actions[next - 1],
          begun: pending.action,
          send: pending.end,
          pending,
        })),
    );
    const chosen = new Set(relieve?.(blocked));
    for (const it of blocked) if (chosen.has(it)) finish(it.pending);
    return ready.pop();
  }

  for (let rank = ready.pop(); rank !== undefined; rank = ready.pop() ?? relieved()) {
    const state = states[rank];
    while (state.awaited.every(({ isDone }) => isDone) && state.next < ranks[rank].actions.length) {
      const action = ranks[rank].actions[state.next++];
      const begun = (action.ends ?? []).map((end) => [post(rank, action, end), end.request] as const);
      if (action.collective) begun.push([join(rank, action), action.request]);
      state.awaited = begun.flatMap(([pending, request]) => (request || action.verb === 'Bsend' ? [] : pending));
      for (const [pending, request] of begun)
        if (request && action.verb !== 'Ibsend') state.byRequest.set(request, pending);
      for (const request of action.completes ?? []) {
        const pending = state.byRequest.get(request);
        if (pending && action.verb !== 'Request_free') state.awaited.push(pending);
        state.byRequest.delete(request);
      }
    }
  }
  const hasEnded = states.every(
    ({ next, awaited }, rank) => next === ranks[rank].actions.length && awaited.every(({ isDone }) => isDone),
  );
  return hasEnded && channels.size === 0 && instances.size === 0;
}
