import { toAxisNs } from '../../model/clock.ts';
import type { Context } from '../base/context.ts';
import { mainLaneOf } from '../base/mpi-span.ts';
import type { Standstill } from '../hangs/standstill.ts';
import type { Ending } from '../matching/sweep.ts';
import type { ThreadState } from '../matching/thread-state.ts';
import { WaitKind } from './wait-log.ts';
import type { WaitStates } from './wait-states.ts';

interface Unreturned {
  thread: ThreadState;
  row: number;
  fromNs: number;
  /** The process that it waits for. */
  awaited: number;
}

/**
 * Logs the calls that were still waiting when the trace ended, each for a rank that the hang verdict names. Gives the
 * start of the first on the aligned axis, or Infinity.
 */
export function addUnreturnedWaits(
  context: Context,
  ending: Ending,
  standstill: Standstill,
  states: WaitStates,
): number {
  const { trace, groups } = context;
  const unfinished = standstill.states.findIndex((state) => state !== 'finished' && state !== 'unknown');
  const openWaits = ending.processes.map(({ process, threads }): Unreturned[] => {
    const finalizing = threads.flatMap((thread) => {
      const { finalize, openRow: row } = thread;
      return finalize?.row === row ? [{ thread, row, fromNs: finalize.startNs, awaited: unfinished }] : [];
    });
    const waiting = standstill.waits[process.index].flatMap(({ thread, call: { row }, fromNs, needs }) => {
      const ranks = needs.length > 0 ? standstill.targetsOf(needs[0].request).ranks : [];
      // Of a list, the first two hold one that is not this rank.
      const rank = ranks[0] === process.rank ? ranks[1] : ranks[0];
      return [{ thread, row, fromNs, awaited: groups.processOf(rank ?? -1) }];
    });
    return [...finalizing, ...waiting].filter(({ awaited }) => awaited >= 0);
  });
  const isSeen = new Uint8Array(openWaits.length);
  for (const first of openWaits.keys()) {
    // A rank's own wait is logged before the waits for it, so that blame can pass through it.
    const chain: number[] = [];
    for (let process = first; process >= 0 && !isSeen[process]; process = openWaits[process][0]?.awaited ?? -1) {
      isSeen[process] = 1;
      chain.push(process);
    }
    for (const { thread, row, fromNs, awaited } of chain.reverse().flatMap((process) => openWaits[process])) {
      const lane = openWaits[awaited][0]?.thread.lane ?? mainLaneOf(context, trace.processes[awaited].lanes);
      if (!lane) continue;
      const toNs = toAxisNs(thread.map, thread.lane.toNs);
      const cause = states.causeAtEnd(lane, lane.callCount - 1);
      states.add(
        WaitKind.unreturned,
        { lane: thread.lane, row },
        fromNs,
        toNs,
        cause,
        thread.polls.fromNs === fromNs ? thread.polls.gapNs : 0,
      );
    }
  }
  return openWaits.flat().reduce((firstNs, { fromNs }) => Math.min(firstNs, fromNs), Infinity);
}
