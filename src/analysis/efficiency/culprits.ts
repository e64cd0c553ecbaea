// Which ranks to name, and what they did that the others did not.
import { median, sum } from '../../base/numbers.ts';
import { CallKind } from '../../model/call-kind.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import type { Blame } from '../waits/blame.ts';
import { WaitKind } from '../waits/wait-log.ts';
import type { Durations } from './factors.ts';

/** A loss is worth naming from this length and this share of the run on. */
export const MIN_LOSS_NS = 1e6;
const MIN_SHARE = 0.15;
/** With many ranks, the waiting must also be this share of the time of them all. */
const MIN_SHARE_OF_ALL = 0.03;
/** A rank stands out when it cost this many times as much as the typical rank did, and as it lost itself. */
const CONTRAST = 2;
const POOR_BALANCE = 0.85;

/** By process: the waiting that began with it, but for calls that never returned, which the hang verdict explains. */
export function delayCosts({ causedNs, byKind }: Blame): Float64Array {
  return causedNs.map((ns, process) => Math.max(0, ns - byKind[WaitKind.unreturned].causedNs[process]));
}

/** The processes with which an outstanding part of the waiting began, worst first. */
export function lateProcesses(blame: Blame, { elapsedNs }: Durations): number[] {
  const costsNs = delayCosts(blame);
  // Of an even number of ranks, the lower of the middle two is typical.
  const typicalNs = -median(Array.from(costsNs, (ns) => -ns));
  const worstNs = costsNs.reduce((a, b) => Math.max(a, b), 0);
  const { lostNs } = blame;
  const otherCount = costsNs.length - 1;
  const allLostNs = sum(lostNs);
  const standsOut = (process: number): boolean =>
    costsNs[process] >= Math.max(worstNs / 4, CONTRAST * Math.max(typicalNs, lostNs[process]));
  // Among many ranks, one that came last once by chance is charged with much, but waits as long as the others do.
  const isNoChance = (process: number): boolean =>
    CONTRAST * lostNs[process] * otherCount <= allLostNs - lostNs[process] ||
    costsNs[process] >= MIN_SHARE * elapsedNs * otherCount;
  const late = [...costsNs.keys()].filter((process) => standsOut(process) && isNoChance(process));
  const costNs = late.reduce((sum, process) => sum + costsNs[process] - blame.lostNs[process], 0);
  const leastNs = Math.max(MIN_LOSS_NS, elapsedNs * Math.max(MIN_SHARE, MIN_SHARE_OF_ALL * costsNs.length));
  return costNs >= leastNs ? late.sort((a, b) => costsNs[b] - costsNs[a]) : [];
}

/** In a run whose load is uneven, the processes that have too much of it, worst first. */
export function busyProcesses(usefulNs: Float64Array, blame: Blame, durations: Durations, late: number[]): number[] {
  const { meanUsefulNs, mostUsefulNs, idealNs, elapsedNs } = durations;
  const excessNs = mostUsefulNs - meanUsefulNs;
  // Where ranks take turns at being late, their sums differ by chance too.
  if (late.length === 0 && idealNs - mostUsefulNs > excessNs) return [];
  if (meanUsefulNs > POOR_BALANCE * mostUsefulNs || !(excessNs >= Math.max(MIN_LOSS_NS, (MIN_SHARE * elapsedNs) / 2)))
    return [];
  const isLate = new Set(late);
  const costsNs = delayCosts(blame);
  return [...usefulNs.keys()]
    .filter((process) => usefulNs[process] > meanUsefulNs + (isLate.has(process) ? 0 : excessNs / 2))
    .sort((a, b) => costsNs[b] - costsNs[a] || usefulNs[b] - usefulNs[a]);
}

export interface Activity {
  /** The name of a region; null for file I/O. */
  region: string | null;
}

/** The I/O or the innermost region that holds most of the time that a process has beyond the mean; null for none. */
export function excessActivity(context: Context, process: number, excessNs: number): Activity | null {
  const { trace, semantics } = context;
  const IO = trace.names.length;
  const [ownNs, allNs] = [new Float64Array(IO + 1), new Float64Array(IO + 1)];
  for (const { index, lanes } of trace.processes) {
    const lane = mainLaneOf(context, lanes);
    for (const { name, timeNs } of lane?.totals ?? []) {
      const id = lane?.nameIds[name] ?? 0;
      const { kind } = trace.names[id];
      if (semantics[id].isCommunication || (kind !== CallKind.region && kind !== CallKind.fileIo)) continue;
      allNs[kind === CallKind.fileIo ? IO : id] += timeNs;
      if (index === process) ownNs[kind === CallKind.fileIo ? IO : id] += timeNs;
    }
  }
  const explains = (id: number): boolean => ownNs[id] - allNs[id] / trace.processes.length > excessNs / 2;
  if (!(excessNs > 0)) return null;
  if (explains(IO)) return { region: null };
  const [innermost] = [...trace.names.keys()].filter(explains).sort((a, b) => ownNs[a] - ownNs[b]);
  return innermost === undefined ? null : { region: trace.names[innermost].text };
}
