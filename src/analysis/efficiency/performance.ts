// The sentences that open every report: how efficient the run was, its largest loss, who caused it, and what to try.
import { formatCount, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { Trace } from '../../model/trace.ts';
import { type Performance, UNKNOWN_EFFICIENCY } from '../../protocol/efficiency.ts';
import type { Context } from '../base/context.ts';
import { noEfficiency } from '../caveats.ts';
import type { Verdict } from '../hangs/verdict.ts';
import type { Blame } from '../waits/blame.ts';
import { MIN_LOSS_NS } from './culprits.ts';
import { factorsOf, percent } from './factors.ts';
import { SlowRanks, spreadAdvice } from './slow-ranks.ts';
import type { RankBins, WaitModel } from './useful-time.ts';

/** From this on, no loss is worth advice; below the other, a run gets a finding. */
const GOOD = 0.9;
const POOR = 0.8;
/** Calls that take less than this on average are bound by latency rather than by bandwidth. */
const SHORT_CALL_NS = 20e3;

interface Loss {
  loss: string;
  advice: string;
}

/** The call with the most time that is not waiting. */
function costliestTransfer({ context: { trace, semantics }, waits }: WaitModel): {
  name: string;
  count: number;
  timeNs: number;
  isIo: boolean;
} {
  const calls = trace.names.map(({ text }, id) => {
    const what = semantics[id];
    const isCounted = what.isCommunication && !/^(init(_thread)?|finalize)$/.test(what.verb);
    const timeNs = isCounted ? -(waits.waitedIn.get(what)?.ns ?? 0) : -Infinity;
    return { name: text, count: 0, timeNs, isIo: what.verb.startsWith('file_') };
  });
  for (const { totals, nameIds } of trace.lanes) {
    for (const { name, count, timeNs } of totals) {
      calls[nameIds[name]].count += count;
      calls[nameIds[name]].timeNs += timeNs;
    }
  }
  return calls.reduce((a, b) => (b.timeNs > a.timeNs ? b : a));
}

function largestLoss(model: WaitModel, slow: SlowRanks, found: Finding[]): Loss {
  const { meanUsefulNs, mostUsefulNs, idealNs, elapsedNs } = slow.durations;
  const { loadBalance, communication, serialisation, transfer } = factorsOf(slow.durations);
  const [serialNs, transferNs] = [idealNs - mostUsefulNs || 0, elapsedNs - (idealNs || mostUsefulNs)];
  const delays = `the waiting began with ${nameRanks(slow.ranksOf(slow.late))}${slow.excess.place}`;
  const lateAdvice = slow.late.length > 0 ? found.at(0)?.advice : undefined;
  if (mostUsefulNs - meanUsefulNs >= Math.max(serialNs, transferNs)) {
    const cause = slow.busy.length > 0 ? slow.describeLoad() : lateAdvice ? delays : 'no rank stands out';
    const advice = slow.excess.advice || spreadAdvice('the work');
    return { loss: `uneven load (load balance ${percent(loadBalance)}): ${cause}`, advice };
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
  if (transfer === null && lateAdvice) return { loss: `time in MPI (${factor}): ${delays}`, advice: lateAdvice };
  const { name, count, timeNs, isIo } = costliestTransfer(model);
  const loss = `time in MPI (${factor}), most of all in ${name}`;
  if (isIo) return { loss, advice: 'Write and read less often, in larger pieces, or to a faster file system.' };
  const advice =
    timeNs / count < SHORT_CALL_NS
      ? `Its ${formatCount(count)} calls are short: make fewer of them, or give each rank more work.`
      : 'Move less data, overlap it with work, or use fewer ranks, and check that every rank has a core of its own.';
  return { loss, advice };
}

function hasOpenCalls({ trace, semantics }: Context): boolean {
  return trace.lanes.some(({ openCalls, nameIds }) =>
    openCalls.some(({ name }) => semantics[nameIds[name]].isCommunication),
  );
}

/** `times` go by process. `idealNs` is the length of the run on an ideal network, or NaN. */
export function performanceOf(
  model: WaitModel,
  times: RankBins,
  blame: Blame,
  idealNs: number,
  starved: Finding[],
): Performance {
  const { context } = model;
  const slow = new SlowRanks(context, times, blame, idealNs);
  const { elapsedNs, meanUsefulNs } = slow.durations;
  const found = slow.findings();
  const reason =
    noEfficiency(context)?.cannotTell ?? (elapsedNs > 0 ? null : 'No time passed between MPI_Init and MPI_Finalize.');
  if (reason !== null) {
    const headline = `Efficiency is unknown: ${reason.replace(/^(The|No) /, (word) => word.toLowerCase())} ${found.at(0)?.message ?? ''}`;
    return { efficiency: UNKNOWN_EFFICIENCY, headline: headline.trim(), findings: found };
  }
  const efficiency = factorsOf(slow.durations);
  const parallel = efficiency.parallel ?? 0;
  const opening = `Parallel efficiency is ${percent(parallel)}`;
  if (parallel >= GOOD && found.length === 0) {
    return { efficiency, headline: `${opening}: little time is lost to imbalance or communication.`, findings: [] };
  }
  const { loss, advice } = largestLoss(model, slow, found);
  const message = `${opening}, and the largest loss is ${loss}.`;
  // Ranks that lacked a core only while they waited for a culprit are not what to mend first.
  const starvedRanks = starved.at(0)?.ranks ?? [];
  const culprit = found.at(0)?.ranks[0];
  const isStarved = culprit === undefined ? starvedRanks.length > 0 : starvedRanks.includes(culprit);
  const first = isStarved
    ? `First give every rank a core of its own, which ${nameRanks(starvedRanks)} lacked.`
    : advice;
  // Calls that never returned are a matter for the verdict on the hang.
  const isPoor = parallel < POOR && elapsedNs - meanUsefulNs >= 10 * MIN_LOSS_NS && !hasOpenCalls(context);
  const findings = found.length === 0 && isPoor ? [finding('low-efficiency', [], message, { advice: first })] : found;
  return { efficiency, headline: `${message} ${first}`, findings };
}

function nounOf(kind: string): string {
  return kind === 'mpi-error' ? 'an MPI error' : `${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind.replace('-', ' ')}`;
}

/** Puts how the run ended first. One that went wrong gets no advice on its speed. */
export function headlineOf(
  trace: Trace,
  verdict: Verdict,
  { efficiency: { parallel }, headline }: Performance,
): string {
  if (trace.excerpt) return `This is only a part of a run. ${headline}`;
  if (verdict.kind === 'still-running') return `The job is still running. ${headline}`;
  const error = verdict.findings.find(({ severity }) => severity === 'error');
  if (!error) return headline;
  const fault = error.kind === 'unfinished-rank' ? 'did not finish' : `has ${nounOf(error.kind)}`;
  const its = verdict.groups.every(({ state }) => state === 'finished') ? 'Its' : 'Until it stopped, its';
  return `The run ${fault}.${parallel === null ? '' : ` ${its} parallel efficiency was ${percent(parallel)}.`}`;
}
