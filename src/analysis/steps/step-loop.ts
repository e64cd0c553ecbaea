// Which of a thread's loops is the time step, and where its steps start.
//
// The loop that covers the most time is tried first. It may only be the period of something that happens every so many
// steps, such as output: then one inner loop holds most of its work, and has a fixed and large number of trips, or is
// followed by a checkpoint, or shares calls with the rest of the outer body. In those cases the inner loop is taken.
import type { CallSequence } from './call-sequence.ts';
import { endOf, innerLoopsOf, iterationsOf, type Loop, type Loops } from './loops.ts';

const LEAST_STEPS = 3;
/** Of the time from the first call to the last. */
const LEAST_COVER = 0.2;
const INNER_SHARE_OF_WORK = 0.6;
/** An inner loop with this many trips, always the same, is taken for steps between two outputs. */
const LONG_INNER_TRIPS = 10;
const LEAST_CHECKPOINT_BYTES = 4096;

/** One way to cut a thread's time into steps. */
export interface StepCut {
  /** In the lane's own time: each step's start, and then the last one's end. */
  edgesNs: Float64Array;
  firstCall: string;
  /** Its share of the time from the thread's first call to its last. */
  cover: number;
  /** A file is written every so many of these steps, which other ranks cannot see. */
  hasCheckpoints: boolean;
}

function sumOver({ runs }: Loop, amount: (from: number, to: number) => number): number {
  return runs.reduce((sum, run) => sum + amount(run.edges[0], endOf(run)), 0);
}

export function timeIn({ startNs, endNs }: CallSequence, loop: Loop): number {
  return sumOver(loop, (from, to) => endNs[to - 1] - startNs[from]);
}

function median(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

function isMostlyEqual(values: number[]): boolean {
  const usual = median(values);
  return values.filter((value) => value === usual).length >= 0.75 * values.length;
}

/** The chain from the loop that covers most down to the step loop. */
function candidateLoops(sequence: CallSequence, loops: Loops): { loop: Loop; hasCheckpoints: boolean }[] {
  const { workNs, writtenBytes } = sequence;
  const workIn = (loop: Loop): number => sumOver(loop, (from, to) => workNs[to - 1] - workNs[from]);
  const greatest = (all: Loop[], amount: (loop: Loop) => number): Loop | undefined =>
    all.map((loop) => ({ loop, size: amount(loop) })).sort((a, b) => b.size - a.size)[0]?.loop;
  const top = greatest(
    loops.bySymbol.flatMap((loop) => loop ?? []),
    (loop) => timeIn(sequence, loop),
  );
  const chain = top ? [{ loop: top, hasCheckpoints: false }] : [];
  for (const { loop: outer } of chain) {
    const inner = greatest(innerLoopsOf(loops, outer), workIn);
    if (!inner) break;
    const trips = inner.runs.map(({ edges }) => edges.length - 1);
    // The work before an inner loop's first call belongs to its first trip.
    const innerWorkNs = (workIn(inner) * median(trips)) / Math.max(1, median(trips) - 1);
    const isCheckpointed = (run: Loop['runs'][number]): boolean =>
      writtenBytes[endOf(run) + (endOf(run) < sequence.symbols.length ? 1 : 0)] - writtenBytes[endOf(run) - 1] >=
      LEAST_CHECKPOINT_BYTES;
    const hasCheckpoints =
      median(trips) >= 4 && isMostlyEqual(trips) && inner.runs.filter(isCheckpointed).length >= inner.runs.length / 2;
    const isLong = median(trips) >= LONG_INNER_TRIPS && isMostlyEqual(trips);
    const isShared = inner.body.length > 1 && inner.body.some((symbol) => outer.body.includes(symbol));
    const holdsTheWork = innerWorkNs >= INNER_SHARE_OF_WORK * workIn(outer);
    if (iterationsOf(outer) < LEAST_STEPS || (holdsTheWork && (isLong || isShared || hasCheckpoints)))
      chain.push({ loop: inner, hasCheckpoints });
  }
  return chain;
}

/** The places at which a symbol's calls or runs end, within a stretch of places. */
function endsOf({ symbols }: CallSequence, loops: Loops, symbol: number): Int32Array {
  if (symbol >= loops.callSymbolCount) return Int32Array.from((loops.bySymbol[symbol] as Loop).runs, endOf);
  const ends: number[] = [];
  for (let at = 0; at < symbols.length; at++)
    if (symbols[at] === symbol && symbols[at + 1] !== symbol) ends.push(at + 1);
  return Int32Array.from(ends);
}

/**
 * Each iteration is a step. Between two runs lie the steps that took another path, such as rebuilding a neighbour list:
 * one for each time that a part of the body comes there. Calls with no such part are the end of the step before.
 */
function stepPlaces(sequence: CallSequence, loops: Loops, { body, runs }: Loop): number[] {
  const between = runs.map((run, i) => [endOf(run), runs[i + 1]?.edges[0] ?? sequence.symbols.length]);
  const parts = body.filter((symbol) => body.indexOf(symbol) === body.lastIndexOf(symbol)).slice(-8);
  const strays = parts.map((symbol) => {
    const ends = endsOf(sequence, loops, symbol);
    let at = 0;
    return between.map(([from, to]) => {
      while (at < ends.length && ends[at] <= from) at++;
      const first = at;
      while (at < ends.length && ends[at] <= to) at++;
      return ends.subarray(first, at);
    });
  });
  const coverOf = (found: Int32Array[]): number => found.filter((ends) => ends.length > 0).length;
  const best = strays.reduce((a, b) => (coverOf(b) >= coverOf(a) ? b : a), []);
  const places: number[] = [];
  for (const [i, { edges }] of runs.entries()) {
    for (const edge of edges) places.push(edge);
    // After the last run, such a part may as well be the program's closing work, unless it came between runs too.
    const ends = i + 1 < runs.length || coverOf(best) > 1 ? (best[i] ?? []) : [];
    for (const end of ends) places.push(end);
    if (i + 1 < runs.length) places.pop();
  }
  return places;
}

/** Where nearly all work is in every nth iteration, the others are only the rounds of one exchange. */
function joinRounds({ workNs }: CallSequence, places: number[]): number[] {
  const work = Float64Array.from(places.slice(1), (end, i) => workNs[end] - workNs[places[i]]);
  const mean = work.reduce((sum, ns) => sum + ns, 0) / work.length;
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
function edgesOf({ startNs, endNs, workNs }: CallSequence, places: number[]): Float64Array {
  const workBefore = (place: number): number => workNs[place] - (place > 0 ? workNs[place - 1] : 0);
  const [first, last] = [places[0], places[places.length - 1]];
  const usualNs = median(places.slice(1, -1).map(workBefore));
  const computesFirst =
    Math.abs(workBefore(first) - usualNs) < Math.abs(workBefore(last) - usualNs) || workBefore(last) < usualNs / 2;
  const edgesNs = Float64Array.from(places, (place) => (computesFirst ? endNs[place - 1] : startNs[place]));
  edgesNs[0] = startNs[first] - (computesFirst ? Math.min(usualNs, workBefore(first)) : 0);
  edgesNs[places.length - 1] = endNs[last - 1] + (computesFirst ? 0 : Math.min(usualNs, workBefore(last)));
  return edgesNs;
}

/** From the outermost to the likeliest, which comes last. None if the calls do not repeat. */
export function stepCutsOf(sequence: CallSequence, loops: Loops): StepCut[] {
  const { symbols, startNs, endNs, names } = sequence;
  return candidateLoops(sequence, loops).flatMap(({ loop, hasCheckpoints }) => {
    const places = joinRounds(sequence, stepPlaces(sequence, loops, loop));
    const coverNs = endNs[places[places.length - 1] - 1] - startNs[places[0]];
    const cover = coverNs / (endNs[symbols.length - 1] - startNs[0]);
    const isSubstantial = timeIn(sequence, loop) >= LEAST_COVER * coverNs && cover >= LEAST_COVER;
    if (places.length <= LEAST_STEPS || !isSubstantial) return [];
    return { edgesNs: edgesOf(sequence, places), firstCall: names[symbols[places[0]]], cover, hasCheckpoints };
  });
}
