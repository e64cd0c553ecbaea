import { formatDuration, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Context, capitalised, nameOfCall } from '../base/context.ts';
import { median } from '../clocks/offsets.ts';
import type { Blame } from './blame.ts';
import { WaitKind } from './waits.ts';

/** A rank is named when the time that it cost others is at least this, and this share of the run. */
const MIN_WAIT_NS = 1e6;
const MIN_SHARE = 0.1;
/** And when it stands out: from the typical rank, and from what it had to wait itself. */
const CONTRAST = 2;
const MAX_SHOWN = 8;

const WORDS = [
  {
    kind: 'late-sender',
    deed: 'sent late',
    advice:
      'Look at what it does before it sends. Send earlier, or let the receivers work while they wait, with MPI_Irecv.',
  },
  {
    kind: 'straggler',
    deed: 'came late to collectives',
    advice: 'Compare its work, its I/O and its node with those of the others, just before the longest wait.',
  },
] as const;

function culpritsOf(blame: Blame, kind: number, elapsedNs: number): number[] {
  const causedNs = blame.causedNs[kind];
  const totalNs = causedNs.map((_, process) => blame.causedNs[0][process] + blame.causedNs[1][process]);
  // Of an even number of ranks, the lower of the middle two is typical.
  const typicalNs = -median(Array.from(totalNs, (ns) => -ns));
  const worstNs = causedNs.reduce((a, b) => Math.max(a, b), 0);
  // In a collective every member waits, so the same share of the run is many times as much.
  const victims = kind === WaitKind.collective ? Math.max(1, Math.sqrt(causedNs.length - 1)) : 1;
  const leastNs = Math.max(MIN_WAIT_NS, MIN_SHARE * elapsedNs * victims, worstNs / 4);
  const standsOut = (process: number): boolean =>
    causedNs[process] >= leastNs &&
    totalNs[process] >= CONTRAST * Math.max(typicalNs, blame.sufferedNs[process] + blame.heldNs[process]);
  return [...causedNs.keys()].filter(standsOut).sort((a, b) => causedNs[b] - causedNs[a]);
}

/** `elapsedNs` is the length of the run between `MPI_Init` and `MPI_Finalize`. */
export function slowRankFindings({ trace }: Context, blame: Blame, elapsedNs: number): Finding[] {
  return WORDS.flatMap(({ kind: findingKind, deed, advice }, kind) => {
    const culprits = culpritsOf(blame, kind, elapsedNs);
    if (culprits.length === 0) return [];
    const ranks = culprits.map((process) => trace.processes[process].rank);
    const waitNs = Math.round(culprits.reduce((sum, process) => sum + blame.causedNs[kind][process], 0));
    const shown = culprits.slice(0, MAX_SHOWN).flatMap((process) => {
      const call = blame.worst[kind][process];
      return call ? [{ process, call }] : [];
    });
    const evidence = shown.map(({ process, call }) => {
      const victim = trace.processes[trace.lanes[call.lane].process].rank;
      const longest = `${formatDuration(blame.worstNs[kind][process])}, by rank ${victim} in ${nameOfCall(trace, call)}`;
      return `rank ${trace.processes[process].rank} cost ${formatDuration(blame.causedNs[kind][process])}; the longest wait was ${longest}`;
    });
    const message = `${capitalised(nameRanks(ranks))} ${deed}, which cost the other ranks ${formatDuration(waitNs)} in all, in a run of ${formatDuration(elapsedNs)}.`;
    return [
      finding(findingKind, ranks, message, {
        evidence,
        advice,
        waitNs,
        calls: shown.slice(0, 1).map(({ call }) => call),
      }),
    ];
  });
}
