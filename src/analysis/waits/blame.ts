// Charges all waiting to the ranks whose work began it, in one pass backwards through the log of wait states.
//
// A wait costs its own length, and whatever later waits passed on to it. The share of that cost which the cause's own
// waits explain becomes a claim on those waits, spread evenly over their time; the rest stays with the cause. Claims
// lie on the scale of a lane's accumulated waiting time, so a wait collects those that cover its part of the scale.
import { sum } from '../../base/numbers.ts';
import type { Pacer } from '../../base/pacer.ts';
import { lowerBound } from '../../base/search.ts';
import { overlapNs, type Stretch } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import type { LogRows } from '../base/column-log.ts';
import { WAIT_KIND_COUNT, type Wait, WaitField, type WaitLog, waitAt } from './wait-log.ts';

/** All lists go by process. Over all processes, `causedNs` adds up to `lostNs`. */
export interface Blame {
  lostNs: Float64Array;
  causedNs: Float64Array;
  /** By the `WaitKind` of the wait that began each chain: its part of `causedNs`, and the wait that cost the most. */
  byKind: { causedNs: Float64Array; worst: (Wait | null)[]; worstNs: Float64Array }[];
}

/** The claims on one lane, as the points at which their cost per nanosecond changes. */
class Claims {
  private readonly pointsNs: number[] = [];
  private readonly changes: number[] = [];
  private rate = 0;

  constructor(
    /** The lane's waits that are yet to be seen, which is where its scale has been read down to. */
    private unseenNs: number,
  ) {}

  add(costNs: number, claimNs: number, skipNs: number): void {
    const rate = costNs / claimNs;
    if (skipNs === 0) this.rate += rate;
    else this.changeAt(this.unseenNs - skipNs, rate);
    this.changeAt(this.unseenNs - skipNs - claimNs, -rate);
  }

  /** What the lane's next wait, going backwards, has to bear. */
  collect(lengthNs: number): number {
    const { pointsNs } = this;
    const bottomNs = this.unseenNs - lengthNs;
    let costNs = 0;
    while (pointsNs.length > 0 && pointsNs[pointsNs.length - 1] >= bottomNs) {
      const pointNs = pointsNs.pop() as number;
      costNs += this.rate * (this.unseenNs - pointNs);
      this.unseenNs = pointNs;
      this.rate += this.changes.pop() as number;
    }
    // Rounding must not leave a rate behind once every claim is met.
    if (pointsNs.length === 0) this.rate = 0;
    costNs += this.rate * (this.unseenNs - bottomNs);
    this.unseenNs = bottomNs;
    return costNs;
  }

  private changeAt(pointNs: number, change: number): void {
    const { pointsNs, changes } = this;
    const at = lowerBound(pointsNs, pointNs);
    if (at === pointsNs.length) {
      pointsNs.push(pointNs);
      changes.push(change);
    } else if (pointsNs[at] === pointNs) {
      changes[at] += change;
    } else {
      pointsNs.splice(at, 0, pointNs);
      changes.splice(at, 0, change);
    }
  }
}

/** Rounds to whole numbers that have the given sum. */
function roundToSum(values: Float64Array, sum: number): void {
  let largest = 0;
  let roundedSum = 0;
  for (let index = 0; index < values.length; index++) {
    values[index] = Math.max(0, Math.round(values[index]));
    roundedSum += values[index];
    if (values[index] > values[largest]) largest = index;
  }
  if (values.length > 0) values[largest] += sum - roundedSum;
}

/** With `stretches`, by lane and on the aligned axis, only the waiting within them counts, wherever it began. */
export async function assignBlame(trace: Trace, log: WaitLog, pacer: Pacer, stretches?: Stretch[]): Promise<Blame> {
  const byProcess = (): Float64Array => new Float64Array(trace.processes.length);
  const byKind = Array.from({ length: WAIT_KIND_COUNT }, () => ({
    causedNs: byProcess(),
    worst: trace.processes.map((): Wait | null => null),
    worstNs: byProcess(),
  }));
  const lostNs = byProcess();
  const claims = Array.from(log.waitedNs, (waitedNs) => new Claims(waitedNs));
  const processOf = Int32Array.from(trace.lanes, ({ process }) => process);
  const charge = (rows: LogRows, row: number): void => {
    const lane = rows.get(WaitField.lane, row);
    const lengthNs = rows.get(WaitField.lengthNs, row);
    const toNs = stretches ? rows.get(WaitField.toNs, row) : 0;
    const ownNs = stretches ? Math.round(overlapNs(stretches[lane], toNs - lengthNs, toNs)) : lengthNs;
    lostNs[processOf[lane]] += ownNs;
    const costNs = ownNs + claims[lane].collect(lengthNs);
    if (!(costNs > 0)) return;
    const causeLane = rows.get(WaitField.causeLane, row);
    const passedNs = (costNs * rows.get(WaitField.passedNs, row)) / lengthNs;
    if (passedNs > 0)
      claims[causeLane].add(passedNs, rows.get(WaitField.claimNs, row), rows.get(WaitField.skipNs, row));
    const { causedNs, worst, worstNs } = byKind[rows.get(WaitField.kind, row)];
    const process = processOf[causeLane];
    causedNs[process] += costNs - passedNs;
    if (costNs - passedNs <= worstNs[process]) return;
    worstNs[process] = costNs - passedNs;
    worst[process] = waitAt(rows, row);
  };
  for (const page of log.pages.toReversed()) {
    const rows = log.read(page);
    for (let row = page.count - 1; row >= 0; row--) charge(rows, row);
    if (pacer.isDue()) await pacer.pause();
  }
  const causedNs = lostNs.map((_, process) => byKind.reduce((sum, kind) => sum + kind.causedNs[process], 0));
  roundToSum(causedNs, sum(lostNs));
  return { lostNs, causedNs, byKind };
}

/** The costliest of the waits that began with a process. */
export function worstWaitOf({ byKind }: Blame, process: number): Wait | null {
  return byKind.reduce((a, b) => (b.worstNs[process] > a.worstNs[process] ? b : a)).worst[process];
}
