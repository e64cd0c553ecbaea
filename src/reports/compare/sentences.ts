// What changed from one run to another, in words: how much, in which factor, where, and which findings came or went.
import { countOf, formatDuration } from '../../base/units.ts';
import type { Efficiency } from '../../protocol/efficiency.ts';
import type { Finding } from '../../protocol/vocabulary.ts';
import { causeSentences, type Sentence, signed } from './causes.ts';
import { stepChangeOf } from './noise.ts';
import { elapsedNsOf, type Run, whyUnfinished } from './run.ts';
import { sizeOf } from './scaling.ts';

/** A change below this share of the run's length is not worth a sentence. */
const LEAST_SHARE = 0.01;
/** Nor is a factor that moves by less. */
const LEAST_FACTOR_CHANGE = 0.02;

function percent(share: number): string {
  return `${(100 * share).toFixed(Math.abs(share) < 0.0995 ? 1 : 0)}%`;
}

function speedWords(beforeNs: number, afterNs: number): string {
  const ratio = afterNs / beforeNs;
  if (beforeNs === afterNs || !Number.isFinite(ratio)) return beforeNs === afterNs ? 'as fast' : 'slower';
  if (ratio <= 0.5 && ratio > 0) return `${Number((1 / ratio).toPrecision(3))} times faster`;
  return ratio >= 2
    ? `${Number(ratio.toPrecision(3))} times slower`
    : `${percent(Math.abs(ratio - 1))} ${ratio > 1 ? 'slower' : 'faster'}`;
}

function lengthSentences(a: Run, b: Run): string[] {
  const [beforeNs, afterNs] = [a.summary.durationNs, b.summary.durationNs];
  const sizes = sizeOf(a) === sizeOf(b) ? '' : `, on ${countOf(sizeOf(b), 'rank')} against ${sizeOf(a)}`;
  const lengths = (fromNs: number, toNs: number): string => `${formatDuration(toNs)} against ${formatDuration(fromNs)}`;
  const whole = `${b.name} is ${speedWords(beforeNs, afterNs)} ${beforeNs === afterNs ? 'as' : 'than'} ${a.name}: ${lengths(beforeNs, afterNs)}${sizes}.`;
  const [innerBeforeNs, innerAfterNs] = [elapsedNsOf(a), elapsedNsOf(b)];
  const hasInit = [a, b].every(({ landmarks }) => landmarks.initEndNs !== null);
  if (!hasInit || !(Math.abs(innerAfterNs / innerBeforeNs - afterNs / beforeNs) > 2 * LEAST_SHARE)) return [whole];
  return [
    whole,
    `Between MPI_Init and MPI_Finalize it is ${speedWords(innerBeforeNs, innerAfterNs)}: ${lengths(innerBeforeNs, innerAfterNs)}.`,
  ];
}

function noiseSentences(a: Run, b: Run): string[] {
  const change = stepChangeOf(a.landmarks, b.landmarks);
  if (!change) return [];
  const { steps, meanNs, noiseNs, isWithinNoise } = change;
  const counted = steps[0] === steps[1] ? countOf(steps[0], 'step') : `${steps[1]} and ${steps[0]} steps`;
  const verdict = isWithinNoise ? 'which is within the noise' : 'which is more than the noise';
  return [
    `A step takes ${formatDuration(meanNs[1])} against ${formatDuration(meanNs[0])}: ${signed(meanNs[1] - meanNs[0])} ± ${formatDuration(noiseNs)} over ${counted}, ${verdict}.`,
  ];
}

const FACTORS: [keyof Efficiency, string][] = [
  ['loadBalance', 'load balance'],
  ['serialisation', 'serialisation'],
  ['transfer', 'transfer'],
  ['communication', 'communication'],
];

function efficiencySentences(a: Run, b: Run): string[] {
  const valuesOf = (key: keyof Efficiency): number[] => [a, b].map(({ summary }) => summary.efficiency[key] ?? NaN);
  const moveOf = (key: keyof Efficiency): number => Math.abs(valuesOf(key)[1] - valuesOf(key)[0]);
  const words = (key: keyof Efficiency): string => {
    const [before, after] = valuesOf(key);
    return `${after > before ? 'rose' : 'fell'} from ${percent(before)} to ${percent(after)}`;
  };
  if (Number.isNaN(moveOf('parallel'))) return [];
  // Communication is the product of two factors, and is named only where they are unknown.
  const factors = FACTORS.filter(([key]) => key !== 'communication' || Number.isNaN(moveOf('transfer')));
  const moved = factors.filter(([key]) => moveOf(key) >= LEAST_FACTOR_CHANGE).sort(([x], [y]) => moveOf(y) - moveOf(x));
  const overall =
    moveOf('parallel') >= LEAST_FACTOR_CHANGE
      ? words('parallel')
      : `stayed at about ${percent(valuesOf('parallel')[1])}`;
  return [
    `Parallel efficiency ${overall}${moved.length > 0 ? ': ' : ''}${moved.map(([key, title]) => `${title} ${words(key)}`).join('; ')}.`,
  ];
}

/** Those of the second run whose kind, on those ranks, the first has not. */
export function newFindings(before: Run, after: Run): Finding[] {
  const hasSameRanks = before.summary.ranks.join() === after.summary.ranks.join();
  const keyOf = ({ kind, ranks }: Finding): string => `${kind} ${hasSameRanks ? ranks.toSorted((x, y) => x - y) : ''}`;
  const known = new Set(before.summary.findings.map(keyOf));
  return after.summary.findings.filter((finding) => finding.kind !== 'capture-note' && !known.has(keyOf(finding)));
}

function findingSentences(a: Run, b: Run): Sentence[] {
  const say =
    (lead: string) =>
    ({ kind, message, ranks }: Finding): Sentence => ({ text: `${lead} (${kind}): ${message}`, place: { ranks } });
  return [...newFindings(a, b).map(say(`New in ${b.name}`)), ...newFindings(b, a).map(say(`Gone from ${b.name}`))];
}

export function changeSentences(a: Run, b: Run): Sentence[] {
  const unfinished = [a, b].filter(whyUnfinished).map(({ name }) => name);
  if (unfinished.length > 0) {
    const text = `${unfinished.join(' and ')} did not come to an end, so the runs' lengths say nothing of their speed.`;
    return [{ text }, ...findingSentences(a, b)];
  }
  const leastNs = LEAST_SHARE * Math.max(elapsedNsOf(a), elapsedNsOf(b));
  return [
    ...[...lengthSentences(a, b), ...noiseSentences(a, b), ...efficiencySentences(a, b)].map((text) => ({ text })),
    ...causeSentences(a, b, leastNs),
    ...findingSentences(a, b),
  ];
}
