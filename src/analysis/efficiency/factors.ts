import { sum } from '../../base/numbers.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { Scope } from '../../model/scan.ts';
import type { Process } from '../../model/trace.ts';
import { type Efficiency, type EfficiencyOverTime, UNKNOWN_EFFICIENCY } from '../../protocol/efficiency.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import type { Ending, Matches } from '../matching/sweep.ts';
import { binUsefulTime, droppedStretch, type RankBins, type WaitModel } from './useful-time.ts';

/** The times that the POP model's factors are ratios of. */
export interface Durations {
  meanUsefulNs: number;
  mostUsefulNs: number;
  /** On an ideal network; NaN where the trace cannot tell. */
  idealNs: number;
  elapsedNs: number;
}

/** The replay on an ideal network needs every dependency of every rank, and one MPI thread on each. */
export function idealLengthNs(model: WaitModel, matches: Matches, ending: Ending, idealEndsNs: Float64Array): number {
  const { context } = model;
  const { trace, groups } = context;
  const hasKind = (wanted: CallKind): boolean => trace.names.some(({ kind }) => kind === wanted);
  const isWhole =
    context.gapReason === null &&
    !trace.excerpt &&
    droppedStretch(trace, model.aligned) === null &&
    groups.world.members.length === groups.world.ranks?.length &&
    ((trace.facts.sends && trace.facts.receives) || !hasKind(CallKind.pointToPoint)) &&
    (trace.facts.collectives || !hasKind(CallKind.collective)) &&
    matches.collectives.sequences.every((sequence) => !sequence?.mismatch) &&
    ending.processes.every(({ mpiThreads }) => mpiThreads.length <= 1);
  if (!isWhole) return NaN;
  const mainEndsNs = trace.processes.map(({ lanes }) => idealEndsNs[mainLaneOf(context, lanes)?.index ?? -1] ?? 0);
  return mainEndsNs.reduce((a, b) => Math.max(a, b), 0);
}

export function durationsOf({ usefulNs, elapsedNs }: RankBins, idealNs = NaN): Durations {
  const known = usefulNs.filter((ns) => ns >= 0);
  const mostUsefulNs = known.reduce((a, b) => Math.max(a, b), 0);
  const longestNs = elapsedNs.reduce((most, ns) => Math.max(most, ns || 0), 0);
  return {
    meanUsefulNs: sum(known) / known.length,
    mostUsefulNs,
    idealNs: Math.max(mostUsefulNs, Math.min(longestNs, idealNs)),
    elapsedNs: longestNs,
  };
}

export function factorsOf({ meanUsefulNs, mostUsefulNs, idealNs, elapsedNs }: Durations): Efficiency {
  if (!(elapsedNs > 0)) return UNKNOWN_EFFICIENCY;
  const ratio = (part: number, whole: number): number | null => (part / whole >= 0 ? Math.min(1, part / whole) : null);
  return {
    parallel: ratio(meanUsefulNs, elapsedNs),
    loadBalance: ratio(meanUsefulNs, mostUsefulNs),
    communication: ratio(mostUsefulNs, elapsedNs),
    serialisation: ratio(mostUsefulNs, idealNs),
    transfer: ratio(idealNs, elapsedNs),
  };
}

/** Each bin is taken as a run of its own. The scope must have ends. */
export async function efficiencyOverTime(
  model: WaitModel,
  scope: Scope,
  processes: readonly Process[],
  binCount: number,
): Promise<EfficiencyOverTime> {
  const [sumNs, mostNs, longestNs] = [0, 1, 2].map(() => new Float64Array(binCount));
  let rankCount = 0;
  await binUsefulTime(model, scope, processes, binCount, (_, { usefulNs, elapsedNs }) => {
    rankCount++;
    for (let bin = 0; bin < binCount; bin++) {
      sumNs[bin] += usefulNs[bin];
      mostNs[bin] = Math.max(mostNs[bin], usefulNs[bin]);
      longestNs[bin] = Math.max(longestNs[bin], elapsedNs[bin]);
    }
  });
  return {
    fromNs: scope.fromNs,
    toNs: scope.toNs,
    parallel: sumNs.map((ns, bin) => ns / rankCount / longestNs[bin]),
    loadBalance: sumNs.map((ns, bin) => ns / rankCount / mostNs[bin]),
    communication: mostNs.map((ns, bin) => ns / longestNs[bin]),
  };
}

export function percent(share: number | null): string {
  const value = 100 * (share ?? NaN);
  return value > 0 && value < 1 ? 'under 1%' : `${Math.round(value)}%`;
}
