import { FILE_OPS } from '../../analysis/tables/files.ts';
import type { TableScope } from '../../analysis/tables/scope.ts';
import { perObject } from '../../base/maps.ts';
import { isFileOp } from '../../model/ops.ts';
import { scan } from '../../model/scan.ts';
import type { Strings } from '../../model/strings.ts';
import type { Lane, NameId, Trace } from '../../model/trace.ts';
import { folded } from '../../protocol/filter/match.ts';

/**
 * The calls and markers whose name or path holds a text, and the lanes that have any. Names are counted from the
 * lanes' totals, so typing one reads no block, however large the trace.
 */
export async function tallyText(
  trace: Trace,
  scope: TableScope,
  text: string,
): Promise<{ total: number; names: NameId[]; lanes: Lane[] }> {
  const wanted = folded(text.trim());
  const matchesIn = perObject(({ texts }: Strings) => texts.map((known) => folded(known).includes(wanted)));
  const [names, lanes] = [new Set<NameId>(), new Set<Lane>()];
  let total = 0;
  for (const lane of scope.lanes) {
    const matches = matchesIn(lane.strings);
    const add = (name: number, count: number): void => {
      names.add(lane.nameIds[name]);
      lanes.add(lane);
      total += count;
    };
    for (const { name, count } of [...lane.totals, ...lane.series.filter(({ kind }) => kind === 'marker')]) {
      if (matches[name]) add(name, count);
    }
    const hasFiles = FILE_OPS.some((kind) => lane.opCounts[kind] > 0);
    if (!hasFiles || !matches.some((isMatch, id) => isMatch && lane.nameIds[id] < 0)) continue;
    await scan(trace, { ...scope, lanes: [lane] }, ({ block: { ops, carried, name, repeats } }) => {
      const calls = new Set<number>();
      for (let op = 0; op < ops.count; op++) {
        if (isFileOp(ops.kind[op]) && matches[ops.comm[op]] && ops.call[op] >= carried) calls.add(ops.call[op]);
      }
      for (const call of calls) if (!matches[name[call]]) add(name[call], 1 + repeats[call]);
    });
  }
  return { total, names: [...names], lanes: [...lanes] };
}
