// The efficiency of a run and its causes, in words.
import { formatCount, formatDuration, nameRanks } from '../../base/units.ts';
import { type Finding, type FindingKind, finding } from '../../model/findings.ts';
import { type Performance, UNKNOWN_EFFICIENCY } from '../../protocol/efficiency.ts';
import { type Context, capitalised, nameOfCall, semanticsOfCall } from '../base/context.ts';
import { noEfficiency, waitCaveat } from '../caveats.ts';
import { type Blame, worstWaitOf } from '../waits/blame.ts';
import { WaitKind } from '../waits/wait-log.ts';
import { busyProcesses, delayCosts, excessActivity, lateProcesses, MIN_LOSS_NS } from './culprits.ts';
import { type Durations, durationsOf, factorsOf } from './factors.ts';
import type { RankBins } from './useful-time.ts';

/** POP calls 80% acceptable. From this on, no loss is worth advice. */
const GOOD = 0.9;
const POOR = 0.8;
const MAX_SHOWN = 8;
/** A kind of wait gets a finding when it is this share of what a culprit cost. */
const MIN_KIND_SHARE = 0.25;
/** Calls that take less than this on average are bound by latency rather than by bandwidth. */
const SHORT_CALL_NS = 20e3;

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

export function percent(share: number | null): string {
  const value = 100 * (share ?? NaN);
  return value > 0 && value < 1 ? 'under 1%' : `${Math.round(value)}%`;
}

function spreadAdvice(work: string): string {
  return `Spread ${work} more evenly; if it is even already, check for a slow or shared core.`;
}

class Report {
  private readonly durations: Durations;
  private readonly late: number[];
  private readonly busy: number[];
  private readonly costsNs: Float64Array;
  /** Where the first culprit's extra time went, as in `, mostly in file I/O`, and what to do about it. */
  private readonly excess = { place: '', advice: '' };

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

  performance(): Performance {
    const found = [...this.imbalanceFinding(), ...LATENESS.flatMap((words) => this.latenessFinding(words))];
    const reason =
      noEfficiency(this.context)?.cannotTell ??
      (this.durations.elapsedNs > 0 ? null : 'No time passed between MPI_Init and MPI_Finalize.');
    if (reason !== null) {
      const headline = `Efficiency is unknown. ${reason}${found.length > 0 ? ` ${found[0].message}` : ''}`;
      return { efficiency: UNKNOWN_EFFICIENCY, headline, findings: found };
    }
    const efficiency = factorsOf(this.durations);
    const opening = `Parallel efficiency is ${percent(efficiency.parallel)}`;
    if ((efficiency.parallel ?? 0) >= GOOD && found.length === 0) {
      return { efficiency, headline: `${opening}: little time is lost to imbalance or communication.`, findings: [] };
    }
    const { loss, advice } = this.largestLoss(found);
    const message = `${opening}, and the largest loss is ${loss}.`;
    const { elapsedNs, meanUsefulNs } = this.durations;
    // Calls that never returned are a matter for the verdict on the hang.
    const { trace, semantics } = this.context;
    const isCut = trace.lanes.some(({ openCalls, nameIds }) =>
      openCalls.some(({ name }) => semantics[nameIds[name]].isCommunication),
    );
    const isPoor = !isCut && (efficiency.parallel ?? 0) < POOR && elapsedNs - meanUsefulNs >= 10 * MIN_LOSS_NS;
    const findings = found.length === 0 && isPoor ? [finding('low-efficiency', [], message, { advice })] : found;
    return { efficiency, headline: `${message} ${advice}`, findings };
  }

  private ranksOf(processes: number[]): number[] {
    return processes.map((process) => this.context.trace.processes[process].rank);
  }

  private costOf(processes: number[], costsNs = this.costsNs): number {
    return Math.round(processes.reduce((sum, process) => sum + costsNs[process], 0));
  }

  /** `ranks 0-1 work up to 5.1 s, where the mean is 1.9 s` */
  private describeLoad(): string {
    const { busy, durations, excess } = this;
    const mostNs = busy.reduce((most, process) => Math.max(most, this.times.usefulNs[process]), 0);
    const works = `${nameRanks(this.ranksOf(busy))} ${busy.length === 1 ? 'works for' : 'work for up to'}`;
    return `${works} ${formatDuration(mostNs)} where the mean is ${formatDuration(durations.meanUsefulNs)}${excess.place}`;
  }

  private largestLoss(found: Finding[]): { loss: string; advice: string } {
    const { meanUsefulNs, mostUsefulNs, idealNs, elapsedNs } = this.durations;
    const { loadBalance, communication, serialisation, transfer } = factorsOf(this.durations);
    const imbalanceNs = mostUsefulNs - meanUsefulNs;
    const [serialNs, transferNs] = [idealNs - mostUsefulNs || 0, elapsedNs - (idealNs || mostUsefulNs)];
    const delays = `the waiting began with ${nameRanks(this.ranksOf(this.late))}${this.excess.place}`;
    const lateAdvice = this.late.length > 0 ? found.at(0)?.advice : undefined;
    if (imbalanceNs >= Math.max(serialNs, transferNs)) {
      const loss = `uneven load (load balance ${percent(loadBalance)})`;
      if (this.busy.length > 0) return { loss: `${loss}: ${this.describeLoad()}`, advice: this.excess.advice };
      const advice = this.excess.advice || spreadAdvice('the work');
      return { loss: `${loss}: ${lateAdvice ? delays : 'no rank stands out'}`, advice };
    }
    if (serialNs >= transferNs) {
      const cause = lateAdvice ? delays : 'they take turns at being late, and none stands out';
      return {
        loss: `ranks waiting for each other (serialisation ${percent(serialisation)}): ${cause}`,
        advice:
          lateAdvice ??
          'Balance each phase by itself, synchronise less often, and check that every rank has a core of its own.',
      };
    }
    const factor = transfer === null ? `communication ${percent(communication)}` : `transfer ${percent(transfer)}`;
    const { name, count, timeNs, isIo } = this.costliestCall();
    const loss = `time in MPI (${factor}), most of all in ${name}`;
    if (isIo) return { loss, advice: 'Write and read less often, in larger pieces, or to a faster file system.' };
    if (transfer === null && lateAdvice) return { loss: `${loss}: ${delays}`, advice: lateAdvice };
    const advice =
      timeNs / count < SHORT_CALL_NS
        ? `Its ${formatCount(count)} calls are short: make fewer and larger ones, or give each rank more work.`
        : 'Move less data, overlap it with work, or use fewer ranks, and check that every rank has a core of its own.';
    return { loss, advice };
  }

  private costliestCall(): { name: string; count: number; timeNs: number; isIo: boolean } {
    const { trace, semantics } = this.context;
    const calls = trace.names.map(({ text }, id) => {
      return { name: text, count: 0, timeNs: 0, isIo: semantics[id].verb.startsWith('file_') };
    });
    for (const { totals, nameIds } of trace.lanes) {
      for (const { name, count, timeNs } of totals) {
        const { isCommunication, verb } = semantics[nameIds[name]];
        if (!isCommunication || /^(init(_thread)?|finalize)$/.test(verb)) continue;
        calls[nameIds[name]].count += count;
        calls[nameIds[name]].timeNs += timeNs;
      }
    }
    return calls.reduce((a, b) => (b.timeNs > a.timeNs ? b : a));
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
    const isFinalize = first !== null && semanticsOfCall(this.context, first.call).verb === 'finalize';
    const message = `${capitalised(nameRanks(ranks))} ${isFinalize ? 'came late to MPI_Finalize' : deed}, which led to ${formatDuration(waitNs)} of waiting over all ranks, in a run of ${formatDuration(this.durations.elapsedNs)}.`;
    const caveat = waitCaveat(this.context);
    if (caveat) evidence.push(caveat);
    const calls = first ? [first.cause, first.call].filter(({ row }) => row >= 0) : [];
    return [finding(kind, ranks, message, { evidence, advice: this.excess.advice || advice, waitNs, calls })];
  }
}

/** `times` go by process. `idealNs` is the length of the run on an ideal network, or NaN. */
export function performanceOf(context: Context, times: RankBins, blame: Blame, idealNs: number): Performance {
  return new Report(context, times, blame, idealNs).performance();
}
