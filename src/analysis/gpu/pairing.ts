// Pairs the collectives of two ranks in one process group.
//
// NCCL has no tags: the n-th collective of one member is the n-th of every other. But a profile is a window that each
// rank opens and closes for itself, and some are thinned out, so counting alone can go wrong. Order is therefore used
// only within a step for which both ranks have the same operations and sizes, and only if one clock offset then makes
// the partners overlap. All else is paired by time, since members leave a collective together. The offset for that is
// the one under which most kernels find a partner.

import { median } from '../../base/numbers.ts';
import { firstWhere } from '../../base/search.ts';
import type { CollectiveKernel } from './collective-kernels.ts';

type Pair = [leader: CollectiveKernel, other: CollectiveKernel];

export interface KernelPairing {
  pairs: Pair[];
  /** Added to the other rank's times, this gives the leader's. */
  offsetNs: number;
}

/** How far apart the partners may seem through drift and the GPU's own clock. */
const SLACK_NS = 200e3;
const LEAST_OVERLAPPING_SHARE = 0.8;
const OFFSETS_PER_ANCHOR = 6;
/** Fewer kernels could agree on an offset by chance. */
const LEAST_VOTES = 3;

function areAlike(a: CollectiveKernel, b: CollectiveKernel): boolean {
  const hasSameSize = a.operation.isUneven || a.bytes === b.bytes || a.bytes === 0 || b.bytes === 0;
  return a.operation === b.operation && hasSameSize && !(Math.abs(a.step - b.step) > 0);
}

function overlaps([a, b]: Pair, offsetNs: number): boolean {
  return Math.max(a.startNs, b.startNs + offsetNs) <= Math.min(a.endNs, b.endNs + offsetNs) + SLACK_NS;
}

function offsetOf(pairs: Pair[]): number {
  const barriers = pairs.filter(([{ operation }]) => operation.isBarrier);
  return median((barriers.length > 0 ? barriers : pairs).map(([a, b]) => a.endNs - b.endNs)) ?? 0;
}

function bySteps(kernels: CollectiveKernel[]): Map<number, CollectiveKernel[]> {
  const steps = new Map<number, CollectiveKernel[]>();
  for (const kernel of kernels) {
    if (!steps.has(kernel.step)) steps.set(kernel.step, []);
    steps.get(kernel.step)?.push(kernel);
  }
  return steps;
}

function pairByOrder(leader: CollectiveKernel[], other: CollectiveKernel[]): Pair[] {
  const otherSteps = bySteps(other);
  const pairs = [...bySteps(leader)].flatMap(([step, own]) => {
    const theirs = otherSteps.get(step) ?? [];
    const isSame = own.length === theirs.length && own.every((kernel, at) => areAlike(kernel, theirs[at]));
    return isSame ? own.map((kernel, at): Pair => [kernel, theirs[at]]) : [];
  });
  const offsetNs = offsetOf(pairs);
  const agreeing = pairs.filter((pair) => !pair[0].operation.isBarrier || overlaps(pair, offsetNs));
  return agreeing.length >= LEAST_OVERLAPPING_SHARE * pairs.length ? agreeing : [];
}

/** `other` is in the order of its ends. */
function pairByTime(leader: CollectiveKernel[], other: CollectiveKernel[], offsetNs: number): Pair[] {
  const taken = new Set<CollectiveKernel>();
  return leader.flatMap((own): Pair[] => {
    const apartNs = ({ endNs }: CollectiveKernel): number => Math.abs(endNs + offsetNs - own.endNs);
    const next = firstWhere(other, ({ endNs }) => endNs + offsetNs >= own.endNs);
    const [partner] = other
      .slice(Math.max(0, next - 2), next + 2)
      .filter((kernel) => !taken.has(kernel) && areAlike(own, kernel))
      .sort((a, b) => apartNs(a) - apartNs(b));
    if (!partner) return [];
    const shorterNs = Math.min(own.endNs - own.startNs, partner.endNs - partner.startNs);
    if (apartNs(partner) > Math.min(Math.max(SLACK_NS, shorterNs / 4), shorterNs + SLACK_NS / 10)) return [];
    taken.add(partner);
    return [[own, partner]];
  });
}

/** Those that would pair one of a few kernels, spread over the run, with a like one near its place. */
function likelyOffsets(leader: CollectiveKernel[], other: CollectiveKernel[]): number[] {
  const anchors = [0, 0.25, 0.5, 0.75].flatMap((share) =>
    [0, 1, 2].map((more) => Math.floor(share * leader.length) + more),
  );
  const offsets = anchors.flatMap((place) => {
    const own = leader[place];
    return other
      .flatMap((kernel, at) => (own && areAlike(own, kernel) ? [{ kernel, distance: Math.abs(at - place) }] : []))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, OFFSETS_PER_ANCHOR)
      .map(({ kernel }) => own.endNs - kernel.endNs);
  });
  return offsets.sort((a, b) => Math.abs(a) - Math.abs(b));
}

/** The pairs that end so nearly together that chance is an unlikely cause. */
function votesIn(pairs: Pair[], offsetNs: number): number {
  const isClose = ([a, b]: Pair): boolean =>
    Math.abs(b.endNs + offsetNs - a.endNs) <= SLACK_NS / 10 + Math.min(a.endNs - a.startNs, b.endNs - b.startNs) / 50;
  return pairs.filter(isClose).length;
}

/** Both lists are by start. */
export function pairKernels(leader: CollectiveKernel[], other: CollectiveKernel[]): KernelPairing {
  const ordered = pairByOrder(leader, other);
  const paired = new Set(ordered.flat());
  const isLeft = (kernel: CollectiveKernel): boolean => !paired.has(kernel);
  const byEnd = other.toSorted((a, b) => a.endNs - b.endNs);
  const rest = ordered.length > 0 ? pairByTime(leader.filter(isLeft), byEnd.filter(isLeft), offsetOf(ordered)) : [];
  let pairs = [...ordered, ...rest];
  const fewer = Math.min(leader.length, other.length);
  if (pairs.length >= LEAST_OVERLAPPING_SHARE * fewer) return { pairs, offsetNs: offsetOf(pairs) };
  let mostVotes = votesIn(pairs, offsetOf(pairs));
  for (const offsetNs of [0, ...likelyOffsets(leader, other)]) {
    const timed = pairByTime(leader, byEnd, offsetNs);
    const votes = votesIn(timed, offsetNs);
    // A loop looks much the same one turn later, so moving a clock must gain more than a kernel or two.
    const leastVotes = offsetNs === 0 ? mostVotes + 1 : Math.max(LEAST_VOTES, fewer / 4, 1.25 * mostVotes + 1);
    if (votes >= Math.max(leastVotes, timed.length / 2)) [pairs, mostVotes] = [timed, votes];
  }
  return { pairs, offsetNs: offsetOf(pairs) };
}
