import { capitalised, countOf, formatBytes, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { ANY_SOURCE, ANY_TAG, SendMode } from '../../model/ops.ts';
import { type Context, nameOfCall, ranToItsEnd } from '../base/context.ts';
import type { Stall } from '../matching/replay.ts';
import { EndState, MessageEnd, type Request } from '../matching/requests.ts';
import type { Ending } from '../matching/sweep.ts';
import { doubtedRanks } from './standstill.ts';
import { describeWait, detailsOf, limited, MAX_EVIDENCE } from './words.ts';

export function rankOf({ posting }: Request): number {
  return posting.rank;
}

export function ascending(ranks: number[]): number[] {
  return [...new Set(ranks)].sort((a, b) => a - b);
}

/** Messages still in flight in a job that was stopped are no fault, so the peer must have run to its end. */
export function unmatchedFinding(context: Context, ending: Ending): Finding[] {
  const { trace, groups, gapReason } = context;
  if (!trace.facts.sends || !trace.facts.receives || gapReason !== null) return [];
  const doubted = doubtedRanks(context);
  const isOver = trace.processes.map((process) => ranToItsEnd(context, process) && !doubted.has(process.rank));
  const isAllOver = isOver.every(Boolean) && trace.processes.length === groups.world.ranks?.length;
  const isPeerOver = ({ peerRank }: MessageEnd): boolean =>
    peerRank === ANY_SOURCE ? isAllOver : isOver[groups.processOf(peerRank)];
  // A call that still waits for it is a matter for the verdict on the hang.
  const isGivenUp = (end: MessageEnd): boolean => end.state !== EndState.pending || isOver[end.posting.lane.process];
  const isUnmatched = (end: MessageEnd): boolean => isPeerOver(end) && isGivenUp(end);
  const sends = [...ending.sendsTo.values()].flat().filter(isUnmatched);
  const receives = ending.receives.filter(isUnmatched);
  const ends = [...sends, ...receives].sort(
    (a, b) => a.posting.lane.index - b.posting.lane.index || a.posting.row - b.posting.row,
  );
  if (ends.length === 0) return [];
  const ranks = ascending(ends.map(rankOf));
  const counts = [
    sends.length > 0 && `${countOf(sends.length, 'send was', 'sends were')} never received`,
    receives.length > 0 && `${countOf(receives.length, 'receive has', 'receives have')} no send`,
  ];
  const shown = ends.slice(0, MAX_EVIDENCE);
  const lines = shown.map((end) => `rank ${rankOf(end)}: ${nameOfCall(trace, end.posting.id)} ${detailsOf(end)}`);
  return [
    finding('unmatched-messages', ranks, `${counts.filter(Boolean).join(' and ')}, on ${nameRanks(ranks)}.`, {
      evidence: limited(lines, ends.length),
      advice:
        'Check that the peer, the tag and the communicator agree at both ends, and complete or cancel every request before MPI_Finalize.',
      count: ends.length,
      calls: shown.map(({ posting }) => posting.id).filter(({ row }) => row >= 0),
    }),
  ];
}

/** A message that a waiting receive would have taken, but for its tag or its communicator. */
export function nearMiss({ trace }: Context, ending: Ending, receive: MessageEnd): string[] {
  const send = ending.sendsTo
    .get(receive.posting.lane.process)
    ?.find((candidate) => receive.peerRank === ANY_SOURCE || receive.peerRank === rankOf(candidate));
  if (!send) return [];
  const isSameGroup = send.member?.group === receive.member?.group;
  if (isSameGroup && (receive.tag === ANY_TAG || receive.tag === send.tag)) return [];
  const difference = isSameGroup ? `asks for tag ${receive.tag}` : 'listens on another communicator';
  return [
    `rank ${rankOf(send)} called ${nameOfCall(trace, send.posting.id)} ${detailsOf(send)}, but rank ${rankOf(receive)} ${difference}`,
  ];
}

export function unsafeSendFinding({ trace }: Context, cycles: Stall[][]): Finding[] {
  if (cycles.length === 0) return [];
  const [cycle] = cycles;
  const ranks = ascending(cycles.flat().map(({ request }) => rankOf(request)));
  const sends = cycle
    .map(({ request }) => request)
    .filter((end) => end instanceof MessageEnd && end.mode === SendMode.standard);
  const largest = sends.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  const whom =
    ranks.length === 1 ? 'itself' : cycles.length > 1 ? `each other, in ${cycles.length} cycles` : 'each other';
  const message = `The run finished only because MPI buffered ${nameOfCall(trace, largest.posting.id)} of ${formatBytes(largest.bytes)}. With larger messages or on another network, ${nameRanks(ranks)} would wait for ${whom}.`;
  const shown = cycle.slice(0, MAX_EVIDENCE);
  const lines = shown.map(
    ({ call, request }) => `rank ${rankOf(request)} would stop in ${describeWait(trace, call, request)}`,
  );
  return [
    finding('unsafe-send', ranks, capitalised(message), {
      evidence: limited(lines, cycle.length),
      advice:
        'Post the receive first with MPI_Irecv, or use MPI_Sendrecv. To confirm it, change the sends to MPI_Ssend: the job will hang here.',
      calls: shown.map(({ call }) => call),
    }),
  ];
}
