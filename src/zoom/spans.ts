import { grown } from '../model/columns.ts';

/** Stretches of a lane's time, in the order of their start. The columns are scratch space, used again and again. */
export class Spans {
  count = 0;
  fromNs = new Float64Array(1 << 14);
  toNs = new Float64Array(1 << 14);
  /** A string id of the lane, unless whoever fills it says otherwise. */
  name = new Int32Array(1 << 14);
  /** How much of the stretch the call takes: 1 when exact, less for a bin of a summary. */
  share = new Float32Array(1 << 14);

  /** Makes room for `more`, so that a loop can write to the columns unchecked. */
  reserve(more: number): void {
    if (this.count + more <= this.name.length) return;
    const capacity = 2 * (this.count + more);
    this.fromNs = grown(this.fromNs, capacity);
    this.toNs = grown(this.toNs, capacity);
    this.name = grown(this.name, capacity);
    this.share = grown(this.share, capacity);
  }

  push(fromNs: number, toNs: number, name: number, share: number): void {
    const at = this.count++;
    this.fromNs[at] = fromNs;
    this.toNs[at] = toNs;
    this.name[at] = name;
    this.share[at] = share;
  }
}
