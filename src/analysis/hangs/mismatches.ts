import { formatCount, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Context, capitalised, hasFinalized, nameOfCall } from '../base/context.ts';
import { append, type Group } from '../base/groups.ts';
import { type Attendance, type Collectives, idOf, type Meeting } from '../matching/collectives.ts';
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
    !collectives.agendas[group.index]?.isOrderFree &&
    (trace.facts.openCalls || !isWorldInDoubt || (group !== groups.world && group.isListed));
}

function describeCall({ trace }: Context, call: Attendance, namesRoot: boolean): string {
  return `${nameOfCall(trace, idOf(call))}${namesRoot && call.rootRank >= 0 ? ` with root ${call.rootRank}` : ''}`;
}

function differingCalls(context: Context, collectives: Collectives, meeting: Meeting): Finding {
  const { group, ordinal } = meeting;
  const [model, dissenters] = [meeting.model as Attendance, meeting.dissenters ?? []];
  const namesRoot = dissenters.some(({ role }) => role === model.role);
  const dissenting = new Map(dissenters.map((call) => [call.member, call]));
  const ranksByCall = new Map<string, number[]>();
  const examples = new Map<string, Attendance>();
  const modelText = describeCall(context, model, namesRoot);
  const members = group.members.filter(({ index }) => collectives.counts[index] > ordinal);
  for (const member of members) {
    const call = dissenting.get(member);
    const text = call ? describeCall(context, call, namesRoot) : modelText;
    append(ranksByCall, text, member.process.rank);
    if (!examples.has(text)) examples.set(text, call ?? model);
  }
  const camps = [...ranksByCall].sort(([, a], [, b]) => a.length - b.length);
  const clauses = camps.map(([text, ranks]) => `${nameRanks(ranks)} entered ${text}`);
  const others = clauses.length > 3 ? `${clauses[1]}, and others differ too` : clauses.slice(1).join(' and ');
  const ranks = members.map(({ process }) => process.rank).sort((a, b) => a - b);
  return finding('collective-mismatch', ranks, `${capitalised(clauses[0])} where ${others}, on ${nameGroup(group)}.`, {
    evidence: [
      `This is collective number ${formatCount(ordinal + 1)} on that communicator; those before it match.`,
      ...(clauses.length > 3 ? limited(clauses) : []),
    ],
    advice: ADVICE,
    calls: camps.slice(0, MAX_EVIDENCE).map(([text]) => idOf(examples.get(text) as Attendance)),
  });
}

/** In a run that finished all the same, because MPI let the callers go. */
function shunnedCall(context: Context, collectives: Collectives, meeting: Meeting): Finding {
  const model = meeting.model as Attendance;
  const absent = new Set(collectives.absentFrom(meeting).map(({ process }) => process.rank));
  const ranks = meeting.group.members.map(({ process }) => process.rank).sort((a, b) => a - b);
  const callers = nameRanks(ranks.filter((rank) => !absent.has(rank)));
  const message = `${capitalised(callers)} entered ${describeCall(context, model, false)} on ${nameGroup(meeting.group)}, but ${nameRanks([...absent])} went on to MPI_Finalize without it.`;
  return finding('collective-mismatch', ranks, message, {
    evidence: ['The call returned here because MPI buffered its data; with more data or another MPI it hangs.'],
    advice: ADVICE,
    calls: [idOf(model)],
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
  for (const [index, agenda] of collectives.agendas.entries()) {
    if (!agenda || findings.length === MAX_EVIDENCE || !isProven(groups.all[index])) continue;
    if (agenda.mismatch) findings.push(differingCalls(context, collectives, agenda.mismatch));
    else if (agenda.shunned && isFinished) findings.push(shunnedCall(context, collectives, agenda.shunned));
  }
  return findings;
}
