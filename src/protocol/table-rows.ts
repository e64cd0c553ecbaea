// The one form in which any table's rows are filtered, grouped, shown and written.

/** A `label` is a number that names something, such as a rank or a tag. Times are whole nanoseconds. */
export type ColumnType = 'text' | 'label' | 'count' | 'bytes' | 'duration' | 'instant' | 'share' | 'real';

export interface ColumnInfo {
  /** As in CSV, JSON and filters: `inclusiveNs`. */
  name: string;
  /** As in the page: `Inclusive`. */
  title: string;
  type: ColumnType;
  hint?: string;
  /** A group's value is the sum of its rows'. */
  isSummed?: boolean;
}

/** Each row's text is `texts[ids[row]]`, so a filter tests a text once however many rows have it. Empty is no value. */
export interface TextCells {
  ids: Int32Array;
  texts: readonly string[];
}

/** NaN is no value. */
export type Cells = Float64Array | TextCells;

/** Some rows of a table, by column. */
export interface RowBatch {
  count: number;
  cells: Cells[];
}

export function textCellsOf(values: readonly string[]): TextCells {
  const ids = new Map<string, number>();
  const idOf = (text: string): number => ids.get(text) ?? ids.set(text, ids.size).size - 1;
  return { ids: Int32Array.from(values, idOf), texts: [...ids.keys()] };
}

/** Null for no value. */
export function cellAt(cells: Cells, row: number): string | number | null {
  if (cells instanceof Float64Array) return Number.isNaN(cells[row]) ? null : cells[row];
  return cells.texts[cells.ids[row]] || null;
}
