// A second witness of the time step: the computation that holds most of a thread's work comes once in each.
//
// Calls repeat badly where empty messages are skipped, or where different exchanges look alike for want of call sites.
// Then the loops' steps miss a part of the run, or are mere rounds of an exchange, or periods of several steps. Each
// shows when they are held against the main burst, which is then taken in their place.

import { addTo, append } from '../../base/maps.ts';
import { median, sum } from '../../base/numbers.ts';
import { firstWhere } from '../../base/search.ts';
import { burstNs, type LaneCalls } from './lane-calls.ts';

const LEAST_BURSTS = 10;
const LEAST_SHARE_OF_WORK = 0.5;
/** The bursts before one call are told apart by length only if at most this share of them lies near the divide. */
const MOST_DOUBTFUL = 0.04;
/** So many bursts in each step, always the same, are steps between two outputs. */
const LONG_PERIOD = 9;
/** The loops' steps are exact where they are right, so they stand unless they are further off than this. */
const TOLERANCE = 0.05;
/** A program's set-up and closing work may do the main computation too. */
const MOST_OUTSIDE = 4;
/** Bursts whose usual lengths differ by less are taken for the same computation. */
const ALIKE_SHARE = 0.25;

/** The places of the calls that follow the main burst; none if no burst stands out. */
function mainBurstPlaces(sequence: LaneCalls): number[] {
  const { symbols, names, workNs } = sequence;
  const [sumsNs, counts] = [new Float64Array(names.length), new Int32Array(names.length)];
  for (let at = 1; at < symbols.length; at++) {
    sumsNs[symbols[at]] += burstNs(sequence, at);
    counts[symbols[at]]++;
  }
  const main = sumsNs.reduce((best, ns, symbol) => (ns > sumsNs[best] ? symbol : best), 0);
  if (!(sumsNs[main] > LEAST_SHARE_OF_WORK * (workNs[symbols.length - 1] - workNs[0]))) return [];
  const all = new Int32Array(counts[main]);
  for (let at = 1, count = 0; at < symbols.length; at++) if (symbols[at] === main) all[count++] = at;
  const sortedNs = Float64Array.from(all, (at) => burstNs(sequence, at)).sort();
  // Nine tenths of their work is in bursts of at least the usual length.
  let [usual, shorterNs] = [0, sortedNs[0]];
  while (shorterNs < sumsNs[main] / 10) shorterNs += sortedNs[++usual];
  const countFrom = (ns: number): number => sortedNs.length - firstWhere(sortedNs, (own) => own >= ns);
  const doubtfulAt = (ns: number): number => countFrom(ns / Math.SQRT2) - countFrom(ns * Math.SQRT2);
  const divideNs = [2, 3, 4, 6, 8]
    .map((factor) => sortedNs[usual] / factor)
    .reduce((a, b) => (doubtfulAt(b) < doubtfulAt(a) ? b : a));
  if (countFrom(divideNs) < LEAST_BURSTS || doubtfulAt(divideNs) > MOST_DOUBTFUL * countFrom(divideNs)) return [];
  const long = Array.from(all.filter((at) => burstNs(sequence, at) >= divideNs));
  return withoutInterruptions(sequence, withNeighbouringSteps(sequence, long, divideNs));
}

/** On a busy core a short burst may be interrupted, and look long. Its two sides then make up a step seen elsewhere. */
function withoutInterruptions({ symbols }: LaneCalls, places: number[]): number[] {
  const hashOf = (from: number, to: number): number =>
    symbols.subarray(from, to).reduce((hash, symbol) => Math.imul(hash ^ symbol, 0x01000193) + 1, 1);
  const hashes = places.slice(1).map((end, step) => hashOf(places[step], end));
  const counts = new Map<number, number>();
  for (const hash of hashes) addTo(counts, hash, 1);
  const countOf = (hash: number): number => counts.get(hash) ?? 0;
  const kept = [places[0]];
  for (let at = 1; at < hashes.length; at++) {
    const joined = countOf(hashOf(kept[kept.length - 1], places[at + 1]));
    if (joined < Math.min(countOf(hashes[at - 1]), countOf(hashes[at]))) kept.push(places[at]);
  }
  return [...kept, places[places.length - 1]];
}

/** In the first or last steps another call may follow the same computation, as while a halo is still empty. */
function withNeighbouringSteps(sequence: LaneCalls, places: number[], leastNs: number): number[] {
  const { symbols, workNs } = sequence;
  const bySymbol = new Map<number, number[]>();
  for (let at = 1; at < symbols.length; at++) {
    if (burstNs(sequence, at) >= leastNs) append(bySymbol, symbols[at], at);
  }
  const usualOf = (some: number[]): number => median(some.map((at) => burstNs(sequence, at)));
  const usualNs = usualOf(places);
  const alike = [...bySymbol.values()].filter(
    (own) => own.length >= LEAST_BURSTS && Math.abs(usualOf(own) - usualNs) <= ALIKE_SHARE * usualNs,
  );
  const leadsTo = (first: number[], [next]: number[]): boolean => {
    const last = first[first.length - 1];
    return last < next && workNs[next - 1] - workNs[last] < usualNs;
  };
  const [before, after] = [alike.find((own) => leadsTo(own, places)), alike.find((own) => leadsTo(places, own))];
  return (before ?? []).concat(places, after ?? []);
}

/** By step. A burst at a step's edge may be counted to either side, which leaves the numbers as they are. */
function burstCounts(places: number[], bursts: number[]): number[] {
  const firstFrom = (place: number): number => firstWhere(bursts, (at) => at >= place);
  return places.slice(1).map((end, step) => firstFrom(end) - firstFrom(places[step]));
}

function isRefuted({ workNs }: LaneCalls, places: number[], bursts: number[]): boolean {
  if (places.length === 0) return false;
  const counts = burstCounts(places, bursts);
  const usual = median(counts);
  const inside = sum(counts);
  if (usual === 1) return bursts.length - inside > MOST_OUTSIDE || inside > (1 + TOLERANCE) * counts.length + 1;
  if (usual === 0) {
    const workIn = (step: number): number => workNs[places[step + 1] - 1] - workNs[places[step] - 1] || 0;
    const idleNs = counts.reduce((sum, count, step) => sum + (count === 0 ? workIn(step) : 0), 0);
    return idleNs < 0.2 * (workNs[places[places.length - 1] - 1] - workNs[places[0]]);
  }
  const burstsByPeriod = new Map<number, number>();
  for (const count of counts) addTo(burstsByPeriod, count, count);
  return [...burstsByPeriod].some(([period, total]) => period >= LONG_PERIOD && total >= bursts.length / 2);
}

/** Output may make the same calls as a step. It is no step if the call that follows the main burst comes without it. */
function withoutLookalikes({ symbols }: LaneCalls, places: number[], bursts: number[]): number[] | null {
  const counts = burstCounts(places, bursts);
  if (median(counts) !== 1) return null;
  const main = symbols[bursts[bursts.length >> 1]];
  const usualCalls = median(counts.map((_, step) => places[step + 1] - places[step]));
  const kept = places.filter((from, step) => {
    if (step === 0 || counts[step] !== 0 || counts[step - 1] > 1 || counts[step + 1] > 1) return true;
    return places[step + 1] - from === usualCalls || !symbols.subarray(from, places[step + 1]).includes(main);
  });
  return kept.length < places.length ? kept : null;
}

/** The places at which steps start by the main burst, and the last one's end; null where the loops' `places` hold. */
export function placesByMainBurst(sequence: LaneCalls, places: number[]): number[] | null {
  const bursts = mainBurstPlaces(sequence);
  if (bursts.length === 0) return null;
  if (!isRefuted(sequence, places, bursts)) return withoutLookalikes(sequence, places, bursts);
  const last = bursts[bursts.length - 1];
  const usualCalls = median(bursts.slice(-LEAST_BURSTS).map((at, i, some) => (some[i + 1] ?? Infinity) - at));
  return [...bursts, Math.min(sequence.symbols.length, last + usualCalls)];
}
