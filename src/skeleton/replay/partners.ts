// Holds the ranks' actions against each other: what has no partner is left out, and the sizes of partners are made to fit.
import { append, entryOf } from '../../base/maps.ts';
import { ANY_SOURCE, ANY_TAG, NULL_PEER } from '../../model/ops.ts';
import { type Action, type Departures, type End, placeIn, type RankReplay, ranksOf } from './actions.ts';
import { fitSizes, type Participant } from './collective-sizes.ts';

export interface Completeness {
  /** The run hung: calls without a partner are the point. */
  keepsUnpaired: boolean;
  /** The trace has every send and receive, so those without a partner are the last of their channel. */
  hasAllMessages: boolean;
  /** A collective's size is what one peer has, not the sum over peers. */
  statesShares: boolean;
}

export function isReal(end: End): boolean {
  return end.peer !== NULL_PEER && !end.isCancelled && !end.isLeftOut;
}

export function channelOf({ group, isSend, peer, tag }: End, place: number): string {
  return `${group?.index} ${isSend ? place : peer} ${isSend ? peer : place} ${tag}`;
}

function pairMessages(
  ranks: RankReplay[],
  { keepsUnpaired, hasAllMessages }: Completeness,
  departures: Departures,
): void {
  const channels = new Map<string, [receives: End[], sends: End[]]>();
  const roomByGroup = new Map<unknown, number>();
  const receives: End[] = [];
  const leaveOut = (ends: End[]): void => {
    for (const end of ends) end.isLeftOut = true;
    if (ends.length > 0)
      departures.add('Sends and receives whose partner is not in the trace are left out', ends.length);
  };
  for (const { rank, actions } of ranks) {
    for (const end of actions.flatMap(({ ends }) => ends ?? [])) {
      const { group, peer, tag, isSend } = end;
      const isWild = peer === ANY_SOURCE || (tag === ANY_TAG && peer !== NULL_PEER);
      if (!isSend) receives.push(end);
      if (!group || peer >= ranksOf(group).length || (peer < 0 && peer !== NULL_PEER && !isWild)) leaveOut([end]);
      else if (isWild && isReal(end) && !keepsUnpaired) leaveOut([end]);
      else if (isReal(end) && !isWild) {
        const key = channelOf(end, placeIn(group, rank));
        const channel = entryOf(channels, key, (): [End[], End[]] => [[], []]);
        channel[Number(isSend)].push(end);
      }
      if (isSend) roomByGroup.set(group, Math.max(roomByGroup.get(group) ?? 0, end.bytes));
    }
  }
  for (const end of receives) end.bytes = roomByGroup.get(end.group) ?? 0;
  if (keepsUnpaired) return;
  for (const [posted, sent] of channels.values()) {
    if (posted.length === sent.length) continue;
    const paired = hasAllMessages ? Math.min(posted.length, sent.length) : 0;
    leaveOut([...posted.slice(paired), ...sent.slice(paired)]);
  }
  // A probe would wait for ever for a message that is left out.
  for (const { rank, actions } of ranks) {
    for (const action of actions) {
      const end = action.verb === 'Probe' ? action.named : undefined;
      if (!end || end.peer === NULL_PEER) continue;
      const [posted, sent] = (end.group && channels.get(channelOf(end, placeIn(end.group, rank)))) ?? [[], []];
      action.isLeftOut = sent.length === 0 || sent.length !== posted.length;
    }
  }
}

function pairCollectives(ranks: RankReplay[], completeness: Completeness, departures: Departures): void {
  const instances = new Map<string, Participant[]>();
  for (const { rank, actions } of ranks) {
    const counts = new Map<string, number>();
    for (const action of actions) {
      const { collective, group } = action;
      if (!collective || !group) continue;
      const ordinal = counts.get(collective.sequence) ?? 0;
      counts.set(collective.sequence, ordinal + 1);
      append(instances, `${collective.sequence} ${ordinal}`, { action, collective, place: placeIn(group, rank) });
    }
  }
  for (const members of instances.values()) {
    const size = members[0].action.group?.members.length ?? 0;
    const isWhole = members.length === size && members.every(({ action }) => action.verb === members[0].action.verb);
    if (isWhole || completeness.keepsUnpaired) {
      for (const verb of new Set(members.map(({ action }) => action.verb)))
        fitSizes(
          members.filter(({ action }) => action.verb === verb),
          size,
          completeness.statesShares,
          departures,
        );
    } else {
      for (const { action } of members) action.isLeftOut = true;
      departures.add('Collectives that the trace lacks on some members are left out', members.length);
    }
  }
}

function withoutLeftOut(actions: Action[]): Action[] {
  const kept: Action[] = [];
  let carriedNs = 0;
  for (const action of actions) {
    const { ends, verb, request, completes } = action;
    if (ends?.some(({ isLeftOut }) => isLeftOut)) {
      if (verb.startsWith('Sendrecv'))
        action.ends = ends.map((end) => (end.isLeftOut ? { ...end, peer: NULL_PEER, isLeftOut: false } : end));
      else action.ends = ends.filter(({ isLeftOut }) => !isLeftOut);
      action.isLeftOut = ends.every(({ isLeftOut }) => isLeftOut);
    }
    if (request && (action.isLeftOut || (action.named && !action.named.group)))
      request.isLeftOut = action.isLeftOut = true;
    if (verb === 'Cancel' && request?.isLeftOut) action.isLeftOut = true;
    if (completes) action.completes = completes.filter(({ isLeftOut }) => !isLeftOut);
    action.gapNs += carriedNs;
    // A wait for nothing returns at once, so the time that it took in the run must pass otherwise.
    carriedNs = action.isLeftOut
      ? action.gapNs + action.durationNs
      : action.completes?.length === 0
        ? action.durationNs
        : 0;
    if (!action.isLeftOut) kept.push(action);
  }
  return kept;
}

/** False if a message was left out. */
export function fitPartners(ranks: RankReplay[], completeness: Completeness, departures: Departures): boolean {
  pairMessages(ranks, completeness, departures);
  const isWhole = ranks.every(({ actions }) =>
    actions.every(({ ends = [] }) => ends.every(({ isLeftOut }) => !isLeftOut)),
  );
  pairCollectives(ranks, completeness, departures);
  for (const replay of ranks) replay.actions = withoutLeftOut(replay.actions);
  return isWhole;
}
