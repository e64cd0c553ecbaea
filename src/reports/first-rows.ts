// The part of a table that a panel shows.
import { type ColumnInfo, everyRow, type RowBatch, rowsIn, sourceOf } from '../protocol/rows/batch.ts';
import { FirstRows, type RowOrder } from '../protocol/rows/first-rows.ts';
import { ID_COLUMNS } from '../protocol/rows/paged-tables.ts';
import { pagesOf, type Query, readTable, replyFor, selectRows, type TableQuestion, type Watch } from './read-table.ts';
import { type AnyTableSpec, isPaged, type PagedSpec } from './table-spec.ts';

export interface Wanted {
  most: number;
  order: RowOrder | null;
}

export interface HeldTable {
  columns: readonly ColumnInfo[];
  /** Unless it is grouped, more cells follow those of `columns`: the `ID_COLUMNS`, or an index into `rows`. */
  batch: RowBatch;
  /** How many rows or groups there are, of which `batch` may hold only the first. */
  total: number;
  caveat: string;
  /** Of a table that is not paged: its reply, and the rows that passed the filter. */
  reply?: unknown;
  rows?: unknown[];
}

const INDEX_COLUMN: ColumnInfo = { name: '#index', title: '', type: 'label' };

/** All rows or groups of a table, which must be grouped if it is paged. */
export async function wholeTable(
  query: Query,
  spec: AnyTableSpec,
  question: TableQuestion,
  watch: Watch,
): Promise<HeldTable> {
  if (isPaged(spec)) {
    const { columns, batches, caveat } = await readTable(query, spec, question, watch);
    const [batch] = batches as RowBatch[];
    return { columns, batch, total: batch.count, caveat };
  }
  const reply = await replyFor(query, spec, question, watch.signal);
  const { rows, columns, batch } = selectRows(spec, reply, question);
  if (question.groupBy.length === 0) batch.cells.push(Float64Array.from(rows.keys()));
  return { columns, batch, total: batch.count, caveat: spec.caveat?.(reply) ?? '', reply, rows };
}

export function firstOf(table: HeldTable, { most, order }: Wanted): HeldTable {
  const { columns, batch } = table;
  const first = new FirstRows(batch.cells.length > columns.length ? [...columns, INDEX_COLUMN] : columns, most, order);
  first.add(sourceOf(batch), rowsIn(everyRow(batch.count)));
  return { ...table, batch: first.finish() };
}

/** Goes through all of a paged table, and keeps only the first rows. */
export async function firstOfPages(
  query: Query,
  spec: PagedSpec,
  question: TableQuestion,
  wanted: Wanted,
  watch: Watch,
): Promise<HeldTable> {
  const first = new FirstRows([...spec.columns, ...ID_COLUMNS], wanted.most, wanted.order);
  const found = { total: 0, caveat: '' };
  for await (const { batch, matched, caveat } of pagesOf(
    query,
    { ...question, table: spec.name, first: wanted },
    watch,
  )) {
    first.add(sourceOf(batch), rowsIn(everyRow(batch.count)));
    Object.assign(found, { total: found.total + matched, caveat });
  }
  return { columns: spec.columns, batch: first.finish(), ...found };
}
