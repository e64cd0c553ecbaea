import { firstWhere } from '../../base/search.ts';
import { type TimeMap, toLaneNs } from '../../model/clock.ts';
import type { CpuReading } from '../../model/records.ts';

/** Polls may come this far apart on average, which allows for a sleep of a millisecond. */
const MAX_MEAN_GAP_NS = 1.25e6;
/** A spin may lose its core for this long. */
const MAX_PAUSE_NS = 50e6;
/** A process that is seen to sleep between its polls may do so for this long. */
const MAX_SLEEP_NS = 250e6;

/** The run of polls that a thread is in. A longer gap between two polls is taken as work, and starts a new run. */
export class PollRun {
  /** On the aligned axis; NaN when the thread's last call was no poll. */
  fromNs = NaN;
  /** The time between its polls. */
  gapNs = 0;
  /** How long it may yet pause. */
  private creditNs = 0;

  constructor(
    private readonly map: TimeMap,
    private readonly cpuReadings: readonly CpuReading[] = [],
  ) {}

  /** Adds `count` polls that the recorder folded into one call, which starts `gapNs` after the call before. */
  add(startNs: number, gapNs: number, count: number): void {
    const goesOn = gapNs <= this.creditNs || (gapNs <= MAX_SLEEP_NS && this.isAsleepAt(startNs - gapNs / 2));
    if (Number.isNaN(this.fromNs) || !goesOn) {
      this.fromNs = startNs;
      this.gapNs = this.creditNs = 0;
    } else {
      this.gapNs += gapNs;
      this.creditNs = Math.max(0, this.creditNs - gapNs);
    }
    // The recorder folds a long spin into calls that each stand for up to 1/256 of it.
    this.creditNs = Math.min(this.creditNs + count * MAX_MEAN_GAP_NS, MAX_PAUSE_NS + (startNs - this.fromNs) / 64);
  }

  /** Between the readings around that time, the process mostly neither ran nor wanted to. */
  private isAsleepAt(timeNs: number): boolean {
    const laneNs = toLaneNs(this.map, timeNs);
    const next = firstWhere(this.cpuReadings, (reading) => reading.timeNs >= laneNs);
    if (next === 0 || next === this.cpuReadings.length) return false;
    const [before, after] = [this.cpuReadings[next - 1], this.cpuReadings[next]];
    const awakeNs = after.cpuNs - before.cpuNs + (after.readyNs ?? 0) - (before.readyNs ?? 0);
    return 2 * awakeNs < after.timeNs - before.timeNs;
  }
}
