// The findings that name the ranks with which the waiting began.
import { capitalised, formatDuration, nameRanks } from '../../base/units.ts';
import { type Finding, type FindingKind, finding } from '../../model/findings.ts';
import { type Context, nameOfCall, semanticsOfCall } from '../base/context.ts';
import { noEfficiency, waitCaveat } from '../caveats.ts';
import { type Blame, worstWaitOf } from '../waits/blame.ts';
import { WaitKind } from '../waits/wait-log.ts';
import { busyProcesses, delayCosts, excessActivity, lateProcesses } from './culprits.ts';
import { type Durations, durationsOf, percent } from './factors.ts';
import type { RankBins } from './useful-time.ts';

const MAX_SHOWN = 8;
/** A kind of wait gets a finding when it is this share of what a culprit cost. */
const MIN_KIND_SHARE = 0.25;

const LATENESS: { waits: WaitKind; kind: FindingKind; deed: string; advice: string }[] = [
  {
    waits: WaitKind.lateSender,
    kind: 'late-sender',
    deed: 'sent late',
    advice: 'Send before the work that delays it, or give the receivers work that does not need the message.',
  },
  {
    waits: WaitKind.lateReceiver,
    kind: 'late-receiver',
    deed: 'received late',
    advice: 'Post the receive before the work that delays it, or let the senders go on, with MPI_Isend.',
  },
  {
    waits: WaitKind.collective,
    kind: 'straggler',
    deed: 'came late to collectives',
    advice: 'Compare its work, its I/O and its node with those of the others, just before the costliest wait.',
  },
  {
    waits: WaitKind.oneSided,
    kind: 'straggler',
    deed: 'held up one-sided epochs',
    advice: 'Open and close its epochs before the work that delays them, and hold locks for less long.',
  },
];

export function spreadAdvice(work: string): string {
  return `Spread ${work} more evenly; if it is even already, check for a slow or shared core.`;
}

export class SlowRanks {
  readonly durations: Durations;
  /** Processes, worst first: those with which the waiting began, and those with too much work. */
  readonly late: number[];
  readonly busy: number[];
  private readonly costsNs: Float64Array;
  /** Where the first culprit's extra time went, as in `, mostly in file I/O`, and what to do about it. */
  readonly excess = { place: '', advice: '' };

  constructor(
    private readonly context: Context,
    private readonly times: RankBins,
    private readonly blame: Blame,
    idealNs: number,
  ) {
    const canTell = context.gapReason === null;
    this.durations = durationsOf(times, idealNs);
    this.costsNs = delayCosts(blame);
    this.late = canTell ? lateProcesses(blame, this.durations) : [];
    const isMeasured = canTell && noEfficiency(context) === null;
    this.busy = isMeasured ? busyProcesses(times.usefulNs, blame, this.durations, this.late) : [];
    const first = this.busy.at(0) ?? this.late.at(0);
    if (first === undefined) return;
    const activity = excessActivity(context, first, times.usefulNs[first] - this.durations.meanUsefulNs);
    if (activity?.region === null) {
      this.excess = { place: ', mostly in file I/O', advice: 'Spread the I/O over the ranks, or do it less often.' };
    } else if (this.busy.length > 0) {
      const advice = spreadAdvice(activity ? `the work in "${activity.region}"` : 'the work');
      this.excess = { place: activity ? `, mostly in "${activity.region}"` : '', advice };
    }
  }

  findings(): Finding[] {
    return [...this.imbalanceFinding(), ...LATENESS.flatMap((words) => this.latenessFinding(words))];
  }

  ranksOf(processes: number[]): number[] {
    return processes.map((process) => this.context.trace.processes[process].rank);
  }

  private costOf(processes: number[], costsNs = this.costsNs): number {
    return Math.round(processes.reduce((sum, process) => sum + costsNs[process], 0));
  }

  /** `ranks 0-1 work up to 5.1 s, where the mean is 1.9 s` */
  describeLoad(): string {
    const { busy, durations, excess } = this;
    const mostNs = busy.reduce((most, process) => Math.max(most, this.times.usefulNs[process]), 0);
    const works = `${nameRanks(this.ranksOf(busy))} ${busy.length === 1 ? 'works for' : 'work for up to'}`;
    return `${works} ${formatDuration(mostNs)} where the mean is ${formatDuration(durations.meanUsefulNs)}${excess.place}`;
  }

  private imbalanceFinding(): Finding[] {
    const { busy, durations, times } = this;
    if (busy.length === 0) return [];
    const { meanUsefulNs, mostUsefulNs, elapsedNs } = durations;
    const idlest = [...times.usefulNs.keys()].reduce(
      (a, b) => (times.usefulNs[b] < times.usefulNs[a] ? b : a),
      busy[0],
    );
    const worst = worstWaitOf(this.blame, busy[0]);
    const message = `Load balance is ${percent(meanUsefulNs / mostUsefulNs)}: ${this.describeLoad()}.`;
    return [
      finding('load-imbalance', this.ranksOf(busy), message, {
        evidence: [
          `${nameRanks(this.ranksOf([idlest]))} works least, for ${formatDuration(times.usefulNs[idlest])}`,
          `with even work, the run of ${formatDuration(elapsedNs)} could be about ${formatDuration(mostUsefulNs - meanUsefulNs)} shorter`,
        ],
        advice: this.excess.advice,
        // A trace without messages shows no waits, but the others idle for this long all the same.
        waitNs: this.costOf(busy) || Math.round((mostUsefulNs - meanUsefulNs) * times.usefulNs.length),
        ...(worst && worst.cause.row >= 0 && { calls: [worst.cause, worst.call] }),
      }),
    ];
  }

  private latenessFinding({ waits, kind, deed, advice }: (typeof LATENESS)[number]): Finding[] {
    const { trace } = this.context;
    const { causedNs, worst } = this.blame.byKind[waits];
    const culprits = this.late.filter((process) => causedNs[process] >= MIN_KIND_SHARE * this.costsNs[process]);
    if (culprits.length === 0) return [];
    const ranks = this.ranksOf(culprits);
    const waitNs = this.costOf(culprits, causedNs);
    const evidence = culprits.slice(0, MAX_SHOWN).flatMap((process, place) => {
      const wait = worst[process];
      if (!wait) return [];
      const victim = trace.processes[trace.lanes[wait.call.lane].process].rank;
      const example = `rank ${victim} waited ${formatDuration(wait.toNs - wait.fromNs)} in ${nameOfCall(trace, wait.call)} for its ${nameOfCall(trace, wait.cause)}`;
      return [`rank ${ranks[place]} cost ${formatDuration(causedNs[process])}; at worst, ${example}`];
    });
    const first = worst[culprits[0]];
    const isFinalize = first !== null && semanticsOfCall(this.context, first.call).isFinalize;
    const message = `${capitalised(nameRanks(ranks))} ${isFinalize ? 'came late to MPI_Finalize' : deed}, which led to ${formatDuration(waitNs)} of waiting over all ranks, in a run of ${formatDuration(this.durations.elapsedNs)}.`;
    const caveat = waitCaveat(this.context);
    if (caveat) evidence.push(caveat);
    const calls = first ? [first.cause, first.call].filter(({ row }) => row >= 0) : [];
    return [
      finding(kind, ranks, message, {
        evidence,
        advice: this.busy.includes(culprits[0])
          ? 'This follows from the uneven load, so balance that first.'
          : this.excess.advice || advice,
        waitNs,
        calls,
      }),
    ];
  }
}
