import { addTo } from '../../base/maps.ts';
import { median } from '../../base/numbers.ts';
import { capitalised, countOf, formatDuration, nameRanks } from '../../base/units.ts';
import type { Axis } from '../../model/clock.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { ENDLESS } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import type { GpuTimes } from '../../protocol/gpu.ts';
import type { Context } from '../base/context.ts';
import { differenceOf, doingIn } from './lateness.ts';
import { recordedNsOf, recordedStretchOf } from './times.ts';
import { type GpuWait, gpuWaitsOf, gpuWaitTotals, type TimedCollective, timedCollectivesOf } from './waits.ts';

/** A rank is named when it cost another at least this share of the run, and stands out by this factor. */
const LEAST_SHARE = 0.02;
const CONTRAST = 2;
const MOST_EXPLAINED = 4;

/** What makes "came last" less than certain, in whole sentences. */
export function matchingCaveat({ processes, worldSize }: Trace, collectives: TimedCollective[]): string {
  const alone = collectives.filter(({ members }) => members.length === 1).length;
  const isPart = worldSize !== null && processes.length < worldSize;
  const caveats = [
    isPart &&
      `The trace has ${processes.length} of ${countOf(worldSize, 'rank')}, and one of the others may have come later still.`,
    processes.length > 1 &&
      alone > 0 &&
      `${alone} of ${countOf(collectives.length, 'collective')} have no partner in the trace, so their waits count as transfer.`,
    processes.length > 2 &&
      collectives.some(({ last }) => last.group === '') &&
      'The trace does not record process groups, so ranks whose collectives end together are taken to be one.',
  ];
  return caveats.filter(Boolean).join(' ');
}

/** The rank that lost most to this one. */
function mainVictimOf(waits: GpuWait[], culprit: number): { process: number; lostNs: number } {
  const lostNs = new Map<number, number>();
  for (const wait of waits) {
    for (const [cause, share] of wait.causes) if (cause === culprit) addTo(lostNs, wait.process, share * wait.lostNs);
  }
  const [process, mostNs] = [...lostNs].reduce((a, b) => (b[1] > a[1] ? b : a), [culprit, 0]);
  return { process, lostNs: mostNs };
}

/** `times` go by process, and are null for a job without GPUs. */
export async function stragglerFindings(context: Context, axis: Axis, times: GpuTimes[] | null): Promise<Finding[]> {
  const { trace } = context;
  const { processes } = trace;
  const waits = await gpuWaitsOf(context, axis);
  const { lostNs, causedNs } = gpuWaitTotals(processes.length, waits, ENDLESS);
  const elapsedNs = times?.reduce((most, own) => Math.max(most, recordedNsOf(own)), 0) ?? axis.durationNs;
  // Of an even number of ranks, the lower of the middle two is typical.
  const typicalNs = -median(Array.from(causedNs, (ns) => -ns));
  const worstNs = causedNs.reduce((a, b) => Math.max(a, b), 0);
  const culprits = [...causedNs.keys()]
    .filter((process) => causedNs[process] > Math.max(worstNs / 4, CONTRAST * typicalNs, CONTRAST * lostNs[process]))
    .filter((process) => mainVictimOf(waits, process).lostNs >= LEAST_SHARE * elapsedNs)
    .sort((a, b) => causedNs[b] - causedNs[a]);
  if (culprits.length === 0) return [];

  const collectives = await timedCollectivesOf(context, axis);
  const evidence: string[] = [];
  const explained: { cause: string; advice?: string; calls: Finding['calls'] }[] = [];
  for (const index of culprits.slice(0, MOST_EXPLAINED)) {
    const process = processes[index];
    const longest = waits
      .filter(({ collective }) => collective.last.process === index)
      .reduce((a, b) => (b.lostNs * b.causes[0][1] > a.lostNs * a.causes[0][1] ? b : a));
    const { last } = longest.collective;
    const doing = await doingIn(context, process, recordedStretchOf({ ...longest, axis }, process));
    const joined = collectives.filter(
      ({ members }) => members.length > 1 && members.some((own) => own.process === index),
    );
    const lastCount = joined.filter((collective) => collective.last.process === index).length;
    const step = Number.isNaN(last.step) ? '' : ` of step ${last.step}`;
    evidence.push(
      `rank ${process.rank} came last to ${lastCount} of its ${countOf(joined.length, 'matched collective')}, and cost ${formatDuration(causedNs[index])}`,
      `rank ${processes[longest.process].rank} waited ${formatDuration(longest.toNs - longest.fromNs)} for it in an ${last.operation.name}${step}; meanwhile ${doing}`.replace(
        / an (?!a)/,
        ' a ',
      ),
    );
    const victim = mainVictimOf(waits, index);
    const [late, waiting] = [index, victim.process].map((at) => times && { process: processes[at], times: times[at] });
    const difference = late && waiting && differenceOf(late, waiting, victim.lostNs);
    const cause = difference?.text ?? `During the longest wait ${doing}`;
    if (explained.length > 0 && difference) evidence.push(`rank ${process.rank}: ${cause}`);
    explained.push({ cause, advice: difference?.advice, calls: [last.id, longest.call] });
  }
  const caveat = matchingCaveat(trace, collectives);
  const ranks = culprits.map((process) => processes[process].rank);
  const waitNs = Math.round(culprits.reduce((sum, process) => sum + causedNs[process], 0));
  const [{ cause, advice = 'Compare its work with that of the others, just before the longest wait.', calls }] =
    explained;
  const message =
    `${capitalised(nameRanks(ranks))} came late to collectives, which cost the other ranks ${formatDuration(waitNs)} in all, ` +
    `in a run of ${formatDuration(elapsedNs)}. ${ranks.length > 1 ? `Rank ${ranks[0]}: ` : ''}${cause}.`;
  return [
    finding('straggler', ranks, message, {
      evidence: caveat ? [...evidence, caveat] : evidence,
      advice,
      waitNs,
      calls,
    }),
  ];
}
