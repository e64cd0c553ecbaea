import { nameRanks } from '../../base/units.ts';
import { type CallId, type Finding, finding } from '../../model/findings.ts';
import type { Whereabouts } from '../../protocol/analysis.ts';
import { type Context, capitalised } from '../base/context.ts';
import { type Collectives, idOf } from '../matching/collectives.ts';
import { MessageEnd } from '../matching/message-end.ts';
import type { Stall } from '../matching/replay.ts';
import type { Ending } from '../matching/sweep.ts';
import { ascending, nearMiss, rankOf, unmatchedFinding, unsafeSendFinding } from './message-findings.ts';
import { mismatchFindings, mismatchProof } from './mismatches.ts';
import { groupLikeRanks, type LikeRanks } from './rank-groups.ts';
import { certainNeedsOf, Standstill, type Targets } from './standstill.ts';
import { agree, describeWait, limited, MAX_EVIDENCE } from './words.ts';

export interface Verdict {
  kind: Whereabouts['verdict'];
  sentence: string;
  groups: LikeRanks[];
  cycle: { rank: number; call: CallId; label: string }[];
  findings: Finding[];
}

class Judge {
  private readonly standstill: Standstill;
  private readonly groups: LikeRanks[];
  private readonly mismatches: Finding[];

  constructor(
    private readonly context: Context,
    private readonly ending: Ending,
    collectives: Collectives,
  ) {
    const isProven = mismatchProof(context, collectives);
    this.standstill = new Standstill(context, ending, collectives, ({ meeting }) => isProven(meeting.group));
    this.groups = groupLikeRanks(context, this.standstill);
    this.mismatches = mismatchFindings(context, collectives, isProven);
    if (this.mismatches.length > 0) this.mismatches[0].blocked = this.ranksOf(this.standstill.behindMismatch);
  }

  verdict(): Verdict {
    const { context, ending, groups } = this;
    const deadlockCycle = this.cycleIn(this.standstill.knots[0] ?? []);
    const errors = [...this.mismatches, ...this.deadlock(deadlockCycle), ...this.unfinished()];
    const unsafeCycles = errors.length > 0 ? [] : ending.unsafeCycles;
    const telling = [...errors, ...unsafeSendFinding(context, unsafeCycles)];
    const cycle = (unsafeCycles[0] ?? deadlockCycle).map(({ call, request }) => ({
      rank: rankOf(request),
      call,
      label: describeWait(context.trace, call, request),
    }));
    const findings = [...telling, ...unmatchedFinding(context, ending)];
    if (telling.length === 0) return { ...this.quietVerdict(), groups, cycle, findings };
    const kind = telling[0].kind === 'unfinished-rank' ? 'unfinished' : (telling[0].kind as Verdict['kind']);
    return { kind, sentence: telling[0].message, groups, cycle, findings };
  }

  private ranksOf(processes: number[]): number[] {
    return ascending(processes.map((process) => this.context.trace.processes[process].rank));
  }

  private quietVerdict(): Pick<Verdict, 'kind' | 'sentence'> {
    const { facts } = this.context.trace;
    const { gapReason } = this.context;
    const unknown = this.groups.filter(({ state }) => state === 'unknown').flatMap(({ ranks }) => ranks);
    if (unknown.length === 0) return { kind: 'finished', sentence: 'Every rank in the trace ran to its end.' };
    const reason = !facts.openCalls
      ? 'this trace does not keep calls that never returned, and shows no proper end'
      : 'calls may be missing from the trace, or MPI_Init was never called';
    return {
      kind: 'unknown',
      sentence: `Cannot tell whether ${nameRanks(unknown)} finished or hung, because ${gapReason ?? reason}.`,
    };
  }

  /** Follows certain waits within the knot until a process comes up again. */
  private cycleIn(knot: number[]): Stall[] {
    const { standstill, context } = this;
    const members = new Set(knot);
    const candidatesOf = new Map<Targets, number[]>();
    const path: Stall[] = [];
    const placeOf = new Map<number, number>();
    let process: number | undefined = knot[0];
    while (process !== undefined && !placeOf.has(process)) {
      const own: number = process;
      placeOf.set(own, path.length);
      const steps: (Stall & { next: number })[] = standstill.waits[own].flatMap((wait) =>
        certainNeedsOf(wait).flatMap((request) => {
          const targets = standstill.targetsOf(request);
          const candidates =
            candidatesOf.get(targets) ??
            targets.ranks.map((rank) => context.groups.processOf(rank)).filter((other) => members.has(other));
          candidatesOf.set(targets, candidates);
          const next = candidates.find((other) => other !== own) ?? candidates[0];
          return next === undefined ? [] : [{ call: idOf(wait), request, next }];
        }),
      );
      const step = steps.find(({ next }) => next !== own) ?? steps[0];
      if (step) path.push(step);
      process = step?.next;
    }
    return process === undefined ? [] : path.slice(placeOf.get(process));
  }

  private sentencesOf(processes: number[]): string[] {
    const wanted = new Set(processes);
    return this.groups
      .filter((group) => group.processes.some((process) => wanted.has(process)))
      .map(({ sentence }) => sentence);
  }

  private deadlock(cycle: Stall[]): Finding[] {
    const { standstill, context, ending } = this;
    const culprits = [...standstill.knots.flat(), ...standstill.forsaken];
    if (culprits.length === 0) return [];
    const inCycle = new Set(cycle.map(({ request }) => request.track.lane.process));
    const others = culprits.filter((process) => !inCycle.has(process)).slice(0, MAX_EVIDENCE);
    const stalls = [
      ...cycle,
      ...others.flatMap((process) =>
        standstill.waits[process].flatMap((wait) =>
          certainNeedsOf(wait)
            .slice(0, 2)
            .map((request) => ({ call: idOf(wait), request })),
        ),
      ),
    ].slice(0, MAX_EVIDENCE);
    const lines = stalls.map(
      ({ call, request }) => `rank ${rankOf(request)} is in ${describeWait(context.trace, call, request)}`,
    );
    const hints = stalls.flatMap(({ request }) =>
      request instanceof MessageEnd && !request.isSend ? nearMiss(context, ending, request) : [],
    );
    const blocked = this.ranksOf(standstill.behindDeadlock);
    const behind = blocked.length > 0 ? ` ${capitalised(agree(blocked, 'is', 'are'))} only stuck behind that.` : '';
    return [
      finding('deadlock', this.ranksOf(culprits), `${joined(this.sentencesOf(culprits))}${behind}`, {
        evidence: [...limited(lines, Math.max(lines.length, culprits.length)), ...hints],
        advice: adviceFor(stalls, hints.length > 0),
        blocked,
        calls: stalls.map(({ call }) => call),
      }),
    ];
  }

  private unfinished(): Finding[] {
    const groups = this.groups.filter(({ state }) => state === 'stopped' || state === 'in-flight');
    if (groups.length === 0) return [];
    const { behindStopped } = this.standstill;
    const ranks = ascending(groups.flatMap((group) => group.ranks));
    const [own, waiting] = [groups.map(({ sentence }) => sentence), this.sentencesOf(behindStopped)];
    const message = `${capitalised(agree(ranks, 'has', 'have'))} not reached MPI_Finalize. ${joined([...own.slice(0, 2), ...waiting.slice(0, 1), ...own.slice(2), ...waiting.slice(1)])}`;
    const isRunning = groups.some(({ processes }) => this.context.trace.processes[processes[0]].ending === 'running');
    const fate = isRunning
      ? 'The job is still running'
      : 'They may have crashed, exited, been killed or still be computing';
    return [
      finding('unfinished-rank', ranks, message, {
        evidence: [
          ...(own.length + waiting.length > 3 ? limited([...own, ...waiting]) : []),
          `${fate}; the trace proves no deadlock among them.`,
        ],
        advice: isRunning
          ? 'Read the trace again: a rank that has not moved is stuck outside MPI, and a debugger attached to it shows where.'
          : "Look in the job's error output and exit status for a crash, an abort or a time limit, and at the code after the call that was seen last.",
        blocked: this.ranksOf(behindStopped),
        calls: groups.slice(0, MAX_EVIDENCE).flatMap(({ call }) => call ?? []),
      }),
    ];
  }
}

function joined(sentences: string[]): string {
  const more = sentences.length > 3 ? '; and others elsewhere' : '';
  return `${capitalised(sentences.slice(0, 3).join('; '))}${more}.`;
}

function adviceFor(stalls: Stall[], hasNearMiss: boolean): string {
  const requests = stalls.map(({ request }) => request);
  if (requests.every((request) => request instanceof MessageEnd && request.isSend)) {
    return 'A send may wait until its receive is posted. Post the receive first with MPI_Irecv, or use MPI_Sendrecv.';
  }
  if (hasNearMiss) return 'Make the tag and the communicator of the receive agree with those of the send.';
  if (requests.every((request) => request instanceof MessageEnd)) {
    return 'Check that each receive has a send that is reached first, and that both sides loop equally often.';
  }
  return 'Check that every member reaches the collective, and that none must first get a message that is sent only after it.';
}

/** Why the job hung, stopped or only just finished. */
export function judge(context: Context, ending: Ending, collectives: Collectives): Verdict {
  return new Judge(context, ending, collectives).verdict();
}
