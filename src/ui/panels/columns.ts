import { formatBytes, formatCount, formatDuration, formatTime } from '../../base/units.ts';

/** One column of a table, on screen and in CSV. */
export interface Column<Row> {
  title: string;
  hint?: string;
  /** What the CSV's heading adds to the title, as its numbers are bare. */
  unit?: string;
  /** NaN for no value. */
  value(row: Row): number | string;
  /** The cell on screen; without it, the value as it is. */
  show?(row: Row): string;
  isNumeric?: boolean;
}

type Measure = <Row>(title: string, value: (row: Row) => number, hint?: string) => Column<Row>;

function measure(format: (value: number) => string, unit?: string): Measure {
  return (title, value, hint) => ({
    title,
    hint,
    unit,
    value,
    show: (row) => (Number.isNaN(value(row)) ? '–' : value(row) === 0 ? '0' : format(value(row))),
    isNumeric: true,
  });
}

export const rankColumn = measure(String);
export const countColumn = measure(formatCount);
export const bytesColumn = measure(formatBytes, 'bytes');
export const durationColumn = measure(formatDuration, 'ns');
export const instantColumn = measure((timeNs) => formatTime(timeNs, timeNs / 1e5), 'ns');
export const driftColumn = measure((ppm) => `${Number(ppm.toPrecision(3))} ppm`, 'ppm');

const collator = new Intl.Collator('en', { numeric: true });

/** Rows without a value come last, whichever the direction. */
export function sortRows<Row>(rows: Row[], column: Column<Row>, isDescending: boolean): Row[] {
  const sign = isDescending ? -1 : 1;
  return rows.toSorted((one, other) => {
    const [a, b] = [column.value(one), column.value(other)];
    if (typeof a === 'string' || typeof b === 'string') return sign * collator.compare(`${a}`, `${b}`);
    return Number(Number.isNaN(a)) - Number(Number.isNaN(b)) || sign * (a - b) || 0;
  });
}
