import { csvRow } from '../../base/csv.ts';
import { cellAt, type RowBatch } from '../../protocol/rows/batch.ts';
import type { TableStream } from '../read-table.ts';

function linesOf({ count, cells }: RowBatch, lineOf: (values: (string | number | null)[]) => string): string[] {
  return Array.from({ length: count }, (_, row) => lineOf(cells.map((column) => cellAt(column, row))));
}

export async function* csvOf({ columns, batches }: TableStream): AsyncGenerator<string> {
  yield csvRow(columns.map(({ name }) => name));
  for await (const batch of batches) yield linesOf(batch, csvRow).join('');
}

/** An array with an object for each row, one to a line. */
export async function* jsonOf({ columns, batches }: TableStream): AsyncGenerator<string> {
  const keys = columns.map(({ name }) => `${JSON.stringify(name)}:`);
  let before = '[\n';
  for await (const batch of batches) {
    if (batch.count === 0) continue;
    const objects = linesOf(batch, (values) => `{${values.map((value, at) => keys[at] + JSON.stringify(value))}}`);
    yield before + objects.join(',\n');
    before = ',\n';
  }
  yield before === ',\n' ? '\n]\n' : '[]\n';
}
