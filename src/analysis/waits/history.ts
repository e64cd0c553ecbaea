import { lowerBound } from '../../base/search.ts';
import type { PathStep } from '../matching/requests.ts';

const MAX_HISTORY = 256;
/** Two paths that have not met within this many waits are taken not to meet. */
const MAX_STEPS = 12;

/** A thread's waiting time as a function of time. Older waits are merged in pairs, so it stays small. */
export class WaitHistory {
  totalNs = 0;
  // For each wait, or merged run of waits: its start and its end, and the total at its end.
  private readonly fromNs: number[] = [];
  private readonly toNs: number[] = [];
  private readonly sumNs: number[] = [];

  add(fromNs: number, toNs: number): void {
    if (this.toNs.length === MAX_HISTORY) this.mergeOlderHalf();
    this.totalNs += toNs - fromNs;
    this.fromNs.push(fromNs);
    this.toNs.push(toNs);
    this.sumNs.push(this.totalNs);
  }

  totalAt(timeNs: number): number {
    const { fromNs, toNs, sumNs } = this;
    const last = toNs.length - 1;
    if (last < 0 || toNs[last] <= timeNs) return this.totalNs;
    const at = lowerBound(toNs, timeNs, last > 4 && toNs[last - 4] < timeNs ? last - 4 : 0);
    const beforeNs = at > 0 ? sumNs[at - 1] : 0;
    const share = Math.max(0, (timeNs - fromNs[at]) / (toNs[at] - fromNs[at]));
    return beforeNs + Math.round(share * (sumNs[at] - beforeNs));
  }

  private mergeOlderHalf(): void {
    const { fromNs, toNs, sumNs } = this;
    const pairs = MAX_HISTORY / 4;
    for (let pair = 0; pair < pairs; pair++) {
      fromNs[pair] = fromNs[2 * pair];
      toNs[pair] = toNs[2 * pair + 1];
      sumNs[pair] = sumNs[2 * pair + 1];
    }
    for (const list of [fromNs, toNs, sumNs]) list.splice(pairs, pairs);
  }
}

function copyOf(step: PathStep | null, depth: number): PathStep | null {
  if (step === null || depth === 0) return null;
  return { endNs: step.endNs, causeLane: step.causeLane, before: copyOf(step.before, depth - 1), depth };
}

/** The path of a thread that waited for another. Its far end is let go, so that old steps can be freed. */
export function extendedPath(endNs: number, causeLane: number, causePath: PathStep | null): PathStep {
  const before = causePath !== null && causePath.depth >= 16 * MAX_STEPS ? copyOf(causePath, MAX_STEPS) : causePath;
  return { endNs, causeLane, before, depth: (before?.depth ?? 0) + 1 };
}

/** Follows two threads' paths back, and says when they parted; -Infinity if they do not meet. */
export function partingNs(lane: number, path: PathStep | null, otherLane: number, other: PathStep | null): number {
  let [laneA, stepA, untilA] = [lane, path, Infinity];
  let [laneB, stepB, untilB] = [otherLane, other, Infinity];
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    if (stepA !== null && (stepB === null || stepA.endNs >= stepB.endNs)) {
      untilA = stepA.endNs;
      laneA = stepA.causeLane;
      stepA = stepA.before;
    } else if (stepB !== null) {
      untilB = stepB.endNs;
      laneB = stepB.causeLane;
      stepB = stepB.before;
    } else break;
    if (laneA === laneB) return Math.min(untilA, untilB);
  }
  return -Infinity;
}

/** When each pair of lanes last waited for each other. It is a cache: a clash forgets the older pair. */
export class PairTimes {
  /** A key and a time for each slot. */
  private readonly slots: Float64Array;
  private readonly shift: number;

  constructor(private readonly laneCount: number) {
    const bits = Math.min(20, Math.ceil(Math.log2(256 * (laneCount + 1))));
    this.slots = new Float64Array(2 << bits).fill(-1);
    this.shift = 32 - bits;
  }

  /** Gives the time that it replaces, or -Infinity. */
  replace(a: number, b: number, timeNs: number): number {
    const key = Math.min(a, b) * this.laneCount + Math.max(a, b);
    const at = 2 * (Math.imul(key, 0x9e3779b1) >>> this.shift);
    const beforeNs = this.slots[at] === key ? this.slots[at + 1] : -Infinity;
    this.slots[at] = key;
    this.slots[at + 1] = timeNs;
    return beforeNs;
  }
}
