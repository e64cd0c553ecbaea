// What is still in flight when the trace ends, and what MPI's rules would match among it.
import { append, entryOf } from '../../base/maps.ts';
import { ANY_SOURCE, ANY_TAG } from '../../model/ops.ts';
import type { MatchQueues, OnMatch, PostedReceives } from './match-queues.ts';
import { EndState, type MessageEnd } from './requests.ts';
import { isTooLate } from './withdrawn.ts';

export interface Leftovers {
  /** Sends that no receive takes, by receiving process. */
  sendsTo: Map<number, MessageEnd[]>;
  /** Receives that no send feeds, complete or not. */
  receives: MessageEnd[];
  /** Sends without a partner that an active wildcard may have taken in place of the one that it was given. */
  contested: Set<MessageEnd>;
}

export function fits(send: MessageEnd, pattern: MessageEnd): boolean {
  return (
    (!pattern.member || pattern.member.group === send.member?.group) &&
    (pattern.peerRank === ANY_SOURCE || pattern.peerRank === send.posting.rank) &&
    (pattern.tag === ANY_TAG || pattern.tag === send.tag)
  );
}

/** A wildcard that never completed takes its message only after all receives that did complete have theirs. */
export function settleLeftovers(queues: MatchQueues, postedByProcess: PostedReceives[], pair: OnMatch): Leftovers {
  const wildcards = postedByProcess.map((posted) => {
    const held = posted.held.splice(0);
    for (const receive of held) if (!receive.isUnresolved) queues.addReceive(receive);
    return held.filter(({ isUnresolved }) => isUnresolved);
  });
  const leftovers: Leftovers = { sendsTo: new Map(), receives: [], contested: new Set() };
  for (const end of queues.drain()) {
    if (end.isSend) append(leftovers.sendsTo, end.channel?.receiver, end);
    else leftovers.receives.push(end);
  }
  for (const [process, patterns] of wildcards.entries()) {
    if (patterns.length === 0) continue;
    const sends = leftovers.sendsTo.get(process) ?? [];
    feedWildcards(patterns, sends, leftovers, pair);
    const unreceived = sends.filter((send) => !send.partner);
    leftovers.sendsTo.set(process, unreceived);
  }
  return leftovers;
}

function feedWildcards(patterns: MessageEnd[], sends: MessageEnd[], leftovers: Leftovers, pair: OnMatch): void {
  // Each list of candidates ends with those to take first: sends that completed, the oldest of them last.
  const isDone = (send: MessageEnd): number => Number(send.state === EndState.complete);
  const ordered = [...sends].reverse().sort((a, b) => isDone(a) - isDone(b));
  const candidatesOf = new Map<string, MessageEnd[]>();
  const sendsOf = new Map<number, MessageEnd[]>();
  for (const send of ordered) append(sendsOf, send.posting.rank, send);
  for (const pattern of patterns) {
    const key = `${pattern.member?.index} ${pattern.peerRank} ${pattern.tag}`;
    const pool = pattern.peerRank === ANY_SOURCE ? ordered : (sendsOf.get(pattern.peerRank) ?? []);
    const candidates = entryOf(candidatesOf, key, () => pool.filter((send) => fits(send, pattern)));
    while (candidates.at(-1)?.partner) candidates.pop();
    const send =
      candidates.length > 0 && isTooLate(candidates[candidates.length - 1], pattern) ? undefined : candidates.pop();
    if (send) pair(send, pattern);
    else if (pattern.withdrawnNs === null) leftovers.receives.push(pattern);
  }
  for (const candidates of candidatesOf.values()) {
    for (const send of candidates) if (!send.partner) leftovers.contested.add(send);
  }
}
