import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { type Cells, type ColumnInfo, cellAt, type RowBatch } from '../../protocol/rows/batch.ts';
import { isWholeNumber } from '../columns.ts';
import type { TableStream } from '../read-table.ts';

/** Short batches are gathered into a row group of at least this many rows, which is all that is held in memory. */
const GROUP_ROWS = 65_536;

function schemaOf({ name, type }: ColumnInfo): SchemaElement {
  const stored =
    type === 'text'
      ? { type: 'BYTE_ARRAY', converted_type: 'UTF8' }
      : { type: isWholeNumber(type) ? 'INT64' : 'DOUBLE' };
  return { name, repetition_type: 'OPTIONAL', ...stored } as SchemaElement;
}

function valuesOf({ type }: ColumnInfo, batches: RowBatch[], cellsOf: (batch: RowBatch) => Cells): unknown[] {
  const isWhole = isWholeNumber(type);
  const values: unknown[] = [];
  // Making a BigInt is slow, and most columns repeat their value from row to row.
  let [last, lastWhole]: [unknown, bigint] = [0, 0n];
  for (const batch of batches) {
    const cells = cellsOf(batch);
    for (let row = 0; row < batch.count; row++) {
      const value = cellAt(cells, row);
      if (isWhole && value !== null && value !== last) {
        last = value;
        lastWhole = BigInt(Math.round(value as number));
      }
      values.push(isWhole && value !== null ? lastWhole : value);
    }
  }
  return values;
}

/** Times, sizes and counts are 64-bit integers, and a cell without a value is null. */
export async function* parquetOf({ columns, batches }: TableStream): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const bytes = new ByteWriter();
  const schema = [{ name: 'root', num_children: columns.length }, ...columns.map(schemaOf)];
  const file = new ParquetWriter({ writer: bytes, schema, createdBy: 'rankline' });
  const takeBytes = (): Uint8Array<ArrayBuffer> => {
    const written = new Uint8Array(bytes.getBytes());
    bytes.index = 0;
    return written;
  };
  let [waiting, rowCount]: [RowBatch[], number] = [[], 0];
  const writeGroup = (): void => {
    const columnData = columns.map((column, at) => ({
      name: column.name,
      data: valuesOf(column, waiting, ({ cells }) => cells[at]),
    }));
    file.write({ columnData, rowGroupSize: rowCount });
    [waiting, rowCount] = [[], 0];
  };
  for await (const batch of batches) {
    waiting.push(batch);
    rowCount += batch.count;
    if (rowCount < GROUP_ROWS) continue;
    writeGroup();
    yield takeBytes();
  }
  if (rowCount > 0) writeGroup();
  file.finish();
  yield takeBytes();
}
