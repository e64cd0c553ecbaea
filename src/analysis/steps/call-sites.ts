import type { Stacks } from '../../model/stacks/stack-table.ts';

/** Numbers the call paths of all ranks alike. Copies of one line, as a compiler makes in unrolling, get one number. */
export class CallSiteNumbers {
  private readonly ids = new Map<string, number>();
  private readonly byTable = new Map<Stacks, Int32Array>();

  /** 0 for no stack. */
  of(stacks: Stacks, stack: number): number {
    let known = this.byTable.get(stacks);
    if (!known) {
      known = new Int32Array(stacks.frame.length);
      this.byTable.set(stacks, known);
    }
    if (stack === 0 || known[stack] > 0) return known[stack];
    const missing: number[] = [];
    for (let at = stack; at !== 0 && known[at] === 0; at = stacks.parent[at]) missing.push(at);
    for (const at of missing.reverse()) {
      const { function: name, file, line, module, address } = stacks.frames[stacks.frame[at]];
      const key = `${known[stacks.parent[at]]} ${line > 0 ? `${name} ${file} ${line}` : `${name} ${module} ${address}`}`;
      known[at] = this.ids.get(key) ?? this.ids.size + 1;
      this.ids.set(key, known[at]);
    }
    return known[stack];
  }
}
