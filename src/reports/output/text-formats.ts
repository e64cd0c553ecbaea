import { csvCell, csvRow } from '../../base/csv.ts';
import type { RowBatch } from '../../protocol/rows/batch.ts';
import type { TableStream } from '../read-table.ts';

/** `before` goes in front of each column's cells. A batch has few different texts, so each is escaped once. */
function linesOf(
  { count, cells }: RowBatch,
  before: string[],
  none: string,
  escaped: (text: string) => string,
): string[] {
  const writers = cells.map((column, at): ((row: number) => string) => {
    const [start, empty] = [before[at], before[at] + none];
    if (column instanceof Float64Array) return (row) => (Number.isFinite(column[row]) ? start + column[row] : empty);
    const texts = column.texts.map((text) => (text === '' ? empty : start + escaped(text)));
    return (row) => texts[column.ids[row]];
  });
  const lines: string[] = [];
  for (let row = 0; row < count; row++) {
    let line = '';
    for (const write of writers) line += write(row);
    lines.push(line);
  }
  return lines;
}

export async function* csvOf({ columns, batches }: TableStream): AsyncGenerator<string> {
  const commas = columns.map((_, at) => (at === 0 ? '' : ','));
  yield csvRow(columns.map(({ name }) => name));
  for await (const batch of batches)
    if (batch.count > 0) yield `${linesOf(batch, commas, '', csvCell).join('\r\n')}\r\n`;
}

/** An array with an object for each row, one to a line. */
export async function* jsonOf({ columns, batches }: TableStream): AsyncGenerator<string> {
  const keys = columns.map(({ name }, at) => `${at === 0 ? '{' : ','}${JSON.stringify(name)}:`);
  let before = '[\n';
  for await (const batch of batches) {
    if (batch.count === 0) continue;
    yield `${before}${linesOf(batch, keys, 'null', JSON.stringify).join('},\n')}}`;
    before = ',\n';
  }
  yield before === ',\n' ? '\n]\n' : '[]\n';
}
