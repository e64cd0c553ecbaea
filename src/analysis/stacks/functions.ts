import { entryOf } from '../../base/maps.ts';
import type { Scope } from '../../model/scan.ts';
import { type Frame, groupOf, withoutStartup } from '../../model/stacks/frame.ts';
import type { Process, Trace } from '../../model/trace.ts';
import type { FunctionRow } from '../../protocol/stacks.ts';
import { samplesByStack } from './tally.ts';

export interface FunctionTime extends FunctionRow {
  samples: number;
  /** How deep in the stack it is, at its deepest. */
  depth: number;
  /** Its frame in the stack that was sampled most. */
  hottest: Frame;
  hottestNs: number;
}

/** The sampled time of each function in all threads of a process, by name. A recursive function counts once. */
export async function functionTimes(
  trace: Trace,
  scope: Scope,
  { rank, lanes }: Process,
): Promise<Map<string, FunctionTime>> {
  const times = new Map<string, FunctionTime>();
  for (const lane of lanes) {
    for (const { frames: all, count, timeNs } of await samplesByStack(trace, scope, lane)) {
      const frames = withoutStartup(all);
      const seen = new Set<string>();
      for (let depth = frames.length - 1; depth >= 0; depth--) {
        const frame = frames[depth];
        const name = groupOf(frame);
        if (seen.has(name)) continue;
        const sums = { selfNs: 0, totalNs: 0, samples: 0, depth, hottest: frame, hottestNs: 0 };
        const time = entryOf(times, name, () => ({ rank, function: name, file: frame.file || null, ...sums }));
        if (seen.size === 0) time.selfNs += timeNs;
        seen.add(name);
        time.totalNs += timeNs;
        time.samples += count;
        time.depth = Math.max(time.depth, depth);
        if (timeNs > time.hottestNs) Object.assign(time, { hottest: frame, hottestNs: timeNs });
      }
    }
  }
  return times;
}

/** The most self time first. */
export async function functionTotals(
  trace: Trace,
  scope: Scope,
  processes: readonly Process[],
): Promise<FunctionRow[]> {
  const rows: FunctionRow[] = [];
  for (const process of processes) {
    for (const { rank, function: name, file, selfNs, totalNs } of (
      await functionTimes(trace, scope, process)
    ).values()) {
      rows.push({ rank, function: name, file, selfNs, totalNs });
    }
  }
  return rows.sort((a, b) => b.selfNs - a.selfNs || b.totalNs - a.totalNs);
}
