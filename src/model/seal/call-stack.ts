import { LIMITS } from '../../base/limits.ts';

/** The calls that are open, in the order of their start, and the depth at which the next one is drawn. */
export class CallStack {
  size = 0;
  /** Each call's index in the block being built. */
  readonly index = new Int32Array(LIMITS.callDepth);
  readonly endNs = new Float64Array(LIMITS.callDepth);
  readonly depth = new Int32Array(LIMITS.callDepth);
  /** Open calls overlap without nesting, so depth is not simply the stack's size. */
  hasOverlaps = false;
  private readonly taken = new Uint8Array(LIMITS.callDepth);

  clear(): void {
    this.size = 0;
    this.hasOverlaps = false;
  }

  dropEndedBy(timeNs: number): void {
    if (this.hasOverlaps) this.compactAt(timeNs);
    else while (this.size > 0 && this.endNs[this.size - 1] <= timeNs) this.size--;
  }

  private compactAt(timeNs: number): void {
    const { index, endNs, depth } = this;
    let kept = 0;
    this.hasOverlaps = false;
    for (let i = 0; i < this.size; i++) {
      if (endNs[i] <= timeNs) continue;
      index[kept] = index[i];
      endNs[kept] = endNs[i];
      depth[kept] = depth[i];
      if (depth[kept] !== kept || (kept > 0 && endNs[kept] > endNs[kept - 1])) this.hasOverlaps = true;
      kept++;
    }
    this.size = kept;
  }

  /** Opens a call, and gives its depth. */
  push(index: number, endNs: number): number {
    if (this.size === LIMITS.callDepth) return LIMITS.callDepth - 1;
    if (this.size > 0 && endNs > this.endNs[this.size - 1]) this.hasOverlaps = true;
    const depth = this.hasOverlaps ? this.freeDepthFor(endNs) : this.size;
    this.index[this.size] = index;
    this.endNs[this.size] = endNs;
    this.depth[this.size++] = depth;
    return depth;
  }

  /** The first free row below every call that contains the new one. */
  private freeDepthFor(endNs: number): number {
    let depth = 0;
    for (let i = 0; i < this.size; i++) {
      this.taken[this.depth[i]] = 1;
      if (this.endNs[i] >= endNs) depth = Math.max(depth, this.depth[i] + 1);
    }
    while (this.taken[depth] === 1) depth++;
    for (let i = 0; i < this.size; i++) this.taken[this.depth[i]] = 0;
    return Math.min(depth, LIMITS.callDepth - 1);
  }
}
