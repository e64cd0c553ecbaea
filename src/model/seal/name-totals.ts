import { grown } from '../columns.ts';
import type { CallTotal } from '../records.ts';

/** The count and the time of each name's calls in one lane. One serves lane after lane. */
export class NameTotals {
  private countByName = new Float64Array(0);
  private timeByName = new Float64Array(0);
  private endByName = new Float64Array(0);
  private recursiveByName = new Float64Array(0);
  private namesSeen: number[] = [];

  startLane(): void {
    for (const name of this.namesSeen) this.countByName[name] = this.timeByName[name] = 0;
    this.namesSeen = [];
  }

  reserve(nameCount: number): void {
    if (this.countByName.length >= nameCount) return;
    this.countByName = grown(this.countByName, 2 * nameCount);
    this.timeByName = grown(this.timeByName, 2 * nameCount);
    this.endByName = grown(this.endByName, 2 * nameCount);
    this.recursiveByName = grown(this.recursiveByName, 2 * nameCount);
  }

  add(name: number, count: number): void {
    if (this.countByName[name] === 0) {
      this.namesSeen.push(name);
      this.endByName[name] = -Infinity;
      this.recursiveByName[name] = 0;
    }
    this.countByName[name] += count;
  }

  /** Calls come by their start. One that lies inside another of its name is recursion, whose time counts once. */
  addTime(name: number, startNs: number, durationNs: number): void {
    if (startNs + durationNs <= this.endByName[name]) {
      this.recursiveByName[name] += durationNs;
      return;
    }
    this.endByName[name] = startNs + durationNs;
    this.timeByName[name] += durationNs;
  }

  all(): CallTotal[] {
    return this.namesSeen.map((name) => ({
      name,
      count: this.countByName[name],
      timeNs: this.timeByName[name],
      recursiveNs: this.recursiveByName[name],
    }));
  }
}
