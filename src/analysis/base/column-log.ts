import { type Column, grown, narrow, packColumns, unpackColumns } from '../../model/columns.ts';
import type { PageId, PageStore } from '../../model/store.ts';

const MAX_PAGE_ROWS = 4096;
const scratch: Float64Array[] = [];

export interface LogPage {
  id: PageId;
  count: number;
  /** By field. Columns count from `min`, which keeps them narrow. */
  min: number[];
  max: number[];
}

/** The rows of one page. */
export class LogRows {
  constructor(
    private readonly columns: Column[],
    private readonly min: number[],
  ) {}

  get(field: number, row: number): number {
    return this.min[field] + this.columns[field][row];
  }
}

function decodeColumns(page: Uint8Array): Column[] {
  return unpackColumns(page) as Column[];
}

/** Rows of whole numbers. They go to the trace's store in pages of narrow columns, so a log may outgrow memory. */
export class ColumnLog {
  readonly pages: LogPage[] = [];
  count = 0;
  /** The rows that wait for their page to fill, back to back. It may be another array after each `append`. */
  values = new Float64Array(0);
  private length = 0;

  constructor(
    private readonly store: PageStore,
    private readonly fieldCount: number,
    private readonly pageRows = MAX_PAGE_ROWS,
  ) {}

  /** Adds a row, and says where in `values` its fields are to be written. */
  append(): number {
    if (this.length === this.values.length) {
      const fullLength = this.pageRows * this.fieldCount;
      if (this.length === fullLength) this.seal();
      else this.values = grown(this.values, Math.min(fullLength, 4 * (this.length || this.fieldCount)));
    }
    this.count++;
    this.length += this.fieldCount;
    return this.length - this.fieldCount;
  }

  /** Only after this do the pages hold every row. */
  close(): void {
    if (this.length > 0) this.seal();
    this.values = new Float64Array(0);
  }

  read({ id, min }: LogPage): LogRows {
    return new LogRows(this.store.read(id, decodeColumns), min);
  }

  private seal(): void {
    const { values, fieldCount, length } = this;
    const [min, max]: number[][] = [[], []];
    const columns = Array.from({ length: fieldCount }, (_, field) => {
      let least = Infinity;
      let most = -Infinity;
      for (let at = field; at < length; at += fieldCount) {
        if (values[at] < least) least = values[at];
        if (values[at] > most) most = values[at];
      }
      min.push(least);
      max.push(most);
      scratch[field] ??= new Float64Array(MAX_PAGE_ROWS);
      const column = scratch[field].subarray(0, length / fieldCount);
      for (let row = 0; row < column.length; row++) column[row] = values[row * fieldCount + field] - least;
      return narrow(column);
    });
    this.pages.push({ id: this.store.put(packColumns(columns)), count: length / fieldCount, min, max });
    this.length = 0;
  }
}
