/** Small whole numbers, such as indices, earliest first. */
export class TimeQueue {
  size = 0;
  private readonly timesNs: Float64Array;
  private readonly items: Int32Array;

  constructor(capacity: number) {
    this.timesNs = new Float64Array(capacity + 1);
    this.items = new Int32Array(capacity + 1);
  }

  get first(): number {
    return this.items[0];
  }

  get firstNs(): number {
    return this.size > 0 ? this.timesNs[0] : Infinity;
  }

  get secondNs(): number {
    const { timesNs, size } = this;
    return Math.min(size > 1 ? timesNs[1] : Infinity, size > 2 ? timesNs[2] : Infinity);
  }

  add(item: number, timeNs: number): void {
    const { timesNs, items } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && timesNs[parent] > timeNs; parent = (at - 1) >> 1) {
      timesNs[at] = timesNs[parent];
      items[at] = items[parent];
      at = parent;
    }
    timesNs[at] = timeNs;
    items[at] = item;
  }

  /** Gives the first item a new time; Infinity removes it. */
  moveFirst(timeNs: number): void {
    if (timeNs !== Infinity) this.sink(this.items[0], timeNs);
    else if (--this.size > 0) this.sink(this.items[this.size], this.timesNs[this.size]);
  }

  private sink(item: number, timeNs: number): void {
    const { timesNs, items, size } = this;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      // Without a branch, since which child is earlier cannot be foreseen.
      child += Number(child + 1 < size) & Number(timesNs[child + 1] < timesNs[child]);
      if (timesNs[child] >= timeNs) break;
      timesNs[at] = timesNs[child];
      items[at] = items[child];
      at = child;
    }
    timesNs[at] = timeNs;
    items[at] = item;
  }
}
