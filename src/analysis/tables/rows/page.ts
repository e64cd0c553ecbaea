import type { Pacer } from '../../../base/pacer.ts';
import { matcherOf } from '../../../protocol/filter/match.ts';
import { parseFilter } from '../../../protocol/filter/parse.ts';
import { rowsIn } from '../../../protocol/rows/batch.ts';
import { RowCollector, type RowSink } from '../../../protocol/rows/collect.ts';
import { FirstRows } from '../../../protocol/rows/first-rows.ts';
import { RowGrouper } from '../../../protocol/rows/group.ts';
import { ID_COLUMNS, PAGED_COLUMNS, type PageRequest, type RowPage } from '../../../protocol/rows/paged-tables.ts';
import type { RowParts } from './lazy-rows.ts';

/** A page ends at either limit, which bounds its memory and lets the asker show progress. */
const PAGE_ROWS = 16_384;
const PAGE_MS = 200;

function sinkFor({ table, groupBy, first }: PageRequest): RowSink {
  const columns = PAGED_COLUMNS[table];
  if (groupBy.length > 0) return new RowGrouper(columns, groupBy);
  return first ? new FirstRows([...columns, ...ID_COLUMNS], first.most, first.order) : new RowCollector(columns);
}

export async function pageOf(parts: RowParts, request: PageRequest, pacer: Pacer): Promise<RowPage> {
  const matches = matcherOf(parseFilter(request.where, PAGED_COLUMNS[request.table]));
  const sink = sinkFor(request);
  const dueMs = performance.now() + PAGE_MS;
  const { lanes, caveat } = parts;
  let matched = 0;
  for (let { lane, part } = request.cursor; lane < lanes.length; lane++, part = 0) {
    const partCount = parts.partCount(lanes[lane]);
    while (part < partCount) {
      const { source, isInScope } = parts.partAt(lanes[lane], part++) ?? {};
      if (!source) continue;
      const mask = matches(source);
      const rows = rowsIn(isInScope ? mask.map((isMatch, row) => isMatch & isInScope[row]) : mask);
      sink.add(source, rows);
      matched += rows.length;
      if (pacer.isDue()) await pacer.pause();
      if ((sink.count >= PAGE_ROWS && !request.first) || performance.now() > dueMs) {
        const progress = (lane + part / partCount) / lanes.length;
        return { batch: sink.finish(), matched, next: { lane, part }, progress, caveat };
      }
    }
  }
  return { batch: sink.finish(), matched, next: null, progress: 1, caveat };
}
