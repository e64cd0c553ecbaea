import { type ColumnInfo, cellAt, type RowBatch, type RowSource, sourceOf } from './batch.ts';
import { pickRows, RowCollector, type RowSink, sortedRows, sortKeysOf, TEXT_ORDER } from './collect.ts';

export interface RowOrder {
  /** A column's name. */
  column: string;
  isDescending: boolean;
}

/** Keeps the rows that come first in an order, or without one those that arrive first. Its memory follows `most`. */
export class FirstRows implements RowSink {
  private kept: RowCollector;
  private readonly column: number;
  private readonly isDescending: boolean;
  /** Once `most` rows are held, the last one's value: only a row that beats it need be looked at. */
  private bar: string | number | null | undefined;

  constructor(
    readonly columns: readonly ColumnInfo[],
    private readonly most: number,
    order: RowOrder | null,
  ) {
    this.kept = new RowCollector(columns);
    this.column = columns.findIndex(({ name }) => name === order?.column);
    this.isDescending = order?.isDescending ?? false;
  }

  get count(): number {
    return Math.min(this.most, this.kept.count);
  }

  add(source: RowSource, rows: Int32Array): void {
    if (rows.length === 0) return;
    if (this.column < 0) {
      this.kept.add(source, rows.subarray(0, this.most - this.kept.count));
      return;
    }
    this.kept.add(source, this.bar === undefined ? rows : rows.filter(this.beatsBar(source)));
    if (this.kept.count < 2 * this.most) return;
    const best = this.finish();
    this.bar = cellAt(best.cells[this.column], best.count - 1);
    this.kept = new RowCollector(this.columns);
    this.kept.add(sourceOf(best), sortedRows(best.count, []));
  }

  finish(): RowBatch {
    const all = this.kept.finish();
    if (this.column < 0) return all;
    const order = sortedRows(all.count, [sortKeysOf(all.cells[this.column])], this.isDescending);
    return pickRows(this.columns, sourceOf(all), order.subarray(0, this.most));
  }

  private beatsBar(source: RowSource): (row: number) => boolean {
    const [cells, { bar }, sign] = [source.cellsOf(this.column), this, this.isDescending ? -1 : 1];
    if (bar === null) return (row) => cellAt(cells, row) !== null;
    if (cells instanceof Float64Array) return (row) => sign * (cells[row] - (bar as number)) < 0;
    const beats = new Map<number, boolean>();
    return (row) => {
      const [id, text] = [cells.ids[row], cells.texts[cells.ids[row]]];
      if (!beats.has(id)) beats.set(id, text !== '' && sign * TEXT_ORDER.compare(text, bar as string) < 0);
      return beats.get(id) as boolean;
    };
  }
}
