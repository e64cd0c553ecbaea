import { readableFortran } from '../../model/stacks/fortran-names.ts';
import { NO_STACK, type StackId, type StackTable } from '../../model/stacks/stack-table.ts';
import type { Archive } from './archive.ts';

/** Turns an archive's tree of calling contexts into stacks, as events name them. */
export class CallingContexts {
  private readonly stacks = new Map<number, StackId>();

  constructor(
    private readonly archive: Archive,
    private readonly table: StackTable,
  ) {}

  /** The context's own region is its innermost frame. */
  stackOf(id: number): StackId {
    const { contexts, regions } = this.archive;
    const unmade = new Set<number>();
    let outer = id;
    // A damaged tree may run in a circle.
    for (
      ;
      contexts.has(outer) && !this.stacks.has(outer) && !unmade.has(outer);
      outer = contexts.get(outer)?.parent ?? -1
    )
      unmade.add(outer);
    let stack = this.stacks.get(outer) ?? NO_STACK;
    for (const inner of [...unmade].reverse()) {
      const { region = -1, file = '', line = 0 } = contexts.get(inner) ?? {};
      const name = readableFortran(regions.get(region)?.name || `region ${region}`, file);
      stack = this.table.stackOf([{ function: name, file, line }], stack);
      this.stacks.set(inner, stack);
    }
    return stack;
  }

  /** Where the context's region was called from. */
  callerOf(id: number): StackId {
    return this.stackOf(this.archive.contexts.get(id)?.parent ?? -1);
  }
}
