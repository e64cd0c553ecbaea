import type { CallTotal } from '../records.ts';

/** The count and the time of each name's calls in one lane. One serves lane after lane. */
export class NameTotals {
  private countByName = new Float64Array(0);
  private timeByName = new Float64Array(0);
  private namesSeen: number[] = [];

  startLane(nameCount: number): void {
    for (const name of this.namesSeen) this.countByName[name] = this.timeByName[name] = 0;
    this.namesSeen = [];
    if (this.countByName.length >= nameCount) return;
    this.countByName = new Float64Array(nameCount);
    this.timeByName = new Float64Array(nameCount);
  }

  add(name: number, count: number, timeNs: number): void {
    if (this.countByName[name] === 0) this.namesSeen.push(name);
    this.countByName[name] += count;
    this.timeByName[name] += timeNs;
  }

  all(): CallTotal[] {
    return this.namesSeen.map((name) => ({ name, count: this.countByName[name], timeNs: this.timeByName[name] }));
  }
}
