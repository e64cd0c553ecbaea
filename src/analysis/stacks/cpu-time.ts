import { firstWhere } from '../../base/search.ts';
import { formatDuration, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { CpuReading } from '../../model/records.ts';
import { type Scope, stretchOf } from '../../model/scan.ts';
import type { Process, Trace } from '../../model/trace.ts';

/** Below these, daemons and the start of a job explain it. */
const LEAST_READY_SHARE = 0.3;
const LEAST_READY_NS = 250e6;

function cpuNsAt(readings: CpuReading[], timeNs: number): number {
  const next = firstWhere(readings, (reading) => reading.timeNs >= timeNs);
  const [before, after] = [readings[next - 1], readings[next]];
  if (!before || !after) return (before ?? after).cpuNs;
  return before.cpuNs + ((after.cpuNs - before.cpuNs) * (timeNs - before.timeNs)) / (after.timeNs - before.timeNs);
}

/** The CPU time of all a process's threads between `MPI_Init` and `MPI_Finalize`, within a scope; NaN where unknown. */
export function cpuNsOf({ cpuReadings = [], lanes }: Process, scope: Scope): number {
  if (cpuReadings.length < 2 || lanes.length === 0) return NaN;
  const { fromNs, toNs } = stretchOf(scope, lanes[0]);
  return cpuNsAt(cpuReadings, toNs) - cpuNsAt(cpuReadings, fromNs);
}

/** Low CPU use alone proves nothing, since a rank may sleep or wait for a disk. The scheduler's own count does. */
export function starvedRankFindings({ processes }: Trace): Finding[] {
  const starved = processes.flatMap(({ rank, host, cpuReadings = [] }) => {
    const known = cpuReadings.filter(({ readyNs }) => readyNs !== null);
    const grown = (total: keyof CpuReading): number => (known.at(-1)?.[total] ?? 0) - (known[0]?.[total] ?? 0);
    const [wallNs, readyNs, runningNs] = [grown('timeNs'), grown('readyNs'), grown('runningNs')];
    return readyNs >= Math.max(LEAST_READY_NS, LEAST_READY_SHARE * wallNs)
      ? [{ rank, host, wallNs, readyNs, runningNs }]
      : [];
  });
  if (starved.length === 0) return [];
  const worst = starved.reduce((a, b) => (b.readyNs / b.wallNs > a.readyNs / a.wallNs ? b : a));
  const percent = (ns: number): string => `${Math.min(100, Math.round((100 * ns) / worst.wallNs))}%`;
  const ranks = starved.map(({ rank }) => rank);
  const neighbours = processes.filter(({ host }) => host === worst.host).length;
  const message = `${nameRanks(ranks).replace('r', 'R')} lacked a core: rank ${worst.rank} was ready to run but had none for ${percent(worst.readyNs)} of its ${formatDuration(worst.wallNs)}, and ran for ${percent(worst.runningNs)}. So the times of this run may show the machine rather than the program.`;
  return [
    finding('starved-ranks', ranks, message, {
      evidence: neighbours > 1 ? [`Rank ${worst.rank} was one of ${neighbours} ranks on its node.`] : undefined,
      advice:
        'Give each rank and each of its threads a core: check the ranks per node, the binding, OMP_NUM_THREADS, and what else runs there.',
    }),
  ];
}
