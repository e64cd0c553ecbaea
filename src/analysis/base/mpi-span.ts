import { blockOf, type Stretch } from '../../model/scan.ts';
import type { Lane } from '../../model/trace.ts';
import type { Context } from './context.ts';
import { countVerbs, FINALIZE_VERBS, INIT_VERBS } from './context.ts';

/** They are near the ends of a lane, if they are on it at all. */
const SEARCH_BLOCKS = 4;

function findCall({ trace, semantics }: Context, lane: Lane, verbs: RegExp, isFromEnd: boolean): Stretch | null {
  const names = lane.totals.map(({ name }) => name).filter((name) => verbs.test(semantics[lane.nameIds[name]].verb));
  if (names.length === 0) return null;
  for (let step = 0; step < Math.min(SEARCH_BLOCKS, lane.blocks.length); step++) {
    const { name, startNs, durationNs } = blockOf(trace, lane, isFromEnd ? lane.blocks.length - 1 - step : step);
    const call = isFromEnd ? name.lastIndexOf(names[0]) : name.indexOf(names[0]);
    if (call >= 0) return { fromNs: startNs[call], toNs: startNs[call] + durationNs[call] };
  }
  return null;
}

/** The lane's `MPI_Init`, in its own time. */
export function initOf(context: Context, lane: Lane): Stretch | null {
  return findCall(context, lane, INIT_VERBS, false);
}

/** From the end of `MPI_Init` to the start of `MPI_Finalize`, or else to the lane's own ends. */
export function mpiSpanOf(context: Context, lane: Lane): Stretch {
  return {
    fromNs: initOf(context, lane)?.toNs ?? lane.fromNs,
    toNs: findCall(context, lane, FINALIZE_VERBS, true)?.fromNs ?? lane.toNs,
  };
}

/** The thread that stands for a process: the one that makes the most MPI calls, or else the first with any call. */
export function mainLaneOf({ semantics }: Context, lanes: readonly Lane[]): Lane | undefined {
  const busy = lanes.filter(({ callCount }) => callCount > 0);
  if (busy.length < 2) return busy[0];
  const counts = busy.map((lane) => countVerbs([lane], semantics, /./));
  return busy[counts.indexOf(counts.reduce((a, b) => Math.max(a, b)))];
}
