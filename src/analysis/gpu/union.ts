import { lowerBound } from '../../base/search.ts';
import type { Stretch } from '../../model/scan.ts';

/** The time that any of some intervals cover. */
export class Union {
  private readonly startsNs: number[] = [];
  private readonly endsNs: number[] = [];
  /** What the intervals before each one cover. */
  private readonly beforeNs: number[] = [0];

  /** Which start belongs to which end makes no difference, so each list is sorted by itself. */
  constructor(startsNs: readonly number[], endsNs: readonly number[]) {
    const [starts, ends] = [Float64Array.from(startsNs).sort(), Float64Array.from(endsNs).sort()];
    for (let first = 0, last = 0; last < ends.length; last++) {
      if (starts[last + 1] <= ends[last]) continue;
      this.startsNs.push(starts[first]);
      this.endsNs.push(ends[last]);
      this.beforeNs.push(this.beforeNs[this.beforeNs.length - 1] + ends[last] - starts[first]);
      first = last + 1;
    }
  }

  timeIn({ fromNs, toNs }: Stretch): number {
    return this.timeBefore(toNs) - this.timeBefore(fromNs);
  }

  /** From the first covered moment in a stretch to the last; null if it has none. */
  extentIn({ fromNs, toNs }: Stretch): Stretch | null {
    const first = lowerBound(this.endsNs, fromNs + 0.25);
    const last = lowerBound(this.startsNs, toNs) - 1;
    if (first > last) return null;
    return { fromNs: Math.max(fromNs, this.startsNs[first]), toNs: Math.min(toNs, this.endsNs[last]) };
  }

  private timeBefore(timeNs: number): number {
    const begun = lowerBound(this.startsNs, timeNs);
    return begun === 0 ? 0 : this.beforeNs[begun] - Math.max(0, this.endsNs[begun - 1] - timeNs);
  }
}
