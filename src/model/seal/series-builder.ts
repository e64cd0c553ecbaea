import { ArgWriter } from '../args.ts';
import { exact, narrow, packColumns } from '../columns.ts';
import type { Series, SeriesKind } from '../records.ts';
import * as Row from '../rows.ts';
import type { StringId } from '../strings.ts';
import type { PageSink } from './block-builder.ts';
import type { RowCursor } from './row-cursor.ts';

const BLOCK_POINTS = 2048;

/** Cuts the points of one name, given in time order, into blocks. */
export class SeriesBuilder {
  private readonly series: Series;
  private timesNs: number[] = [];
  private values: number[] = [];
  private argLengths: number[] = [];
  private readonly args = new ArgWriter();

  constructor(
    kind: SeriesKind,
    name: StringId,
    private readonly sink: PageSink,
  ) {
    this.series = { kind, name, count: 0, blocks: [] };
  }

  add({ doubles, ints, args }: RowCursor, row: number): void {
    const argsFrom = ints[row * Row.INTS_PER_ROW + Row.ARGS_FROM];
    const argsTo = ints[row * Row.INTS_PER_ROW + Row.ARGS_TO];
    this.timesNs.push(doubles[row * Row.DOUBLES_PER_ROW + Row.TIME]);
    this.values.push(doubles[row * Row.DOUBLES_PER_ROW + Row.VALUE]);
    this.argLengths.push(argsTo - argsFrom);
    this.args.copy(args, argsFrom, argsTo);
    if (this.timesNs.length === BLOCK_POINTS) this.emit();
  }

  finish(): Series {
    if (this.timesNs.length > 0) this.emit();
    return this.series;
  }

  private emit(): void {
    const { timesNs, values, series } = this;
    const page = packColumns([
      exact(new Float64Array(timesNs)),
      exact(this.args.bytes.subarray(0, this.args.length)),
      narrow(new Float64Array(values)),
      narrow(new Int32Array(this.argLengths)),
    ]);
    let minValue = Infinity;
    let maxValue = -Infinity;
    let sum = 0;
    for (const value of values) {
      sum += value;
      if (value < minValue) minValue = value;
      if (value > maxValue) maxValue = value;
    }
    const last = timesNs.length - 1;
    series.blocks.push({
      page: this.sink.put(page),
      firstRow: series.count,
      rowCount: timesNs.length,
      fromNs: timesNs[0],
      toNs: timesNs[last],
      firstValue: values[0],
      lastValue: values[last],
      minValue,
      maxValue,
      sum,
    });
    series.count += timesNs.length;
    this.timesNs = [];
    this.values = [];
    this.argLengths = [];
    this.args.length = 0;
  }
}
