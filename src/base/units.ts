import { InputError } from './errors.ts';
import { LIMITS } from './limits.ts';

const TIME_UNITS: [string, number][] = [
  ['s', 1e9],
  ['ms', 1e6],
  ['µs', 1e3],
  ['ns', 1],
];
const NS_PER_UNIT = new Map([...TIME_UNITS, ['us', 1e3], ['μs', 1e3], ['m', 60e9], ['min', 60e9], ['h', 3600e9]]);

function threeDigits(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function formatDuration(ns: number): string {
  const [unit, size] = TIME_UNITS.find(([, unitNs]) => Math.abs(ns) >= unitNs * 0.9995) ?? TIME_UNITS[3];
  return `${threeDigits(ns / size)} ${unit}`;
}

export function formatBytes(bytes: number): string {
  const power = Math.min(5, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return `${threeDigits(bytes / 1024 ** power)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'][power]}`;
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 record`, `1,200 records`. */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** `0-3,8`, cut short after `maxRuns` runs. */
export function formatRanks(ranks: readonly number[], maxRuns = Infinity): string {
  const sorted = [...new Set(ranks)].sort((a, b) => a - b);
  const runs: string[] = [];
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    if (runs.length === maxRuns) return `${runs.join(',')} and ${formatCount(sorted.length - first)} more`;
    while (sorted[last + 1] === sorted[last] + 1) last++;
    runs.push(first === last ? `${sorted[first]}` : `${sorted[first]}-${sorted[last]}`);
  }
  return runs.join(',');
}

/** `rank 3` or `ranks 0-3,8`, for a sentence. */
export function nameRanks(ranks: readonly number[]): string {
  return `${new Set(ranks).size === 1 ? 'rank' : 'ranks'} ${formatRanks(ranks, 8)}`;
}

/** Reads `0-3,8` into a test for membership, so that `0-1000000000` allocates nothing. */
export function parseRanks(list: string): (rank: number) => boolean {
  const runs = list
    .replace(/\s*[-–]\s*/g, '-')
    .split(/[,\s]+/)
    .filter((run) => run !== '')
    .map((run) => {
      const match = /^(\d+)(-(\d*))?$/.exec(run);
      const first = Number(match?.[1]);
      const last = match?.[2] ? Number(match[3] || LIMITS.ranks) : first;
      if (!(first <= last)) throw new InputError(`"${run}" is not a rank or a range of ranks; write them like 0-3,8`);
      return [first, last];
    });
  return (rank) => runs.length === 0 || runs.some(([first, last]) => rank >= first && rank <= last);
}

/** Reads `1.5s`, `200ms` or `40us` into nanoseconds. */
export function parseDuration(text: string): number {
  const match = /^\s*((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*(\D*?)\s*$/i.exec(text);
  const unitNs = Number(match?.[1]) === 0 && match?.[2] === '' ? 1 : NS_PER_UNIT.get(match?.[2].toLowerCase() ?? '');
  if (!match || !unitNs)
    throw new InputError(`"${text}" is not a time; write it with a unit, like 1.5s, 200ms or 40us`);
  return Math.round(Number(match[1]) * unitNs);
}

/** A time with just the digits that tell it from one `stepNs` away, in the unit that suits `sizeNs`. */
export function formatTime(timeNs: number, stepNs = 1, sizeNs = timeNs): string {
  const [unit, unitNs] = TIME_UNITS.find(([, ns]) => Math.abs(sizeNs) >= ns) ?? TIME_UNITS[3];
  const power = Math.round(Math.log10(unitNs));
  const decimals = Math.max(0, power - Math.floor(Math.log10(Math.max(1, stepNs)) + 1e-9));
  const [whole, fraction] = (timeNs / 10 ** power).toFixed(decimals).split('.');
  return `${whole}${fraction ? `.${fraction.replace(/(\d{3})(?=\d)/g, '$1 ')}` : ''} ${unit}`;
}

export function capitalised(sentence: string): string {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}
