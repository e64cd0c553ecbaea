// The one form in which any table's rows are filtered, grouped, shown and written.
import { entryOf } from '../../base/maps.ts';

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
  /** People are not shown it where no row has a value. Files always have it. */
  isOptional?: boolean;
  /** It is one run's value less another's, and is shown with its sign. */
  isChange?: boolean;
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

/** Rows whose columns are worked out only when asked for, so that a filter pays for those that it names. */
export interface RowSource {
  count: number;
  cellsOf(column: number): Cells;
}

/** By row: 1 where it is wanted. */
export type RowMask = Uint8Array;

export function sourceOf({ count, cells }: RowBatch): RowSource {
  return { count, cellsOf: (column) => cells[column] };
}

export function everyRow(count: number): RowMask {
  return new Uint8Array(count).fill(1);
}

export function rowsIn(mask: RowMask): Int32Array {
  const rows = new Int32Array(mask.length);
  let count = 0;
  for (let row = 0; row < mask.length; row++) if (mask[row]) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Remembers an answer for each text of a list, by its id. Lists of names are shared by many batches. */
export function perText(answer: (text: string) => number): (texts: readonly string[]) => (id: number) => number {
  const known = new WeakMap<readonly string[], Int32Array>();
  return (texts) => {
    const answers = entryOf(known, texts, () => new Int32Array(texts.length).fill(-1));
    return (id) => {
      if (answers[id] < 0) answers[id] = answer(texts[id]);
      return answers[id];
    };
  };
}

const NICKNAMES = new Map([
  ['size', 'bytes'],
  ['dur', 'duration'],
]);

/** In any letter case, with or without the final `Ns`; -1 for none. */
export function findColumn(columns: readonly ColumnInfo[], name: string): number {
  const wanted = name.toLowerCase().replaceAll('_', '');
  for (const spelling of [wanted, NICKNAMES.get(wanted)]) {
    const found = columns.findIndex(({ name }) => [spelling, `${spelling}ns`].includes(name.toLowerCase()));
    if (found >= 0) return found;
  }
  return -1;
}

export function noSuchColumn(columns: readonly ColumnInfo[], name: string): string {
  return `there is no column "${name}"; there are ${columns.map((column) => column.name).join(', ')}`;
}
