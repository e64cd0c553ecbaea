// Whether two runs' time steps differ by more than they scatter.
//
// Neighbouring steps are alike, so they are no independent samples. The steps are cut into a few long batches, and the
// batches' means are the samples. Runs with as many steps are compared step by step, which takes out a pattern that
// both have, such as a dump every 50 steps; other runs get Welch's test.
import { sum } from '../../base/numbers.ts';
import type { Landmarks } from '../../protocol/compare.ts';

const LEAST_STEPS = 5;
const MOST_BATCHES = 20;

export interface StepChange {
  /** For each run. */
  steps: [number, number];
  meanNs: [number, number];
  /** Half of the 95% confidence interval of the difference in means. */
  noiseNs: number;
  isWithinNoise: boolean;
}

/** The last step is left out, since nothing marks its end. */
function durationsOf({ stepStartNs }: Landmarks): Float64Array {
  return stepStartNs.slice(1).map((startNs, step) => startNs - stepStartNs[step]);
}

function meanOf(values: Float64Array): number {
  return sum(values) / values.length;
}

function scatterOf(values: Float64Array): { varianceOfMean: number; freedom: number } {
  const count = Math.min(MOST_BATCHES, values.length);
  const edge = (batch: number): number => Math.floor((batch * values.length) / count);
  const means = new Float64Array(count).map((_, batch) => meanOf(values.subarray(edge(batch), edge(batch + 1))));
  const mean = meanOf(means);
  return { varianceOfMean: sum(means.map((one) => (one - mean) ** 2)) / (count - 1) / count, freedom: count - 1 };
}

/** Student's t for 95% on both sides, to within 1% from 4 degrees of freedom on. */
function criticalT(freedom: number): number {
  return 1.96 + 2.4 / freedom + 3.2 / freedom ** 2;
}

/** Null where a run has too few steps to tell. */
export function stepChangeOf(before: Landmarks, after: Landmarks): StepChange | null {
  const [a, b] = [durationsOf(before), durationsOf(after)];
  if (Math.min(a.length, b.length) < LEAST_STEPS) return null;
  const scatters = (a.length === b.length ? [b.map((ns, step) => ns - a[step])] : [a, b]).map(scatterOf);
  const freedom = Math.min(...scatters.map((scatter) => scatter.freedom));
  const noiseNs = criticalT(freedom) * Math.sqrt(sum(scatters.map((scatter) => scatter.varianceOfMean)));
  const meanNs: StepChange['meanNs'] = [meanOf(a), meanOf(b)];
  return { steps: [a.length, b.length], meanNs, noiseNs, isWithinNoise: Math.abs(meanNs[1] - meanNs[0]) <= noiseNs };
}
