import { cellAt } from '../../src/protocol/rows/batch.ts';
import { readTable, type TableQuestion } from '../../src/reports/read-table.ts';
import type { AnyTableSpec } from '../../src/reports/table-spec.ts';
import { TABLES } from '../../src/reports/tables/index.ts';

export const EVERYTHING: TableQuestion = { clock: 'aligned', range: null, where: '', groupBy: [] };

export const specOf = (name: string) => TABLES.find((spec) => spec.name === name) as AnyTableSpec;

export function objectsOf(columns, { count, cells }) {
  return Array.from({ length: count }, (_, row) =>
    Object.fromEntries(columns.map(({ name }, at) => [name, cellAt(cells[at], row)])),
  );
}

/** A table's rows as objects, as `--format json` gives them. */
export async function rowsOf(engine, name: string, question: Partial<TableQuestion> = {}) {
  const { columns, batches } = await readTable(engine.query.bind(engine), specOf(name), { ...EVERYTHING, ...question });
  const rows: ReturnType<typeof objectsOf> = [];
  for await (const batch of batches) for (const row of objectsOf(columns, batch)) rows.push(row);
  return rows;
}
