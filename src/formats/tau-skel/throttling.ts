import { CallKind } from '../../model/call-kind.ts';
import type { CallType } from './calls.ts';

/** What the threads of one file have seen. */
export interface FileTimes {
  firstStartNs: number;
  hasThrottling: boolean;
}

/**
 * Spots one thread's throttled records. TAU stops timing a function after 100,001 short calls, and then gives each call
 * the start of whatever encloses it. Such a call seems to hold calls that it cannot: an MPI call its own kind, or a
 * POSIX call any other.
 */
export class ThrottleWatch {
  private previousStartNs = -Infinity;
  private previousEndNs = -Infinity;
  /** The start and end of each name's last call. */
  private readonly lastTimesNs = [-Infinity, -Infinity];

  constructor(private readonly file: FileTimes) {}

  /** `isOneThread` is false where the file does not tell threads apart, so that calls may really overlap. */
  isThrottled({ name, kind, verb }: CallType, startNs: number, endNs: number, isOneThread: boolean): boolean {
    const { lastTimesNs } = this;
    while (lastTimesNs.length <= 2 * name) lastTimesNs.push(-Infinity, -Infinity);
    let isThrottled = false;
    if (startNs < this.previousEndNs && endNs >= this.previousEndNs && kind !== CallKind.region) {
      const lastStartNs = lastTimesNs[2 * name];
      const holdsOwnKind =
        startNs <= lastStartNs && startNs < lastTimesNs[2 * name + 1] && endNs > lastTimesNs[2 * name + 1];
      const holdsPrevious = startNs < this.previousStartNs;
      isThrottled = isOneThread
        ? holdsOwnKind || (holdsPrevious && kind === CallKind.fileIo && verb === null)
        : holdsOwnKind && (startNs === lastStartNs || startNs < this.file.firstStartNs);
    }
    // A thread's first record holds nothing, but gives itself away by starting before everything else.
    isThrottled ||= this.file.hasThrottling && startNs < this.file.firstStartNs && kind !== CallKind.region;
    this.file.hasThrottling ||= isThrottled;
    lastTimesNs[2 * name] = startNs;
    lastTimesNs[2 * name + 1] = endNs;
    this.previousStartNs = isThrottled ? endNs : startNs;
    this.previousEndNs = endNs;
    if (!isThrottled && startNs < this.file.firstStartNs) this.file.firstStartNs = startNs;
    return isThrottled;
  }
}
