// Any table, filtered and grouped, as a stream of batches.

import { InputError } from '../base/errors.ts';
import { parseRanks } from '../base/units.ts';
import { isCannotTell } from '../protocol/answer.ts';
import type { QueryKind, TraceHandle } from '../protocol/engine.ts';
import { matcherOf } from '../protocol/filter/match.ts';
import { parseFilter } from '../protocol/filter/parse.ts';
import { type ColumnInfo, everyRow, type RowBatch, rowsIn, sourceOf } from '../protocol/rows/batch.ts';
import { RowCollector } from '../protocol/rows/collect.ts';
import { RowGrouper } from '../protocol/rows/group.ts';
import type { PageRequest, RowPage, RowQuestion } from '../protocol/rows/paged-tables.ts';
import type { TableRequest } from '../protocol/tables.ts';
import { batchOf } from './columns.ts';
import { type AnyTableSpec, isPaged, type TableReply, type TableSpec } from './table-spec.ts';

export type Query = TraceHandle['query'];
export type TableQuestion = TableRequest & RowQuestion;

export interface Watch {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(progress: number): void;
}

/** A table on its way to a file or a terminal. */
export interface TableStream {
  columns: readonly ColumnInfo[];
  batches: Iterable<RowBatch> | AsyncIterable<RowBatch>;
  caveat: string;
}

/** The trace lacks the facts for a table. The message is a whole sentence that says which. */
export class LacksFacts extends InputError {}

/** The columns of the answer. Throws an `InputError` for a mistake, so call it before any long work. */
export function columnsFor({ columns }: AnyTableSpec, { where, groupBy }: RowQuestion): readonly ColumnInfo[] {
  parseFilter(where, columns);
  return groupBy.length > 0 ? new RowGrouper(columns, groupBy).columns : columns;
}

export async function replyFor<Kind extends QueryKind>(
  query: Query,
  spec: TableSpec<Kind>,
  { clock, range, ranks }: TableRequest,
  signal?: AbortSignal,
): Promise<TableReply<Kind>> {
  const reply = (await query(spec.query as QueryKind, { clock, range, ranks }, signal)) as object;
  if (isCannotTell(reply)) throw new LacksFacts(reply.cannotTell);
  return reply as TableReply<Kind>;
}

/** The rows that pass the filter, and them or their groups as a batch. Rows that are keyed by rank follow `ranks`. */
export function selectRows<Kind extends QueryKind, Row>(
  spec: TableSpec<Kind, Row>,
  reply: TableReply<Kind>,
  { ranks = '', where, groupBy }: Pick<TableQuestion, 'ranks' | 'where' | 'groupBy'>,
): { rows: Row[]; columns: readonly ColumnInfo[]; batch: RowBatch } {
  const rank = spec.columns.find(({ name }) => name === 'rank' && spec.keys.includes(name));
  const hasRank = parseRanks(ranks);
  const all = spec.rows(reply).filter((row) => !rank || hasRank(Number(rank.value(row))));
  const source = sourceOf(batchOf(spec.columns, all));
  const passed = rowsIn(matcherOf(parseFilter(where, spec.columns))(source));
  const sink = groupBy.length > 0 ? new RowGrouper(spec.columns, groupBy) : new RowCollector(spec.columns);
  sink.add(source, passed);
  return { rows: Array.from(passed, (row) => all[row]), columns: sink.columns, batch: sink.finish() };
}

/** The next page is asked for only when this one has been used, so memory does not grow with the table. */
export async function* pagesOf(
  query: Query,
  request: Omit<PageRequest, 'cursor'>,
  watch: Watch,
): AsyncGenerator<RowPage> {
  for (let cursor: RowPage['next'] = { lane: 0, part: 0 }; cursor; ) {
    const page: RowPage | { cannotTell: string } = await query('rowPage', { ...request, cursor }, watch.signal);
    if (isCannotTell(page)) throw new LacksFacts(page.cannotTell);
    watch.onProgress?.(page.progress);
    yield page;
    cursor = page.next;
  }
}

/** Throws `LacksFacts` before it gives any row. */
export async function readTable(
  query: Query,
  spec: AnyTableSpec,
  question: TableQuestion,
  watch: Watch = {},
): Promise<TableStream> {
  const columns = columnsFor(spec, question);
  if (!isPaged(spec)) {
    const reply = await replyFor(query, spec, question, watch.signal);
    return { columns, batches: [selectRows(spec, reply, question).batch], caveat: spec.caveat?.(reply) ?? '' };
  }
  const pages = pagesOf(query, { ...question, table: spec.name }, watch);
  const { batch: first, caveat } = (await pages.next()).value as RowPage;
  async function* batches(): AsyncGenerator<RowBatch> {
    yield first;
    for await (const { batch } of pages) yield batch;
  }
  if (question.groupBy.length === 0) return { columns, batches: batches(), caveat };
  const groups = new RowGrouper(columns, question.groupBy);
  for await (const batch of batches()) groups.add(sourceOf(batch), rowsIn(everyRow(batch.count)));
  return { columns, batches: [groups.finish()], caveat };
}
