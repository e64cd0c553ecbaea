// Where the steps of a loop start and end. Places count the calls of the sequence.
import { median, sum } from '../../base/numbers.ts';
import { burstNs, type LaneCalls } from './lane-calls.ts';
import { endOf, type Loop, type Loops } from './loops.ts';

export const LEAST_STEPS = 3;
/** Calls between two runs are no step if their longest computation is less than this share of a usual step's. */
const LEAST_BURST_SHARE = 0.4;

export function isMostlyEqual(values: number[]): boolean {
  const usual = median(values);
  return values.filter((value) => value === usual).length >= 0.75 * values.length;
}

/** The places at which a symbol's calls or runs end, within a stretch of places. */
function endsOf({ symbols }: LaneCalls, loops: Loops, symbol: number): Int32Array {
  if (symbol >= loops.callSymbolCount) return Int32Array.from((loops.bySymbol[symbol] as Loop).runs, endOf);
  const ends: number[] = [];
  for (let at = 0; at < symbols.length; at++)
    if (symbols[at] === symbol && symbols[at + 1] !== symbol) ends.push(at + 1);
  return Int32Array.from(ends);
}

/** For each stretch between two runs, and for the one after the last, where its steps end. */
function strayEnds(sequence: LaneCalls, loops: Loops, { body, runs }: Loop): number[][] {
  const { symbols, names } = sequence;
  const between = runs.map((run, i) => [endOf(run), runs[i + 1]?.edges[0] ?? symbols.length]);
  const parts = body.filter((symbol) => body.indexOf(symbol) === body.lastIndexOf(symbol)).slice(-8);
  const byPart = parts.map((symbol) => {
    const ends = endsOf(sequence, loops, symbol);
    let at = 0;
    return between.map(([from, to]) => {
      while (at < ends.length && ends[at] <= from) at++;
      const first = at;
      while (at < ends.length && ends[at] <= to) at++;
      return Array.from(ends.subarray(first, at));
    });
  });
  const coverOf = (found: number[][]): number => found.filter((ends) => ends.length > 0).length;
  // A step on another path may skip a part, or have it twice. So of those that come most widely, a usual one counts.
  const widestCover = Math.max(...byPart.map(coverOf));
  const widest = byPart.filter((found) => coverOf(found) === widestCover);
  const usualCount = median(widest.map((found) => found.flat().length));
  const best = widest.findLast((found) => found.flat().length === usualCount) ?? [];
  const namesIn = (from: number, to: number): Set<string> =>
    new Set(Array.from(symbols.subarray(from, to), (symbol) => names[symbol]));
  const bodyNames = [...namesIn(runs[0].edges[0], runs[0].edges[1])];
  let strayLength = 0;
  return between.map(([from, to], i) => {
    const isLast = i + 1 === runs.length;
    // After the last run, such calls may as well be the program's closing work, unless they came between runs too,
    // or are whole bodies again.
    const repeatsBody = (): boolean => best[i].length > 1 && byPart.every((found) => found[i].length > 1);
    if (best[i]?.length > 0) return !isLast || coverOf(best) > 1 || repeatsBody() ? best[i] : [];
    const end = isLast ? Math.min(to, from + strayLength) : to;
    const made = namesIn(from, end);
    if (bodyNames.length < 2 || !bodyNames.every((name) => made.has(name))) return [];
    strayLength = end - from;
    return [end];
  });
}

function longestBurstNs(sequence: LaneCalls, from: number, to: number): number {
  let longestNs = 0;
  for (let at = Math.max(1, from); at <= to; at++) longestNs = Math.max(longestNs, burstNs(sequence, at));
  return longestNs;
}

/**
 * Each iteration is a step. Between two runs lie the steps that took another path, such as rebuilding a neighbour list:
 * one for each time that a part of the body comes there, or without such a part one if they make all of the body's
 * calls. Other calls there, and those with little computation round them, are the end of the step before.
 */
export function stepPlaces(sequence: LaneCalls, loops: Loops, loop: Loop): number[] {
  const { runs } = loop;
  const burstsNs = runs.map(({ edges }) => longestBurstNs(sequence, edges[edges.length - 2], endOf({ edges }) - 1));
  const usualNs = median(burstsNs);
  const places: number[] = [];
  for (const [i, ends] of strayEnds(sequence, loops, loop).entries()) {
    for (const edge of runs[i].edges) places.push(edge);
    const leastNs = LEAST_BURST_SHARE * Math.min(usualNs, burstsNs[i]);
    const next = runs[i + 1]?.edges[0];
    for (const end of ends.length > 0 && next !== undefined ? ends.with(-1, next) : ends) {
      if (longestBurstNs(sequence, places[places.length - 1], end) < leastNs) places.pop();
      places.push(end);
    }
    if (next !== undefined) places.pop();
  }
  return joinRounds(sequence, places);
}

/** Where nearly all work is in every nth iteration, the others are only the rounds of one exchange. */
function joinRounds({ workNs }: LaneCalls, places: number[]): number[] {
  const work = Float64Array.from(places.slice(1), (end, i) => workNs[end] - workNs[places[i]]);
  const mean = sum(work) / work.length;
  const heavy = [...work.keys()].filter((i) => work[i] > mean);
  const heavyNs = heavy.reduce((sum, i) => sum + work[i], 0);
  const spacings = heavy.slice(1).map((at, i) => at - heavy[i]);
  const isRegular =
    heavy.length >= LEAST_STEPS && isMostlyEqual(spacings) && median(spacings) >= 2 && median(spacings) <= 32;
  if (!isRegular || heavyNs < 0.95 * mean * work.length) return places;
  const firstEnd = heavy[0] + 1;
  return [...(firstEnd > 1 ? [places[0]] : []), ...heavy.map((i) => places[i + 1]), places[places.length - 1]].filter(
    (place, i, all) => place !== all[i - 1],
  );
}

/** The time between two iterations belongs to the second if the loop computes first, as the gaps at its ends show. */
export function edgesOf(sequence: LaneCalls, places: number[]): Float64Array {
  const { startNs, endNs } = sequence;
  const workBefore = (place: number): number => burstNs(sequence, place);
  const [first, last] = [places[0], places[places.length - 1]];
  const usualNs = median(places.slice(1, -1).map(workBefore));
  const computesFirst =
    Math.abs(workBefore(first) - usualNs) < Math.abs(workBefore(last) - usualNs) || workBefore(last) < usualNs / 2;
  const edgesNs = Float64Array.from(places, (place) => (computesFirst ? endNs[place - 1] : startNs[place]));
  edgesNs[0] = startNs[first] - (computesFirst ? Math.min(usualNs, workBefore(first)) : 0);
  edgesNs[places.length - 1] = endNs[last - 1] + (computesFirst ? 0 : Math.min(usualNs, workBefore(last)));
  return edgesNs;
}
