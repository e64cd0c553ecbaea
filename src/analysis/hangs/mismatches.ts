import { append } from '../../base/maps.ts';
import { capitalised, formatCount, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Context, hasFinalized, nameOfCall } from '../base/context.ts';
import type { Group } from '../base/groups.ts';
import type { Collectives } from '../matching/collectives.ts';
import type { CollectiveCall, Instance } from '../matching/requests.ts';
import { doubtedRanks } from './standstill.ts';
import { limited, MAX_EVIDENCE, nameGroup } from './words.ts';

const ADVICE =
  'Every member of a communicator must call the same collectives in the same order, with the same root. Look for a collective inside a branch or a loop that depends on the rank.';

/** Gives a test for whether differing calls on a group can only be the program's fault. */
export function mismatchProof(context: Context, collectives: Collectives): (group: Group) => boolean {
  const { trace, groups, gapReason } = context;
  // A format that has to guess which handle is the world may have guessed wrongly if others are left unexplained.
  const isWorldInDoubt = trace.processes.some(({ communicators }) =>
    [...communicators.values()].some(({ members, origin }) => !members && !origin),
  );
  return (group) =>
    trace.facts.collectives &&
    gapReason === null &&
    !collectives.sequences[group.index]?.isOrderFree &&
    (trace.facts.openCalls || !isWorldInDoubt || (group !== groups.world && group.isListed));
}

function describeCall({ trace }: Context, call: CollectiveCall, namesRoot: boolean): string {
  return `${nameOfCall(trace, call.posting.id)}${namesRoot && call.rootRank >= 0 ? ` with root ${call.rootRank}` : ''}`;
}

function differingCalls(context: Context, instance: Instance): Finding {
  const { group, ordinal } = instance;
  const calls = instance.calls.filter((call) => call !== undefined);
  const { posting, rootRank } = instance.model as CollectiveCall;
  const namesRoot = calls.some((call) => call.posting.semantics === posting.semantics && call.rootRank !== rootRank);
  const ranksByCall = new Map<string, number[]>();
  const examples = new Map<string, CollectiveCall>();
  for (const call of calls) {
    const text = describeCall(context, call, namesRoot);
    append(ranksByCall, text, call.posting.rank);
    if (!examples.has(text)) examples.set(text, call);
  }
  const camps = [...ranksByCall].sort(([, a], [, b]) => a.length - b.length);
  const clauses = camps.map(([text, ranks]) => `${nameRanks(ranks)} entered ${text}`);
  const others = clauses.length > 3 ? `${clauses[1]}, and others differ too` : clauses.slice(1).join(' and ');
  const ranks = calls.map((call) => call.posting.rank).sort((a, b) => a - b);
  return finding('collective-mismatch', ranks, `${capitalised(clauses[0])} where ${others}, on ${nameGroup(group)}.`, {
    evidence: [
      `This is collective number ${formatCount(ordinal + 1)} on that communicator; those before it match.`,
      ...(clauses.length > 3 ? limited(clauses) : []),
    ],
    advice: ADVICE,
    calls: camps.slice(0, MAX_EVIDENCE).map(([text]) => (examples.get(text) as CollectiveCall).posting.id),
  });
}

/** In a run that finished all the same, because MPI let the callers go. */
function skippedCall(context: Context, instance: Instance): Finding {
  const model = instance.model as CollectiveCall;
  const absent = new Set(
    instance.group.members.filter(({ place }) => !instance.calls[place]).map(({ process }) => process.rank),
  );
  const ranks = instance.group.members.map(({ process }) => process.rank).sort((a, b) => a - b);
  const callers = nameRanks(ranks.filter((rank) => !absent.has(rank)));
  const message = `${capitalised(callers)} entered ${describeCall(context, model, false)} on ${nameGroup(instance.group)}, but ${nameRanks([...absent])} went on to MPI_Finalize without it.`;
  return finding('collective-mismatch', ranks, message, {
    evidence: ['The call returned here because MPI buffered its data; with more data or another MPI it hangs.'],
    advice: ADVICE,
    calls: [model.posting.id],
  });
}

export function mismatchFindings(
  context: Context,
  collectives: Collectives,
  isProven: (group: Group) => boolean,
): Finding[] {
  const { trace, groups } = context;
  const isFinished =
    trace.facts.finalize &&
    doubtedRanks(context).size === 0 &&
    trace.processes.every((process) => hasFinalized(context, process));
  const findings: Finding[] = [];
  for (const [index, sequence] of collectives.sequences.entries()) {
    if (!sequence || findings.length === MAX_EVIDENCE || !isProven(groups.all[index])) continue;
    if (sequence.mismatch) findings.push(differingCalls(context, sequence.mismatch));
    else if (sequence.incomplete && isFinished) findings.push(skippedCall(context, sequence.incomplete));
  }
  return findings;
}
