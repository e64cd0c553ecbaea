// A request that is cancelled and then freed may or may not have been matched. It was, if its channel has a partner
// that would otherwise be left over.
import { EndState, type MessageEnd } from './requests.ts';

/** More than aligned clocks are off by. */
const CLOCK_SLACK_NS = 1e6;

/** The receive was withdrawn before the send began. */
export function isTooLate(send: MessageEnd, { withdrawnNs }: MessageEnd): boolean {
  return withdrawnNs !== null && withdrawnNs + CLOCK_SLACK_NS < send.posting.startNs;
}

function listFrom(first: MessageEnd | null): MessageEnd[] {
  const ends: MessageEnd[] = [];
  for (let end = first; end; end = end.nextInChannel) if (end.state !== EndState.cancelled) ends.push(end);
  return ends;
}

/** Once all of a channel's ends are known. The earliest of those in doubt are the ones that count as matched. */
export function cancelSpareEnds(firstSend: MessageEnd | null, firstReceive: MessageEnd | null): void {
  const sides = [listFrom(firstSend), listFrom(firstReceive)];
  const inDoubt = sides.map((ends) => ends.filter(({ withdrawnNs }) => withdrawnNs !== null));
  const sureCounts = sides.map((ends, side) => ends.length - inDoubt[side].length);
  for (const [side, ends] of inDoubt.entries()) {
    for (const end of ends.slice(Math.max(0, sureCounts[1 - side] - sureCounts[side]))) end.state = EndState.cancelled;
  }
}
