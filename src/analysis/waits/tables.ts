// The tables of waits and of the critical path.

import { addTo } from '../../base/maps.ts';
import { sum } from '../../base/numbers.ts';
import { formatDuration } from '../../base/units.ts';
import { toAxisNs, toLaneNs } from '../../model/clock.ts';
import { type Scope, type Stretch, stretchOf } from '../../model/scan.ts';
import type { WaitRow } from '../../protocol/analysis.ts';
import type { PathLine, PathTable } from '../../protocol/efficiency.ts';
import { locateId } from '../base/context.ts';
import { mainLaneOf, mpiSpanOf } from '../base/mpi-span.ts';
import { waitCaveat } from '../caveats.ts';
import { usefulTimes, type WaitModel } from '../efficiency/useful-time.ts';
import type { TableScope } from '../tables/scope.ts';
import { assignBlame, type Blame, worstWaitOf } from './blame.ts';
import { addTimeByName, Coverage, type CriticalPath, coverageOf } from './critical-path.ts';
import { WaitKind } from './wait-log.ts';

/** `whole` is the blame of the whole run. The worst culprit comes first. */
export async function waitRows(
  { context: { trace }, aligned, waits }: WaitModel,
  whole: Blame,
  scope: TableScope,
): Promise<WaitRow[]> {
  const stretches = trace.lanes.map((lane): Stretch => {
    const { fromNs, toNs } = stretchOf(scope, lane);
    return { fromNs: toAxisNs(aligned.maps[lane.index], fromNs), toNs: toAxisNs(aligned.maps[lane.index], toNs) };
  });
  const isWhole = scope.fromNs === -Infinity && scope.toNs === Infinity;
  const blame = isWhole ? whole : await assignBlame(trace, waits, scope.pacer, stretches);
  const rows = scope.processes.map(({ rank, index }): WaitRow => {
    const part = (kind: WaitKind): number => Math.round(blame.byKind[kind].causedNs[index]);
    return {
      rank,
      lostNs: blame.lostNs[index],
      causedNs: blame.causedNs[index],
      lateSenderNs: part(WaitKind.lateSender),
      lateReceiverNs: part(WaitKind.lateReceiver),
      collectiveNs: part(WaitKind.collective),
      oneSidedNs: part(WaitKind.oneSided),
      unreturnedNs: part(WaitKind.unreturned),
      worst: locateId(trace, scope.axis, worstWaitOf(blame, index)?.call ?? null),
    };
  });
  return rows.sort((a, b) => b.causedNs - a.causedNs);
}

/** By name, and outside all calls in the last place: the exclusive time of the mean rank. */
async function meanTimeByName(model: WaitModel, scope: Scope): Promise<Float64Array> {
  const { context } = model;
  const timesNs = new Float64Array(context.trace.names.length + 1);
  const lanes = context.trace.processes.flatMap((process) => mainLaneOf(context, process.lanes) ?? []);
  for (const lane of lanes) {
    const [span, stretch, covered] = [mpiSpanOf(context, lane), stretchOf(scope, lane), new Coverage()];
    covered.add(Math.max(span.fromNs, stretch.fromNs), Math.min(span.toNs, stretch.toNs));
    await addTimeByName(model, lane, covered, timesNs, scope.pacer);
  }
  return timesNs.map((ns) => ns / lanes.length);
}

export async function pathTable(model: WaitModel, path: CriticalPath, scope: TableScope): Promise<PathTable> {
  const { trace, semantics } = model.context;
  const coverage = coverageOf(
    model,
    path,
    trace.lanes.map((lane) => stretchOf(scope, lane)),
  );
  const lengthNs = coverage.reduce((sum, { totalNs }) => sum + totalNs, 0);
  const isWork = (name: number): boolean => !semantics[name]?.isCommunication;
  const workOf = (timesNs: Float64Array): number =>
    timesNs.reduce((sum, ns, name) => (isWork(name) ? sum + ns : sum), 0);
  const shownNs = new Float64Array(trace.names.length + 1);
  const hiddenNs = shownNs.slice();
  const ranks: PathTable['ranks'] = [];
  for (const { rank, lanes } of trace.processes) {
    const timesNs = scope.hasRank(rank) ? shownNs : hiddenNs;
    const timeNs = lanes.reduce((sum, { index }) => sum + coverage[index].totalNs, 0);
    const beforeNs = timeNs > 0 ? workOf(timesNs) : 0;
    for (const lane of lanes) await addTimeByName(model, lane, coverage[lane.index], timesNs, scope.pacer);
    const workNs = timeNs > 0 ? workOf(timesNs) - beforeNs : 0;
    if (scope.hasRank(rank)) ranks.push({ rank, timeNs, share: timeNs / lengthNs, workNs });
  }
  const meanNs = await meanTimeByName(model, scope);
  const { usefulNs } = await usefulTimes(model, scope, trace.processes);
  const working = usefulNs.filter((ns) => ns >= 0);
  const meanUsefulNs = sum(working) / working.length;
  // The time between polls that wait is outside every call, but no work.
  meanNs[trace.names.length] -= workOf(meanNs) - meanUsefulNs;
  const names = [...shownNs.keys()]
    .filter((name) => shownNs[name] >= 1)
    .map((name) => ({
      name: trace.names[name]?.text ?? null,
      timeNs: shownNs[name],
      share: shownNs[name] / lengthNs,
      meanNs: isWork(name) ? meanNs[name] : NaN,
      savingNs: isWork(name) ? Math.max(0, shownNs[name] + hiddenNs[name] - meanNs[name]) : NaN,
    }));
  const workNs = workOf(shownNs) + workOf(hiddenNs);
  const savingNs = Math.max(0, workNs - meanUsefulNs);
  const sentence = `The path takes ${formatDuration(lengthNs)}, of which ${formatDuration(workNs)} is work. If that work were balanced, the run could be ${formatDuration(savingNs)} shorter.`;
  const byTime = (a: { timeNs: number }, b: { timeNs: number }): number => b.timeNs - a.timeNs;
  const caveat = `${sentence} ${waitCaveat(model.context)}`.trim();
  return { lengthNs, savingNs, ranks: ranks.sort(byTime), names: names.sort(byTime), caveat };
}

/** The steps in view. Where they are finer than `stepNs`, the lane with the most time in each such span stands for them. */
export function pathLine(
  { aligned }: WaitModel,
  path: CriticalPath,
  { axis, fromNs, toNs }: Scope,
  stepNs: number,
): PathLine {
  const line: PathLine = { lanes: [], fromNs: [], toNs: [] };
  const heldNs = new Map<number, number>();
  let [spanFromNs, spanToNs] = [NaN, NaN];
  const flush = (): void => {
    if (heldNs.size === 0) return;
    const [lane] = [...heldNs].reduce((a, b) => (b[1] > a[1] ? b : a));
    heldNs.clear();
    if (line.lanes.at(-1) !== lane) {
      line.lanes.push(lane);
      line.fromNs.push(spanFromNs);
    }
    line.toNs[line.lanes.length - 1] = spanToNs;
  };
  for (let step = 0; step < path.lanes.length; step++) {
    const lane = path.lanes[step];
    const startNs = toAxisNs(axis.maps[lane], toLaneNs(aligned.maps[lane], path.timesNs[step]));
    const endNs = toAxisNs(axis.maps[lane], toLaneNs(aligned.maps[lane], path.timesNs[step + 1]));
    if (endNs < fromNs || startNs > toNs) continue;
    if (endNs - spanFromNs > stepNs) flush();
    if (heldNs.size === 0) spanFromNs = startNs;
    spanToNs = endNs;
    addTo(heldNs, lane, endNs - startNs);
  }
  flush();
  return line;
}
