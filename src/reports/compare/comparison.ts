import { sum } from '../../base/numbers.ts';
import type { Efficiency } from '../../protocol/efficiency.ts';
import type { Finding } from '../../protocol/vocabulary.ts';
import { type StepChange, stepChangeOf } from './noise.ts';
import type { Parting } from './parting.ts';
import { type Run, whyUnfinished } from './run.ts';
import { type Scaling, type ScalingKind, scalingOf } from './scaling.ts';
import { changeSentences, newFindings } from './sentences.ts';

/** What `rankline compare --json` prints. Scripts rely on it: add fields, and never rename or remove one. */
export interface Comparison {
  runs: { name: string; ranks: number; durationNs: number; efficiency: Efficiency; isFinished: boolean }[];
  /** With a sum over ranks for each run. The greatest change in inclusive time comes first. */
  calls: { name: string; count: number[]; timeNs: number[] }[];
  /** From the first run to each of the others. */
  changes: {
    name: string;
    /** 0.05 for 5% slower, and below 0 for faster. Null where either run did not come to its end. */
    slowerBy: number | null;
    sentences: string[];
    steps: StepChange | null;
    newFindings: Finding[];
    goneFindings: Finding[];
    /** Empty unless just one of the two runs came to its end. */
    partings: Parting[];
  }[];
  scaling: Scaling | null;
}

function callsOf(runs: readonly Run[]): Comparison['calls'] {
  const tables = runs.map(({ summary }) => new Map(Object.entries(summary.calls)));
  const calls = [...new Set(tables.flatMap((table) => [...table.keys()]))].map((name) => ({
    name,
    count: tables.map((table) => sum(table.get(name)?.count ?? [])),
    timeNs: tables.map((table) => sum(table.get(name)?.timeNs ?? [])),
  }));
  const changeOf = ({ timeNs }: (typeof calls)[number]): number =>
    Math.max(...timeNs.map((ns) => Math.abs(ns - timeNs[0])));
  return calls.sort((a, b) => changeOf(b) - changeOf(a));
}

/** `partings` follow the runs after the first. */
export function comparisonOf(runs: readonly Run[], partings: Parting[][], kind: ScalingKind): Comparison {
  const [first, ...others] = runs;
  return {
    runs: runs.map((run) => {
      const { ranks, durationNs, efficiency } = run.summary;
      return { name: run.name, ranks: ranks.length, durationNs, efficiency, isFinished: !whyUnfinished(run) };
    }),
    calls: callsOf(runs),
    changes: others.map((run, at) => ({
      name: run.name,
      slowerBy: [first, run].some(whyUnfinished)
        ? null
        : (run.summary.durationNs - first.summary.durationNs) / (first.summary.durationNs || 1),
      sentences: changeSentences(first, run).map(({ text }) => text),
      steps: stepChangeOf(first.landmarks, run.landmarks),
      newFindings: newFindings(first, run),
      goneFindings: newFindings(run, first),
      partings: partings[at],
    })),
    scaling: scalingOf(runs, kind),
  };
}
