import { csvRow } from '../../base/csv.ts';
import type { Column } from './columns.ts';

export function csvOf<Row>(columns: Column<Row>[], rows: Row[]): string {
  const headings = columns.map(({ title, unit }) =>
    unit && unit !== title.toLowerCase() ? `${title} (${unit})` : title,
  );
  const rounded = (cell: number | string): number | string =>
    typeof cell === 'number' ? Number(cell.toFixed(3)) : cell;
  const lines = rows.map((row) => columns.map(({ value }) => rounded(value(row))));
  // The byte order mark makes Excel read it as UTF-8.
  return `\ufeff${[headings, ...lines].map(csvRow).join('')}`;
}
