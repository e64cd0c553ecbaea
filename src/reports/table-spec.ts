import type { CannotTell, PlacedCall } from '../protocol/answer.ts';
import type { QueryKind, ReplyOf } from '../protocol/engine.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { ColumnInfo } from '../protocol/rows/batch.ts';
import type { PagedTableName } from '../protocol/rows/paged-tables.ts';
import type { TimeRange } from '../protocol/view.ts';
import type { Column } from './columns.ts';

export type TableReply<Kind extends QueryKind> = Exclude<ReplyOf<Kind>, CannotTell>;

/** Where a click on a row leads on the timeline. */
export interface RowPlace {
  /** These rows stand out. */
  ranks?: number[];
  /** Calls and markers of this name stand out. */
  name?: string;
  call?: PlacedCall | null;
  range?: TimeRange | null;
}

/** A table, stated once. Listed in `tables/index.ts`, it is a panel, a download and `rankline table NAME`. */
export interface TableSpec<Kind extends QueryKind = QueryKind, Row = unknown> {
  /** As in `rankline table`. */
  name: string;
  /** Of its panel. */
  title: string;
  /** Ends "a row for each …". */
  rowIs: string;
  /** It is asked with a `TableRequest`, and may answer that it cannot tell. */
  query: Kind;
  /** In the order in which they are first shown. */
  rows(reply: TableReply<Kind>): Row[];
  columns: Column<Row>[];
  /** The names of the columns that tell rows apart. The rows of two runs are paired by them. */
  keys: string[];
  /** What the reader should know of these rows, in whole sentences. */
  caveat?(reply: TableReply<Kind>): string;
  /** Where false, the page gives it no tab. */
  appliesTo?(info: TraceInfo): boolean;
  placeOf?(row: Row): RowPlace;
}

/** A table too long for one reply. The engine makes and filters its rows, so its columns are in the protocol. */
export interface PagedSpec extends Pick<TableSpec, 'title' | 'rowIs' | 'appliesTo'> {
  name: PagedTableName;
  query: 'rowPage';
  columns: ColumnInfo[];
  /** Single rows of two runs cannot be paired, so they are grouped by these unless the user picks others. */
  keys: string[];
}

export type AnyTableSpec = TableSpec | PagedSpec;

export function isPaged(spec: AnyTableSpec): spec is PagedSpec {
  return spec.query === 'rowPage';
}
