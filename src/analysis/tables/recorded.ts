// What a trace has on record, and the sentence for when a table finds nothing.
import type { OpKind } from '../../model/ops.ts';
import type { Trace } from '../../model/trace.ts';

export function hasOps({ lanes }: Trace, ...kinds: OpKind[]): boolean {
  return lanes.some(({ opCounts }) => kinds.some((kind) => opCounts[kind] > 0));
}

export function noMessages({ facts, format }: Trace): string {
  if (facts.sends) return 'The run sent no point-to-point messages.';
  return format === 'tau-skel'
    ? 'TAU skel traces record no point-to-point messages.'
    : 'This trace has no message records.';
}
