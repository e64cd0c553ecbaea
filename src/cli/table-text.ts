import { cellAt } from '../protocol/rows/batch.ts';
import { formatCell, isWorthShowing } from '../reports/columns.ts';
import type { TableStream } from '../reports/read-table.ts';
import { plain } from './terminal.ts';

/** Columns are as wide as these first rows need, so that a table of any length can be streamed. */
const MEASURED_ROWS = 5000;
/** A longer text pushes the rest of its own line along. It is never cut, since its end is often what matters. */
const WIDEST_COLUMN = 60;

/** Under the names that filters use, with text set left and figures set right. */
export async function* textOf({ columns, batches }: TableStream): AsyncGenerator<string> {
  let waiting = [columns.map(({ name }) => name)];
  const isUsed = columns.map(({ isOptional }) => !isOptional);
  let widths: number[] | undefined;
  const measure = (): number[] =>
    columns.map((_, at) => {
      if (!isUsed[at] && waiting.length < MEASURED_ROWS) return 0;
      return Math.min(
        WIDEST_COLUMN,
        waiting.reduce((widest, cells) => Math.max(widest, cells[at].length), 0),
      );
    });
  const flush = (): string => {
    const set = widths ?? measure();
    const pad = (cell: string, at: number): string[] =>
      set[at] === 0 ? [] : [columns[at].type === 'text' ? cell.padEnd(set[at]) : cell.padStart(set[at])];
    const text = waiting.map((cells) => `${cells.flatMap(pad).join('  ').trimEnd()}\n`).join('');
    [widths, waiting] = [set, []];
    return text;
  };
  for await (const { count, cells } of batches) {
    for (const [at, column] of columns.entries()) isUsed[at] ||= isWorthShowing(column, cells[at]);
    for (let row = 0; row < count; row++) {
      waiting.push(columns.map((column, at) => plain(formatCell(column, cellAt(cells[at], row)))));
    }
    if (waiting.length >= MEASURED_ROWS) yield flush();
  }
  yield flush();
}
