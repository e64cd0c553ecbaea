import { InputError } from '../base/errors.ts';
import { parseRanks } from '../base/units.ts';
import { isCannotTell } from '../protocol/analysis.ts';
import type { QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { ColumnInfo, RowBatch } from '../protocol/rows/batch.ts';
import type { TableRequest } from '../protocol/tables.ts';
import { batchOf } from './columns.ts';
import type { TableReply, TableSpec } from './table-spec.ts';

/** Asks one trace. */
export type Query = <Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>) => Promise<ReplyOf<Kind>>;

/** A table on its way to a file or a terminal. */
export interface TableStream {
  columns: (ColumnInfo & { isOptional?: boolean })[];
  batches: Iterable<RowBatch> | AsyncIterable<RowBatch>;
  caveat: string;
}

/** The rows of a reply. Where they are keyed by rank, those of other ranks than were asked for are left out. */
export function rowsOf<Kind extends QueryKind, Row>(
  spec: TableSpec<Kind, Row>,
  reply: TableReply<Kind>,
  ranks = '',
): Row[] {
  const rank = spec.columns.find(({ name }) => name === 'rank' && spec.keys.includes(name));
  const hasRank = parseRanks(ranks);
  return spec.rows(reply).filter((row) => !rank || hasRank(Number(rank.value(row))));
}

/** Throws an `InputError` where the trace lacks the facts. */
export async function readTable(query: Query, spec: TableSpec, request: TableRequest): Promise<TableStream> {
  const reply = (await query(spec.query, request)) as TableReply<QueryKind> & object;
  if (isCannotTell(reply)) throw new InputError(`there is no table of ${spec.name}. ${reply.cannotTell}`);
  const batch = batchOf(spec.columns, rowsOf(spec, reply, request.ranks));
  return { columns: spec.columns, batches: [batch], caveat: spec.caveat?.(reply) ?? '' };
}
