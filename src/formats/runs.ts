import { groupBy } from '../base/maps.ts';
import type { SeenFile } from './reader.ts';

function numbersIn(seen: SeenFile): string {
  return (seen.name.match(/\d+/g) ?? []).map(Number).join();
}

/**
 * Tells apart the runs in one folder of per-rank files. `before-0`, `before-1`, `after-0` and `after-1` are two runs,
 * since their numbers repeat; `nodea-0` and `nodeb-1` are one.
 */
export function runsByName(files: SeenFile[]): SeenFile[][] {
  const families = [...groupBy(files, (seen) => seen.name.replace(/\d+/g, '#')).values()];
  const numbers = families.flatMap((family) => [...new Set(family.map(numbersIn))]).filter((text) => text !== '');
  return new Set(numbers).size < numbers.length ? families : [files];
}

/** The folder, unless it holds other runs too. */
export function pathOfRun(run: SeenFile[], isAlone: boolean): string {
  if (run.length === 1) return run[0].file.path;
  const paths = run.map((seen) => seen.file.path).sort();
  return isAlone && run[0].folder !== '' ? run[0].folder : paths[0];
}

/** The N of `rank<N>`, `rank-N` or `rank_N` in a file's name. */
export function rankInName(path: string): number | undefined {
  const digits = /rank[-_. =]?(\d{1,7})(?!\d)[^/]*$/i.exec(path)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Orders `trace-2` before `trace-10`. */
export function compareNaturally(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => text.replace(/\d+/g, (digits) => digits.padStart(20, '0')));
  return left < right ? -1 : left > right ? 1 : 0;
}
