import { grown } from '../../model/columns.ts';
import { type Cells, type ColumnInfo, perText, type RowBatch, type RowSource, type TextCells } from './batch.ts';

/** Where wanted rows go: they are kept, summed into groups, or cut down to the first few. */
export interface RowSink {
  /** Of the batch that it gives. */
  readonly columns: readonly ColumnInfo[];
  /** How many rows it holds. */
  readonly count: number;
  add(source: RowSource, rows: Int32Array): void;
  /** Call it once. */
  finish(): RowBatch;
}

/** Numbers the texts of many lists in one list. */
export class TextList {
  readonly texts: string[] = [];
  private readonly ids = new Map<string, number>();
  readonly idsFor = perText((text) => {
    if (!this.ids.has(text)) this.ids.set(text, this.texts.push(text) - 1);
    return this.ids.get(text) as number;
  });
}

/** Keeps every row that it is given. */
export class RowCollector implements RowSink {
  count = 0;
  private values: Float64Array[];
  private readonly textLists: (TextList | null)[];

  constructor(readonly columns: readonly ColumnInfo[]) {
    this.values = columns.map(() => new Float64Array(0));
    this.textLists = columns.map(({ type }) => (type === 'text' ? new TextList() : null));
  }

  add(source: RowSource, rows: Int32Array): void {
    if (rows.length === 0) return;
    const first = this.count;
    this.count += rows.length;
    if (this.count > this.values[0].length) this.values = this.values.map((old) => grown(old, this.count + 2 * first));
    for (const [column, values] of this.values.entries()) {
      const cells = source.cellsOf(column);
      if (cells instanceof Float64Array) {
        for (let at = 0; at < rows.length; at++) values[first + at] = cells[rows[at]];
      } else {
        const idOf = (this.textLists[column] as TextList).idsFor(cells.texts);
        for (let at = 0; at < rows.length; at++) values[first + at] = idOf(cells.ids[rows[at]]);
      }
    }
  }

  finish(): RowBatch {
    const cells = this.values.map((values, column): Cells => {
      const texts = this.textLists[column]?.texts;
      return texts ? { ids: new Int32Array(values.subarray(0, this.count)), texts } : values.slice(0, this.count);
    });
    return { count: this.count, cells };
  }
}

/** These rows, in this order. */
export function pickRows(columns: readonly ColumnInfo[], source: RowSource, rows: Int32Array): RowBatch {
  const collector = new RowCollector(columns);
  collector.add(source, rows);
  return collector.finish();
}

export const TEXT_ORDER = new Intl.Collator('en', { numeric: true });

/** Numbers that sort as the cells do, with NaN for no value. */
export function sortKeysOf(cells: Cells): Float64Array {
  if (cells instanceof Float64Array) return cells;
  const { ids, texts }: TextCells = cells;
  const places = new Float64Array(texts.length);
  const order = [...texts.keys()].sort((a, b) => TEXT_ORDER.compare(texts[a], texts[b]));
  for (const [place, id] of order.entries()) places[id] = texts[id] === '' ? NaN : place;
  return Float64Array.from(ids, (id) => places[id]);
}

/** By the first keys, then the next. Rows without a value come last, whichever the direction. */
export function sortedRows(count: number, keys: Float64Array[], isDescending = false): Int32Array {
  const sign = isDescending ? -1 : 1;
  const order = Array.from({ length: count }, (_, row) => row).sort((a, b) => {
    for (const key of keys) {
      const difference = Number(Number.isNaN(key[a])) - Number(Number.isNaN(key[b])) || sign * (key[a] - key[b]);
      if (difference) return difference;
    }
    return 0;
  });
  return Int32Array.from(order);
}
