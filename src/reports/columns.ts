import { formatBytes, formatCount, formatDuration, formatTime } from '../base/units.ts';
import { type Cells, type ColumnInfo, type ColumnType, type RowBatch, textCellsOf } from '../protocol/rows/batch.ts';

type Value = number | string | null | undefined;

/** One column of a table, wherever the table is shown or written. */
export interface Column<Row> extends ColumnInfo {
  /** NaN, null or undefined for no value. */
  value(row: Row): Value;
}

type ColumnMaker = <Row>(
  name: string,
  title: string,
  value: (row: Row) => Value,
  more?: Pick<Column<Row>, 'hint' | 'isSummed' | 'isOptional'>,
) => Column<Row>;

function maker(type: ColumnType, isSummed = false): ColumnMaker {
  return (name, title, value, more) => ({ name, title, type, isSummed, value, ...more });
}

export const textColumn = maker('text');
/** A number that names something: a rank, a tag, a line, a step. */
export const labelColumn = maker('label');
export const countColumn = maker('count', true);
export const bytesColumn = maker('bytes', true);
export const durationColumn = maker('duration', true);
export const instantColumn = maker('instant');
/** From 0 to 1, and shown as a percentage. */
export const shareColumn = maker('share');
export const realColumn = maker('real');

export function isWholeNumber(type: ColumnType): boolean {
  return type !== 'text' && type !== 'share' && type !== 'real';
}

export function batchOf<Row>(columns: readonly Column<Row>[], rows: readonly Row[]): RowBatch {
  const cells = columns.map(({ type, value }) => {
    if (type === 'text') return textCellsOf(rows.map((row) => String(value(row) ?? '')));
    const numbers = Float64Array.from(rows, (row) => Number(value(row) ?? NaN));
    // Adding 0 turns the -0 that rounding can give into 0.
    return isWholeNumber(type) ? numbers.map((number) => Math.round(number) + 0) : numbers;
  });
  return { count: rows.length, cells };
}

const FORMATS: Record<ColumnType, (value: number) => string> = {
  text: String,
  label: String,
  count: formatCount,
  bytes: formatBytes,
  duration: formatDuration,
  instant: (timeNs) => formatTime(timeNs, timeNs >= 1e6 ? 1000 : 1),
  share: (share) => `${(100 * share).toFixed(1)}%`,
  real: (value) => String(Number(value.toPrecision(3))),
};

/** A cell for people to read. */
export function formatCell(
  { type, isChange }: Pick<ColumnInfo, 'type' | 'isChange'>,
  value: string | number | null,
): string {
  if (typeof value !== 'number') return value ?? '–';
  return value === 0 ? '0' : (value < 0 ? '-' : isChange ? '+' : '') + FORMATS[type](Math.abs(value));
}

/** An optional column says nothing where it is empty, or all 0. Rank 0, tag 0 and step 0 do say something. */
export function isWorthShowing({ isOptional, type }: ColumnInfo, cells: Cells): boolean {
  if (!isOptional) return true;
  if (!(cells instanceof Float64Array)) return cells.texts.some(Boolean);
  return cells.some(type === 'label' ? Number.isFinite : Boolean);
}
