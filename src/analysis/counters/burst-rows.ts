import { toAxisNs } from '../../model/clock.ts';
import { stretchOf } from '../../model/scan.ts';
import type { Context } from '../base/context.ts';
import { lazyRows, numbersBy, once, type RowParts, repeated } from '../tables/rows/lazy-rows.ts';
import type { TableScope } from '../tables/scope.ts';
import { type Bursts, burstsOf } from './bursts.ts';
import { countsOf } from './ipc.ts';

/** The table `bursts`. A burst belongs to the range, and to the block of calls, in which it starts. */
export function burstParts(context: Context, scope: TableScope): RowParts {
  const { trace } = context;
  return {
    lanes: scope.lanes,
    caveat: '',
    partCount: (lane) => lane.blocks.length,
    partAt(lane, part) {
      const stretch = stretchOf(scope, lane);
      const fromNs = Math.max(stretch.fromNs, part === 0 ? -Infinity : lane.blocks[part].fromNs);
      const toNs = Math.min(stretch.toNs, lane.blocks[part + 1]?.fromNs ?? Infinity);
      const found = fromNs < toNs ? [...burstsOf(context, lane, { fromNs, toNs })] : [];
      const startsNs = found.flatMap((own) => own.startsNs);
      const first = Number(startsNs[0] < fromNs);
      const bursts: Bursts = {
        startsNs: startsNs.slice(first),
        endsNs: found.flatMap((own) => own.endsNs).slice(first),
      };
      const count = bursts.startsNs.length;
      if (count === 0) return null;
      const process = trace.processes[lane.process];
      const counts = once(() => countsOf(trace, lane, bursts));
      const source = lazyRows('bursts', count, {
        rank: () => repeated(count, process.rank),
        thread: () => repeated(count, lane.index - process.lanes[0].index),
        startNs: () =>
          numbersBy(count, (row) => Math.round(toAxisNs(scope.axis.maps[lane.index], bursts.startsNs[row])) + 0),
        durationNs: () => numbersBy(count, (row) => bursts.endsNs[row] - bursts.startsNs[row]),
        instructions: () => counts().instructions,
        cycles: () => counts().cycles,
        ipc: () => numbersBy(count, (row) => counts().instructions[row] / counts().cycles[row]),
      });
      return { source, isInScope: null };
    },
  };
}
