import { entryOf } from '../../base/maps.ts';
import { capitalised, nameRanks } from '../../base/units.ts';
import type { Axis } from '../../model/clock.ts';
import { type CallId, type Finding, finding } from '../../model/findings.ts';
import type { Trace } from '../../model/trace.ts';
import type { Whereabouts } from '../../protocol/analysis.ts';
import { type Context, locateId } from '../base/context.ts';
import type { Collectives } from '../matching/collectives.ts';
import type { Stall } from '../matching/replay.ts';
import { MessageEnd } from '../matching/requests.ts';
import type { Ending } from '../matching/sweep.ts';
import { Liveness } from './liveness.ts';
import { ascending, nearMiss, rankOf, unmatchedFinding, unsafeSendFinding } from './message-findings.ts';
import { mismatchFindings, mismatchProof } from './mismatches.ts';
import { groupLikeRanks, type LikeRanks, sentencesOf } from './rank-groups.ts';
import { certainNeedsOf, Standstill, type Targets } from './standstill.ts';
import { agree, describeWait, joined, limited, MAX_EVIDENCE } from './words.ts';

export interface Verdict {
  kind: Whereabouts['verdict'];
  sentence: string;
  groups: LikeRanks[];
  cycle: { rank: number; call: CallId; label: string }[];
  findings: Finding[];
}

class VerdictWriter {
  private readonly standstill: Standstill;
  private readonly liveness: Liveness;
  private readonly groups: LikeRanks[];
  private readonly mismatches: Finding[];

  constructor(
    private readonly context: Context,
    private readonly ending: Ending,
    collectives: Collectives,
  ) {
    const isProven = mismatchProof(context, collectives);
    this.standstill = new Standstill(context, ending, collectives, ({ instance }) => isProven(instance.group));
    this.liveness = new Liveness(context, ending, this.standstill);
    this.groups = groupLikeRanks(context, this.standstill, this.liveness.isAlive);
    this.mismatches = mismatchFindings(context, collectives, isProven);
    if (this.mismatches.length > 0) this.mismatches[0].blocked = this.ranksOf(this.standstill.behindMismatch);
  }

  verdict(): Verdict & { standstill: Standstill } {
    const { context, ending, groups, standstill } = this;
    const deadlockCycle = this.cycleIn(this.standstill.knots[0] ?? []);
    const proven = [...this.mismatches, ...this.deadlock(deadlockCycle)];
    const errors = [...proven, ...this.liveness.findings(groups, proven.length > 0)];
    const unsafeCycles = errors.length > 0 ? [] : ending.unsafeCycles;
    const telling = [...errors, ...unsafeSendFinding(context, unsafeCycles)];
    const cycle = (unsafeCycles[0] ?? deadlockCycle).map(({ call, request }) => ({
      rank: rankOf(request),
      call,
      label: describeWait(context.trace, call, request),
    }));
    const findings = [...telling, ...unmatchedFinding(context, ending)];
    if (telling.length === 0) return { ...this.quietVerdict(), groups, cycle, findings, standstill };
    const kind = telling[0].kind === 'unfinished-rank' ? 'unfinished' : (telling[0].kind as Verdict['kind']);
    return { kind, sentence: telling[0].message, groups, cycle, findings, standstill };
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
          const candidates = entryOf(candidatesOf, targets, () =>
            targets.ranks.map((rank) => context.groups.processOf(rank)).filter((other) => members.has(other)),
          );
          const next = candidates.find((other) => other !== own) ?? candidates[0];
          return next === undefined ? [] : [{ call: wait.call, request, next }];
        }),
      );
      const step = steps.find(({ next }) => next !== own) ?? steps[0];
      if (step) path.push(step);
      process = step?.next;
    }
    return process === undefined ? [] : path.slice(placeOf.get(process));
  }

  private deadlock(cycle: Stall[]): Finding[] {
    const { standstill, context, ending } = this;
    const culprits = [...standstill.knots.flat(), ...standstill.awaitingFinalized];
    if (culprits.length === 0) return [];
    const inCycle = new Set(cycle.map(({ request }) => request.posting.lane.process));
    const others = culprits.filter((process) => !inCycle.has(process)).slice(0, MAX_EVIDENCE);
    const stalls = [
      ...cycle,
      ...others.flatMap((process) =>
        standstill.waits[process].flatMap((wait) =>
          certainNeedsOf(wait)
            .slice(0, 2)
            .map((request) => ({ call: wait.call, request })),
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
      finding('deadlock', this.ranksOf(culprits), `${joined(sentencesOf(this.groups, culprits))}${behind}`, {
        evidence: [...limited(lines, Math.max(lines.length, culprits.length)), ...hints],
        advice: adviceFor(stalls, hints.length > 0),
        blocked,
        calls: stalls.map(({ call }) => call),
      }),
    ];
  }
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
export function verdictOf(
  context: Context,
  ending: Ending,
  collectives: Collectives,
): Verdict & { standstill: Standstill } {
  return new VerdictWriter(context, ending, collectives).verdict();
}

export function whereaboutsOf(trace: Trace, { kind, sentence, groups, cycle }: Verdict, axis: Axis): Whereabouts {
  return {
    verdict: kind,
    sentence,
    groups: groups.map(({ processes, call, ...group }) => ({ ...group, call: locateId(trace, axis, call) })),
    cycle: cycle.map(({ call, ...step }) => ({ ...step, call: locateId(trace, axis, call) })),
  };
}
