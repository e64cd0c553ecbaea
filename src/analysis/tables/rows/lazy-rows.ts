import type { Lane } from '../../../model/trace.ts';
import type { Cells, RowSource, TextCells } from '../../../protocol/rows/batch.ts';
import {
  type ColumnNameOf,
  ID_COLUMNS,
  PAGED_COLUMNS,
  type PagedTableName,
} from '../../../protocol/rows/paged-tables.ts';

/** A paged table's rows, in parts of a few thousand. */
export interface RowParts {
  lanes: readonly Lane[];
  partCount(lane: Lane): number;
  /** Null where no row is in the scope; `isInScope` is null where all are. */
  partAt(lane: Lane, part: number): { source: RowSource; isInScope: Uint8Array | null } | null;
  caveat: string;
}

/** How to work out each column of a part. One that is left out has no values. */
export type ColumnMakers<Table extends PagedTableName> = Partial<Record<ColumnNameOf<Table>, () => Cells>>;

const NO_TEXTS = [''];

export function lazyRows<Table extends PagedTableName>(
  table: Table,
  count: number,
  makers: ColumnMakers<Table>,
): RowSource {
  const columns = PAGED_COLUMNS[table];
  const made: Cells[] = [];
  const make = (column: number): Cells => {
    const { name, type } = columns[column] ?? ID_COLUMNS[column - columns.length];
    const maker = makers[name as ColumnNameOf<Table>];
    return maker?.() ?? (type === 'text' ? repeatedText(count, NO_TEXTS, 0) : repeated(count, NaN));
  };
  return { count, cellsOf: (column) => (made[column] ??= make(column)) };
}

export function repeated(count: number, value: number): Float64Array {
  return new Float64Array(count).fill(value);
}

export function repeatedText(count: number, texts: readonly string[], id: number): TextCells {
  return { ids: new Int32Array(count).fill(id), texts };
}

/** Like `Float64Array.from`, which is several times slower. */
export function numbersBy(count: number, numberAt: (row: number) => number): Float64Array {
  const numbers = new Float64Array(count);
  for (let row = 0; row < count; row++) numbers[row] = numberAt(row);
  return numbers;
}

export function textsBy(count: number, texts: readonly string[], idAt: (row: number) => number): TextCells {
  const ids = new Int32Array(count);
  for (let row = 0; row < count; row++) ids[row] = idAt(row);
  return { ids, texts };
}

/** Works `make` out at the first call, for columns that come from one piece of work. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
