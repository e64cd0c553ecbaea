import { InputError } from '../../base/errors.ts';
import { type ColumnInfo, findColumn, noSuchColumn, type RowBatch, type RowSource, sourceOf } from './batch.ts';
import { pickRows, RowCollector, type RowSink, sortedRows, sortKeysOf, TextList } from './collect.ts';

const COUNT: ColumnInfo = { name: 'count', title: 'Count', type: 'count', isSummed: true };

/** Which group each row is in, by one key column within the groups of the key columns before it. */
class KeyLevel {
  private readonly textList = new TextList();
  private readonly byOuterGroup: Map<number, number>[] = [];
  groupCount = 0;

  constructor(private readonly column: number) {}

  /** Turns the rows' outer groups into this level's, and lists the rows that begin a new one. */
  refine(source: RowSource, rows: Int32Array, groups: Int32Array): number[] {
    const cells = source.cellsOf(this.column);
    const idOf = cells instanceof Float64Array ? null : this.textList.idsFor(cells.texts);
    const values = cells instanceof Float64Array ? cells : cells.ids;
    const firstRows: number[] = [];
    for (let at = 0; at < rows.length; at++) {
      const value = idOf ? idOf(values[rows[at]]) : values[rows[at]];
      this.byOuterGroup[groups[at]] ??= new Map();
      const known = this.byOuterGroup[groups[at]];
      let group = known.get(value);
      if (group === undefined) {
        group = this.groupCount++;
        known.set(value, group);
        firstRows.push(rows[at]);
      }
      groups[at] = group;
    }
    return firstRows;
  }
}

/**
 * A row for each combination of the keys, in their order, with `count` and the sums. A row counts as its own `count`
 * where it has one, so groups of groups are the groups of the rows, and a long table can be grouped piece by piece.
 */
export class RowGrouper implements RowSink {
  readonly columns: ColumnInfo[];
  private readonly keys: number[];
  /** -1 for a count of rows. */
  private readonly summed: number[];
  private readonly levels: KeyLevel[];
  private readonly keyRows: RowCollector;
  private readonly sums: number[][];

  constructor(columns: readonly ColumnInfo[], groupBy: readonly string[]) {
    const keys = groupBy.map((name) => {
      const column = findColumn(columns, name);
      if (column < 0) throw new InputError(`cannot group: ${noSuchColumn(columns, name)}`);
      if (columns[column].name === COUNT.name) throw new InputError('cannot group by count, which each group gets');
      return column;
    });
    this.keys = [...new Set(keys)];
    const count = columns.findIndex(({ name }) => name === COUNT.name);
    const others = [...columns.keys()].filter((at) => columns[at].isSummed && at !== count && !keys.includes(at));
    this.summed = [count, ...others];
    const keyColumns = this.keys.map((at) => ({ ...columns[at], isSummed: false, isOptional: false }));
    this.columns = [...keyColumns, COUNT, ...others.map((at) => columns[at])];
    this.levels = this.keys.map((column) => new KeyLevel(column));
    this.keyRows = new RowCollector(keyColumns);
    this.sums = this.summed.map(() => []);
  }

  get count(): number {
    return this.keyRows.count;
  }

  add(source: RowSource, rows: Int32Array): void {
    if (rows.length === 0) return;
    const groups = new Int32Array(rows.length);
    const firstRows = this.levels.map((level) => level.refine(source, rows, groups)).at(-1) ?? [];
    this.keyRows.add(
      { count: source.count, cellsOf: (key) => source.cellsOf(this.keys[key]) },
      Int32Array.from(firstRows),
    );
    for (const [place, column] of this.summed.entries()) {
      const sums = this.sums[place];
      const cells = column < 0 ? new Float64Array(source.count).fill(1) : (source.cellsOf(column) as Float64Array);
      // A sum of no values is no value, not 0.
      while (sums.length < this.count) sums.push(NaN);
      for (let at = 0; at < rows.length; at++) {
        const value = cells[rows[at]];
        if (!Number.isNaN(value)) sums[groups[at]] = (sums[groups[at]] || 0) + value;
      }
    }
  }

  finish(): RowBatch {
    const { count, cells: keyCells } = this.keyRows.finish();
    const cells = [...keyCells, ...this.sums.map((sums) => Float64Array.from(sums))];
    return pickRows(this.columns, sourceOf({ count, cells }), sortedRows(count, keyCells.map(sortKeysOf)));
  }
}
