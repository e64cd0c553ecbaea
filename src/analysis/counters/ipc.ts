// Instructions per cycle, in the time in which threads compute. MPI spins while it waits, at an IPC that says nothing.
import { forEachColumn, forEachCounterInterval } from '../../model/counters.ts';
import { ipcCountersOf } from '../../model/ipc-counters.ts';
import type { Series } from '../../model/records.ts';
import { overlapNs, type Scope, type Stretch, stretchOf } from '../../model/scan.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import type { IpcTile } from '../../protocol/counters.ts';
import type { Context } from '../base/context.ts';
import { type Bursts, burstsOf } from './bursts.ts';

/** By burst; NaN where the two were not counted. */
export interface BurstCounts {
  instructions: Float64Array;
  cycles: Float64Array;
}

/** Only the intervals between readings that lie within one burst count. Any other holds some of a call. */
function countIn(
  trace: Trace,
  series: Series,
  { startsNs, endsNs }: Bursts,
): Record<'counts' | 'coveredNs', Float64Array> {
  const [counts, coveredNs] = [new Float64Array(startsNs.length), new Float64Array(startsNs.length)];
  let burst = 0;
  forEachCounterInterval(
    trace,
    series,
    { fromNs: startsNs[0], toNs: endsNs[endsNs.length - 1] },
    (fromNs, toNs, count) => {
      while (endsNs[burst] < toNs) burst++;
      if (!(fromNs >= startsNs[burst] && toNs > fromNs && count >= 0)) return;
      counts[burst] += count;
      coveredNs[burst] += toNs - fromNs;
    },
  );
  return { counts, coveredNs };
}

export function countsOf(trace: Trace, lane: Lane, bursts: Bursts): BurstCounts {
  const counters = bursts.startsNs.length > 0 && ipcCountersOf(lane);
  const unknown = new Float64Array(bursts.startsNs.length).fill(NaN);
  if (!counters) return { instructions: unknown, cycles: unknown };
  const [instructions, cycles] = [counters.instructions, counters.cycles].map((series) =>
    countIn(trace, series, bursts),
  );
  // Where sets of counters take turns, a burst may have only one of the two.
  const ifKnown = (count: number, burst: number): number =>
    cycles.counts[burst] > 0 &&
    instructions.counts[burst] > 0 &&
    instructions.coveredNs[burst] === cycles.coveredNs[burst]
      ? count
      : NaN;
  return { instructions: instructions.counts.map(ifKnown), cycles: cycles.counts.map(ifKnown) };
}

async function forEachCounted(
  context: Context,
  scope: Scope,
  lane: Lane,
  visit: (burst: Stretch, instructions: number, cycles: number) => void,
): Promise<void> {
  if (!ipcCountersOf(lane)) return;
  for (const bursts of burstsOf(context, lane, stretchOf(scope, lane))) {
    const { instructions, cycles } = countsOf(context.trace, lane, bursts);
    for (const [burst, fromNs] of bursts.startsNs.entries())
      if (cycles[burst] > 0) visit({ fromNs, toNs: bursts.endsNs[burst] }, instructions[burst], cycles[burst]);
    if (scope.pacer.isDue()) await scope.pacer.pause();
  }
}

/** Over all its threads. NaN where the trace cannot tell. */
export async function ipcOf(context: Context, scope: Scope, process: Process): Promise<number> {
  let [allInstructions, allCycles] = [0, 0];
  for (const lane of process.lanes) {
    const stretch = stretchOf(scope, lane);
    await forEachCounted(context, scope, lane, ({ fromNs, toNs }, instructions, cycles) => {
      const share = overlapNs(stretch, fromNs, toNs) / (toNs - fromNs);
      allInstructions += share * instructions;
      allCycles += share * cycles;
    });
  }
  return allInstructions / allCycles;
}

export async function ipcTileOf(
  context: Context,
  scope: Scope & { lanes: readonly Lane[] },
  columns: number,
): Promise<IpcTile> {
  const ipc = new Float32Array(scope.lanes.length * columns);
  const share = new Float32Array(ipc.length);
  for (const [row, lane] of scope.lanes.entries()) {
    const stretch = stretchOf(scope, lane);
    const [allInstructions, allCycles] = [new Float64Array(columns), new Float64Array(columns)];
    await forEachCounted(context, scope, lane, ({ fromNs, toNs }, instructions, cycles) => {
      forEachColumn(stretch, columns, fromNs, toNs, (column, ns) => {
        allInstructions[column] += (instructions * ns) / (toNs - fromNs);
        allCycles[column] += (cycles * ns) / (toNs - fromNs);
        share[row * columns + column] += (ns * columns) / (stretch.toNs - stretch.fromNs);
      });
    });
    for (let column = 0; column < columns; column++)
      ipc[row * columns + column] = allInstructions[column] / allCycles[column];
  }
  return { ipc, share };
}
