// The scaling table of the POP model.
import { sum } from '../../base/numbers.ts';
import { formatCount, formatDuration } from '../../base/units.ts';
import type { Efficiency } from '../../protocol/efficiency.ts';
import { formatCell } from '../columns.ts';
import { elapsedNsOf, type Run, whyUnfinished } from './run.ts';

/** `strong`: every run solves the same problem. `weak`: the problem grows in step with the ranks. */
export type ScalingKind = 'strong' | 'weak';

export interface ScalingRow extends Efficiency {
  name: string;
  ranks: number;
  /** Between `MPI_Init` and `MPI_Finalize`. */
  elapsedNs: number;
  /** These three are against the run with the fewest ranks. */
  speedup: number;
  /** Its useful time over this run's: of all ranks together, or for weak scaling of the mean rank. */
  computation: number | null;
  /** `parallel` times `computation`. */
  global: number | null;
}

export interface Scaling {
  kind: ScalingKind;
  /** By ascending ranks. */
  rows: ScalingRow[];
}

const SCALING_FACTORS = [
  { key: 'global', title: 'Global efficiency', depth: 0 },
  { key: 'parallel', title: 'Parallel efficiency', depth: 1 },
  { key: 'loadBalance', title: 'Load balance', depth: 2 },
  { key: 'communication', title: 'Communication', depth: 2 },
  { key: 'serialisation', title: 'Serialisation', depth: 3 },
  { key: 'transfer', title: 'Transfer', depth: 3 },
  { key: 'computation', title: 'Computation scaling', depth: 1 },
] as const;

/** A trace may hold only some of a job's ranks. */
export function sizeOf({ summary }: Run): number {
  return Math.max(summary.worldSize ?? 0, summary.ranks.length);
}

/** Null unless runs of different sizes came to their end. */
export function scalingOf(runs: readonly Run[], kind: ScalingKind): Scaling | null {
  const sorted = runs.filter((run) => !whyUnfinished(run)).toSorted((a, b) => sizeOf(a) - sizeOf(b));
  if (new Set(sorted.map(sizeOf)).size < 2) return null;
  const [base] = sorted;
  const workNsOf = (run: Run): number => {
    const meanNs = run.times ? sum(run.times.usefulNs) / run.times.usefulNs.length : NaN;
    return kind === 'weak' ? meanNs : meanNs * sizeOf(run);
  };
  const rows = sorted.map((run): ScalingRow => {
    const { efficiency } = run.summary;
    const ratio = workNsOf(base) / workNsOf(run);
    const computation = Number.isFinite(ratio) ? ratio : null;
    return {
      name: run.name,
      ranks: sizeOf(run),
      elapsedNs: Math.round(elapsedNsOf(run)),
      speedup: (elapsedNsOf(base) / elapsedNsOf(run)) * (kind === 'weak' ? sizeOf(run) / sizeOf(base) : 1),
      ...efficiency,
      computation,
      global: computation === null || efficiency.parallel === null ? null : computation * efficiency.parallel,
    };
  });
  return { kind, rows };
}

/** The assumption that the figures rest on, since a trace cannot tell how large the problem was. */
export function scalingAssumption({ kind, rows }: Scaling): string {
  const base = `against ${rows[0].name}`;
  return kind === 'strong'
    ? `Strong scaling, ${base}: every run is taken to solve the same problem.`
    : `Weak scaling, ${base}: the problem is taken to grow in step with the ranks.`;
}

/** A column for each run, as POP lays it out. The first row is the header. */
export function scalingCells({ rows }: Scaling): string[][] {
  return [
    ['Ranks', ...rows.map(({ ranks }) => formatCount(ranks))],
    ['Elapsed', ...rows.map(({ elapsedNs }) => formatDuration(elapsedNs))],
    ['Speedup', ...rows.map(({ speedup }) => speedup.toFixed(2))],
    ...SCALING_FACTORS.map(({ key, title, depth }) => [
      '  '.repeat(depth) + title,
      ...rows.map((row) => formatCell({ type: 'share' }, row[key])),
    ]),
  ];
}

/** What a plot shows: the global efficiency, and the factors that multiply to it. */
export function scalingPlotOf({ rows }: Scaling): {
  ranks: number[];
  speedups: number[];
  lines: { title: string; values: (number | null)[] }[];
} {
  const lines = SCALING_FACTORS.filter(
    ({ key, depth }) => depth < 3 && key !== 'parallel' && rows.some((row) => row[key] !== null),
  ).map(({ key, title }) => ({ title, values: rows.map((row) => row[key]) }));
  return { ranks: rows.map(({ ranks }) => ranks), speedups: rows.map(({ speedup }) => speedup), lines };
}
