// Whether the time of failed polls was waiting, which a skeleton does by itself, or work, which needs a gap.
import type { Call } from './recorded-calls.ts';

/** A rank that goes on to other calls so often does not spin: it polls in the midst of its work. */
const LEAST_ABANDONED_RUNS = 10;
const LEAST_ABANDONED_SHARE = 0.1;

interface Run {
  /** The index of the action after it. */
  action: number;
  ns: number;
  /** One of its polls then found something. */
  hasSucceeded: boolean;
}

export class FailedPolls {
  private readonly runs: Run[] = [];
  private readonly failing = new Set<string>();
  private ns = 0;
  private isProbing = false;

  add({ verb, site }: Call, ns: number): void {
    this.failing.add(`${verb} ${site}`);
    this.ns += ns;
    this.isProbing = verb === 'iprobe';
  }

  /** With the call that follows the polls, if any. */
  end(call: Call | null, action: number): void {
    if (this.failing.size === 0) return;
    const hasSucceeded =
      call !== null &&
      (this.failing.has(`${call.verb} ${call.site}`) || (this.isProbing && call.verb.includes('recv')));
    this.runs.push({ action, ns: this.ns, hasSucceeded });
    this.failing.clear();
    this.ns = 0;
  }

  work(): Run[] {
    const abandoned = this.runs.filter(({ hasSucceeded }) => !hasSucceeded);
    const leastCount = Math.max(LEAST_ABANDONED_RUNS, LEAST_ABANDONED_SHARE * this.runs.length);
    return abandoned.length >= leastCount ? this.runs : abandoned;
  }
}
