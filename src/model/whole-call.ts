import type { ArgWriter } from './args.ts';
import type { StackId } from './stacks/stack-table.ts';
import type { StringId } from './strings.ts';

/** Where an op's fields lie among its `INTS_PER_OP` integers. */
export const OpAt = { kind: 0, peer: 1, tag: 2, comm: 3, mode: 4 } as const;
export const INTS_PER_OP = 5;

/** A call with all that is known of it. A reader fills the same one again and again. */
export interface WholeCall {
  name: StringId;
  stack: StackId;
  startNs: number;
  /** Infinity for a call that never returned. */
  endNs: number;
  /** How many calls it stands for. */
  count: number;
  args: ArgWriter;
  opCount: number;
  ints: Int32Array;
  bytes: Float64Array;
  requests: Float64Array;
}
