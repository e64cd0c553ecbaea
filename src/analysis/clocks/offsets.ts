import { append } from '../../base/maps.ts';
import { clamp, median } from '../../base/numbers.ts';
import { Constraints } from './constraints.ts';
import type { Evidence } from './evidence.ts';

/** Constant offsets, by process, and the range that the evidence leaves each. */
export interface Fit {
  offsetsNs: Float64Array;
  lowNs: Float64Array;
  highNs: Float64Array;
  /** By how much each bound had to be eased. */
  slackNs: number;
}

/** By how much the recorded times break the evidence at worst; 0 when they agree with all of it. */
export function worstBreachNs({ collectives, messages }: Evidence): number {
  let worstNs = 0;
  for (const spans of collectives) {
    let [lastStartNs, firstEndNs] = [-Infinity, Infinity];
    for (const { startNs, endNs } of spans) {
      lastStartNs = Math.max(lastStartNs, startNs);
      firstEndNs = Math.min(firstEndNs, endNs);
    }
    worstNs = Math.max(worstNs, lastStartNs - firstEndNs);
  }
  for (const { sentNs, arrivedNs } of messages) worstNs = Math.max(worstNs, sentNs - arrivedNs);
  return worstNs;
}

/** Members leave a collective at nearly the same time, which places a rank better than the middle of a wide range. */
function bestGuesses(
  { collectives }: Evidence,
  lowNs: Float64Array,
  highNs: Float64Array,
  count: number,
): Float64Array {
  const lags = new Map<number, { leader: number; lagNs: number }[]>();
  for (const spans of collectives) {
    for (const { process, endNs } of spans.slice(1)) {
      const lagNs = spans[0].endNs - endNs;
      if (Number.isFinite(lagNs)) append(lags, process, { leader: spans[0].process, lagNs });
    }
  }
  const guessesNs = new Float64Array(count);
  for (let process = 0; process < count; process++) {
    const [low, high] = [lowNs[process], highNs[process]];
    const exitsNs = lags.get(process)?.map(({ leader, lagNs }) => guessesNs[leader] + lagNs);
    const middleNs = Number.isFinite(high - low) ? (low + high) / 2 : 0;
    guessesNs[process] = clamp(exitsNs ? median(exitsNs) : middleNs, low, high);
  }
  return guessesNs;
}

/** Processes of one host mostly share a clock: where the evidence allows it they share an offset, and 0 for choice. */
function shareOffsets(guessesNs: Float64Array, lowNs: Float64Array, highNs: Float64Array, hosts: string[]): void {
  const sharers = new Map<string, number[]>();
  for (const [process, host] of hosts.entries()) {
    if (lowNs[process] <= 0 && highNs[process] >= 0) guessesNs[process] = 0;
    else if (host !== '') append(sharers, host, process);
  }
  for (const processes of sharers.values()) {
    const low = processes.reduce((most, process) => Math.max(most, lowNs[process]), -Infinity);
    const high = processes.reduce((least, process) => Math.min(least, highNs[process]), Infinity);
    const sharedNs = clamp(median(processes.map((process) => guessesNs[process])), low, high);
    if (low <= high) for (const process of processes) guessesNs[process] = sharedNs;
  }
}

export class OffsetFitter {
  private readonly constraints: Constraints;

  constructor(
    private readonly evidence: Evidence,
    private readonly processCount: number,
    /** Its offset is 0. */
    readonly reference = -1,
  ) {
    this.constraints = new Constraints(evidence, processCount);
    if (reference < 0) this.reference = this.constraints.firstInvolved();
  }

  /** With `hosts`, clocks that may agree are made to. Null when no offsets fit. */
  fit(slackNs: number, hosts: string[] | null): Fit | null {
    const bounds = this.constraints.boundsFrom(this.reference, slackNs);
    if (!bounds) return null;
    const guessesNs = bestGuesses(this.evidence, bounds.lowNs, bounds.highNs, this.processCount);
    if (hosts) shareOffsets(guessesNs, bounds.lowNs, bounds.highNs, hosts);
    const repaired = this.constraints.repair(guessesNs, slackNs);
    if (!repaired) return null;
    const offsetsNs = repaired.slice(0, this.processCount).map((offsetNs) => offsetNs - repaired[this.reference]);
    return { offsetsNs, ...bounds, slackNs };
  }

  /** Eases the bounds until some offsets fit, but by no more than `maxSlackNs`. */
  fitLoosely(slackNs: number, maxSlackNs: number, hosts: string[] | null): Fit | null {
    for (let easedNs = slackNs; easedNs <= maxSlackNs; easedNs = Math.max(4 * easedNs, 250)) {
      const fit = this.fit(easedNs, hosts);
      if (fit) return fit;
    }
    return null;
  }
}
