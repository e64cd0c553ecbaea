import { MAYBE_CANCELLED, OpKind } from '../../model/ops.ts';
import type { PageId } from '../../model/store.ts';
import type { Process } from '../../model/trace.ts';
import type { Context } from '../base/context.ts';
import { mpiLanesOf, OpWalker, startOf } from '../base/op-walker.ts';

export interface OpAddress {
  page: PageId;
  op: number;
}

/** A send, a receive or a collective call, with what its ending told of it. */
export interface Operation extends OpAddress {
  kind: typeof OpKind.send | typeof OpKind.received | typeof OpKind.collective;
  comm: number;
  peer: number;
  tag: number;
  postedNs: number;
  state: 'pending' | 'done' | 'released' | 'cancelled';
  /** The other ops that name its request. */
  mentions: OpAddress[];
}

const RUN_OPS = 4096;

/** A process's operations in the order of their posting, which is the order in which MPI pairs them. */
export async function operationsOf({ trace, pacer }: Context, process: Process): Promise<Operation[]> {
  const operations: Operation[] = [];
  const byRequest = new Map<number, Operation>();
  const walker = new OpWalker(trace, mpiLanesOf(process).map(startOf));
  for (let run = walker.nextRun(RUN_OPS); run; run = walker.nextRun(RUN_OPS)) {
    const { lane, block, meta } = run;
    const { ops } = block;
    for (let op = run.from; op < run.to; op++) {
      const [kind, call, request] = [ops.kind[op], ops.call[op], ops.request[op]];
      const postedNs = call < 0 ? ops.timeNs[op] : block.startNs[call];
      const isOpen = lane.openCalls.length > 0 && lane.openCalls.some(({ startNs }) => startNs === postedNs);
      const fields = { comm: ops.comm[op], peer: ops.peer[op], tag: ops.tag[op] };
      const isPosting = kind === OpKind.send || kind === OpKind.receivePosted || kind === OpKind.collective;
      const posted = isPosting ? undefined : byRequest.get(request);
      if (posted) {
        posted.mentions.push({ page: meta.page, op });
        if (kind === OpKind.awaited) continue;
        if (kind === OpKind.received) Object.assign(posted, fields);
        const isCancelled =
          kind === OpKind.cancelled || (posted.kind === OpKind.received && ops.mode[op] === MAYBE_CANCELLED);
        posted.state = isCancelled ? 'cancelled' : kind === OpKind.released ? 'released' : 'done';
        byRequest.delete(request);
      } else if (isPosting || kind === OpKind.received) {
        // A blocking receive with a wildcard is posted, and then received, by one call.
        if (kind === OpKind.receivePosted && request === 0 && !isOpen) continue;
        const operation: Operation = {
          page: meta.page,
          op,
          kind: kind === OpKind.receivePosted ? OpKind.received : kind,
          ...fields,
          postedNs,
          state: isPosting && (request !== 0 || isOpen) ? 'pending' : 'done',
          mentions: [],
        };
        operations.push(operation);
        if (isPosting && request !== 0) byRequest.set(request, operation);
      }
    }
    if (pacer.isDue()) await pacer.pause();
  }
  return operations;
}
