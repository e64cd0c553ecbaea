import { entryOf } from '../../base/maps.ts';
import type { Scope } from '../../model/scan.ts';
import { functionOf, programFramesOf } from '../../model/stacks/frame.ts';
import type { Trace } from '../../model/trace.ts';
import type { SiteRow, SiteTable } from '../../protocol/stacks.ts';
import { locateId } from '../base/context.ts';
import { callsByStack, type StackCalls } from './tally.ts';

/** Sums calls by name and line, or by name and the functions of the whole stack. */
export async function siteTotals(trace: Trace, scope: Scope, by: 'line' | 'stack'): Promise<SiteTable> {
  const sums = new Map<string, { row: SiteRow; slowest: StackCalls }>();
  let callsWithoutSite = 0;
  for (const lane of scope.lanes ?? trace.lanes) {
    for (const calls of await callsByStack(trace, scope, lane)) {
      const frames = programFramesOf(calls.frames);
      const site = frames.at(-1);
      if (!site) {
        callsWithoutSite += calls.count;
        continue;
      }
      const place = {
        name: calls.name.text,
        function: functionOf(site),
        file: site.file || null,
        line: site.line || null,
      };
      const stack = by === 'stack' ? frames.map(functionOf).join(';') : '';
      const key = JSON.stringify(by === 'stack' ? [place.name, stack] : place);
      const sum = entryOf(sums, key, () => ({
        row: { ...place, stack, count: 0, timeNs: 0, longest: null },
        slowest: calls,
      }));
      sum.row.count += calls.count;
      sum.row.timeNs += calls.timeNs;
      if (calls.longestNs > sum.slowest.longestNs) sum.slowest = calls;
    }
  }
  const rows = [...sums.values()].map(({ row, slowest }) => ({
    ...row,
    longest: locateId(trace, scope.axis, slowest.longest),
  }));
  return { rows: rows.sort((a, b) => b.timeNs - a.timeNs), callsWithoutSite };
}
