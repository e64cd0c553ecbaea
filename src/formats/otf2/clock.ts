import type { Archive } from './archive.ts';
import { type Cursor, TWO_TO_32 } from './cursor.ts';
import type { ClockOffset } from './local-definitions.ts';

const NS_PER_SECOND = 1_000_000_000n;
const SAFE_TICKS = 2n ** 52n;

/** Between two measurements the offset changes at a steady rate. Ticks count from the clock's base. */
interface Interval {
  fromTicks: number;
  toTicks: number;
  offsetTicks: number;
  slope: number;
}

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Turns one location's timestamps into nanoseconds from `originNs`, to the tick as OTF2's own reader does. */
export class LocationClock {
  /** From the archive's start. */
  originNs = 0n;
  private readonly nsPerTick: number;
  /** A single measurement gives no interval, and OTF2 ignores it. */
  private readonly offsets: ClockOffset[];
  private intervals: Interval[] = [];
  private current = 0;
  private baseHigh = NaN;
  private baseLow = 0;

  constructor(
    private readonly archive: Archive,
    offsets: ClockOffset[],
  ) {
    this.nsPerTick = 1e9 / Number(archive.ticksPerSecond);
    this.offsets = offsets.length > 1 ? offsets : [];
  }

  /** Reads a timestamp. NaN for one that cannot be right. */
  read(cursor: Cursor): number {
    // A zero is a lost time, unless the archive itself starts near zero.
    if (cursor.fixed(8) <= 0 && this.archive.startTicks > this.archive.ticksPerSecond) return NaN;
    if (Number.isNaN(this.baseHigh)) this.start(cursor.exact());
    let ticks = (cursor.high - this.baseHigh) * TWO_TO_32 + (cursor.low - this.baseLow);
    const { intervals } = this;
    if (intervals.length > 0) {
      while (this.current + 1 < intervals.length && ticks > intervals[this.current].toTicks) this.current++;
      const { fromTicks, offsetTicks, slope } = intervals[this.current];
      ticks += offsetTicks + roundToEven(slope * (ticks - fromTicks));
    }
    const timeNs = Math.round(ticks * this.nsPerTick);
    return Math.abs(timeNs) <= Number.MAX_SAFE_INTEGER ? timeNs : NaN;
  }

  /** Ticks come near 2^53, so they are made small before they become doubles. */
  private start(firstTicks: bigint): void {
    const { ticksPerSecond, startTicks } = this.archive;
    const firstOffset = this.offsets[0]?.offsetTicks ?? 0n;
    const sinceStart = firstTicks + firstOffset - startTicks;
    // Some writers say that the archive starts at 0, and count from 1970.
    const isFar = sinceStart > SAFE_TICKS || (sinceStart * NS_PER_SECOND) / ticksPerSecond > SAFE_TICKS;
    const seconds = isFar && startTicks === 0n ? sinceStart / ticksPerSecond : 0n;
    const base = startTicks - firstOffset + seconds * ticksPerSecond;
    this.originNs = seconds * NS_PER_SECOND;
    this.baseHigh = Number(base >> 32n);
    this.baseLow = Number(BigInt.asUintN(32, base));
    this.intervals = this.offsets.slice(1).map((to, index) => {
      const from = this.offsets[index];
      return {
        fromTicks: Number(from.ticks - base),
        toTicks: Number(to.ticks - base),
        offsetTicks: Number(from.offsetTicks - firstOffset),
        slope: Number(to.offsetTicks - from.offsetTicks) / Number(to.ticks - from.ticks),
      };
    });
  }
}
