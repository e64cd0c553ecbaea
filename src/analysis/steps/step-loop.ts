// Which of a thread's loops is the time step.
//
// The loop that covers the most time is tried first. It may only be the period of something that happens every so many
// steps, such as output: then one inner loop holds most of its work, and has a fixed and large number of trips, or is
// followed by a checkpoint, or shares calls with the rest of the outer body. In those cases the inner loop is taken.
import { median } from '../../base/numbers.ts';
import type { LaneCalls } from './lane-calls.ts';
import { endOf, innerLoopsOf, iterationsOf, type Loop, type Loops } from './loops.ts';
import { placesByMainBurst } from './main-burst.ts';
import { edgesOf, isMostlyEqual, LEAST_STEPS, stepPlaces } from './step-edges.ts';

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
  /** Of the whole thread. */
  workNs: number;
  /** A file is written every so many of these steps, which other ranks cannot see. */
  hasCheckpoints: boolean;
  /** All steps have the same number of calls, so none of the edges is a guess. */
  isUniform: boolean;
}

function sumOver({ runs }: Loop, amount: (from: number, to: number) => number): number {
  return runs.reduce((sum, run) => sum + amount(run.edges[0], endOf(run)), 0);
}

export function timeIn({ startNs, endNs }: LaneCalls, loop: Loop): number {
  return sumOver(loop, (from, to) => endNs[to - 1] - startNs[from]);
}

/** For each iteration of one loop, the iterations that another makes in it. */
function tripsWithin(outer: Loop, { runs }: Loop): number[] {
  let at = 0;
  return outer.runs.flatMap(({ edges }) =>
    Array.from(edges.subarray(1), (end, iteration) => {
      let trips = 0;
      for (; at < runs.length && endOf(runs[at]) <= end; at++)
        if (runs[at].edges[0] >= edges[iteration]) trips += runs[at].edges.length - 1;
      return trips;
    }),
  );
}

/** The chain from the loop that covers most down to the step loop. */
function candidateLoops(sequence: LaneCalls, loops: Loops): { loop: Loop; hasCheckpoints: boolean }[] {
  const { workNs, writtenBytes } = sequence;
  const workIn = (loop: Loop): number => sumOver(loop, (from, to) => workNs[to - 1] - workNs[from]);
  const greatest = (all: Loop[], amount: (loop: Loop) => number): Loop | undefined =>
    all.map((loop) => ({ loop, size: amount(loop) })).sort((a, b) => b.size - a.size)[0]?.loop;
  const top = greatest(
    loops.bySymbol.flatMap((loop) => loop ?? []),
    (loop) => timeIn(sequence, loop),
  );
  const chain = top ? [{ loop: top, hasCheckpoints: false }] : [];
  for (let outer = top; outer; ) {
    const inner: Loop | undefined = greatest(innerLoopsOf(loops, outer), workIn);
    if (!inner) break;
    const taken = chain[chain.length - 1].loop;
    const trips = inner.runs.map(({ edges }) => edges.length - 1);
    // The work before an inner loop's first call belongs to its first trip.
    const innerWorkNs = (workIn(inner) * median(trips)) / Math.max(1, median(trips) - 1);
    const isCheckpointed = (run: Loop['runs'][number]): boolean =>
      writtenBytes[endOf(run) + (endOf(run) < sequence.symbols.length ? 1 : 0)] - writtenBytes[endOf(run) - 1] >=
      LEAST_CHECKPOINT_BYTES;
    const hasCheckpoints =
      median(trips) >= 4 && isMostlyEqual(trips) && inner.runs.filter(isCheckpointed).length >= inner.runs.length / 2;
    // Periods within periods, as of output and of neighbour lists, break the steps into runs of nearly equal lengths.
    const isLong =
      taken === outer
        ? median(trips) >= LONG_INNER_TRIPS && isMostlyEqual(trips)
        : median(trips) >= LONG_INNER_TRIPS - 1 && isMostlyEqual(tripsWithin(taken, inner));
    const isShared = inner.body.length > 1 && inner.body.some((symbol) => taken.body.includes(symbol));
    const holdsTheWork = innerWorkNs >= INNER_SHARE_OF_WORK * workIn(taken);
    if (iterationsOf(taken) < LEAST_STEPS || (holdsTheWork && (isLong || isShared || hasCheckpoints)))
      chain.push({ loop: inner, hasCheckpoints });
    outer = inner;
  }
  return chain;
}

/** From the outermost to the likeliest, which comes last. None if the calls do not repeat. */
export function stepCutsOf(sequence: LaneCalls, loops: Loops): StepCut[] {
  const { symbols, startNs, endNs, workNs, names } = sequence;
  const spanNs = (places: number[]): number => endNs[places[places.length - 1] - 1] - startNs[places[0]];
  const coverOf = (places: number[]): number => spanNs(places) / (endNs[symbols.length - 1] - startNs[0]);
  const found = candidateLoops(sequence, loops).flatMap(({ loop, hasCheckpoints }) => {
    const places = stepPlaces(sequence, loops, loop);
    const isSubstantial = timeIn(sequence, loop) >= LEAST_COVER * spanNs(places) && coverOf(places) >= LEAST_COVER;
    return places.length > LEAST_STEPS && isSubstantial ? { places, hasCheckpoints } : [];
  });
  const byBurst = placesByMainBurst(sequence, found.at(-1)?.places ?? []);
  if (byBurst) found.push({ places: byBurst, hasCheckpoints: false });
  return found.map(({ places, hasCheckpoints }) => ({
    edgesNs: edgesOf(sequence, places),
    firstCall: names[symbols[places[0]]],
    cover: coverOf(places),
    workNs: workNs[symbols.length],
    hasCheckpoints,
    isUniform: places.every((place, step) => place - places[0] === step * (places[1] - places[0])),
  }));
}
