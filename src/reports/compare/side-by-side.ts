import {
  type Cells,
  type ColumnInfo,
  cellAt,
  type RowBatch,
  type RowMask,
  sourceOf,
  textCellsOf,
} from '../../protocol/rows/batch.ts';
import { pickRows, sortedRows } from '../../protocol/rows/collect.ts';

interface Rows {
  columns: readonly ColumnInfo[];
  batch: RowBatch;
  /** Which rows pass a filter. A pair is kept, with both its values, if it passes in either run. */
  passes?: RowMask;
}

/** The endings of the three columns that each measure becomes. */
const SIDES = ['A', 'B', 'Change'] as const;

/** By key: the row in each run, or -1. Rows with one key, as of a rank that was recorded twice, pair up in order. */
function pairRows(runs: Rows[], keys: number[]): [number, number][] {
  const pairs = new Map<string, [number, number]>();
  for (const [run, { batch }] of runs.entries()) {
    for (let row = 0; row < batch.count; row++) {
      let key = JSON.stringify(keys.map((column) => cellAt(batch.cells[column], row)));
      while ((pairs.get(key)?.[run] ?? -1) >= 0) key += '+';
      const pair = pairs.get(key) ?? [-1, -1];
      pair[run] = row;
      pairs.set(key, pair);
    }
  }
  return [...pairs.values()];
}

/**
 * The same table of two runs as one: the keys, and for each measure its value in A, in B, and B less A. The greatest
 * change in the first duration comes first. A sum over a row that a run lacks is 0, unless the run lacks that rank.
 */
export function sideBySide(a: Rows, b: Rows, keyNames: readonly string[]): Rows {
  const runs = [a, b];
  const keys = keyNames.map((key) => a.columns.findIndex(({ name }) => name === key));
  const pairs = pairRows(runs, keys).filter((pair) =>
    pair.some((row, run) => row >= 0 && runs[run].passes?.[row] !== 0),
  );
  const columns = keys.map((key) => a.columns[key]);
  const cells = keys.map((key): Cells => {
    const values = pairs.map(([inA, inB]) =>
      inA >= 0 ? cellAt(a.batch.cells[key], inA) : cellAt(b.batch.cells[key], inB),
    );
    if (a.columns[key].type === 'text') return textCellsOf(values.map((value) => String(value ?? '')));
    return Float64Array.from(values, (value) => Number(value ?? NaN));
  });
  const isByRankOrStep = keyNames.length === 1 && a.columns[keys[0]].type === 'label';
  for (const [at, column] of a.columns.entries()) {
    if (keys.includes(at) || column.type === 'text' || column.type === 'label') continue;
    const absent = column.isSummed && !isByRankOrStep ? 0 : NaN;
    const [inA, inB] = runs.map(({ batch }, run) =>
      Float64Array.from(pairs, (pair) => (pair[run] < 0 ? absent : (batch.cells[at] as Float64Array)[pair[run]])),
    );
    if (column.isOptional && ![inA, inB].some((values) => values.some(Boolean))) continue;
    cells.push(
      inA,
      inB,
      inB.map((value, row) => value - inA[row]),
    );
    for (const side of SIDES) {
      const isChange = side === 'Change';
      const title = isChange ? 'Change' : side === 'A' ? `${column.title} A` : 'B';
      const type = isChange && column.type === 'instant' ? 'duration' : column.type;
      columns.push({ ...column, name: column.name + side, title, type, isOptional: false, isChange });
    }
  }
  const main = mainChangeOf(columns);
  const sizes = main < 0 ? [] : [(cells[main] as Float64Array).map(Math.abs)];
  return {
    columns,
    batch: pickRows(columns, sourceOf({ count: pairs.length, cells }), sortedRows(pairs.length, sizes, true)),
  };
}

/** The change that matters most: in the first duration that adds up, or else in the first measure. */
export function mainChangeOf(columns: readonly ColumnInfo[]): number {
  const duration = columns.findIndex(({ isChange, isSummed, type }) => isChange && isSummed && type === 'duration');
  return duration >= 0 ? duration : columns.findIndex(({ isChange }) => isChange);
}
