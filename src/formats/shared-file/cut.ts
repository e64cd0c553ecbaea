// Which of a lane's events a shared file keeps.

import { firstWhere } from '../../base/search.ts';
import { type Op, opAt } from '../../model/block.ts';
import type { Series } from '../../model/records.ts';
import { blocksOf, ENDLESS, type Stretch } from '../../model/scan.ts';
import { sampleBlocksOf } from '../../model/stacks/lookup.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import type { Source } from '../writer.ts';
import { type Call, callsOf, type Point, pointsOf } from '../writing/events.ts';

/** One lane of a trace, over a stretch of time. Times stay the lane's own. */
export class LaneCut {
  private readonly source: Source;

  constructor(
    private readonly trace: Trace,
    readonly lane: Lane,
    private readonly stretch: Stretch,
  ) {
    this.source = { trace, shiftsNs: [0], originNs: 0n, processes: trace.processes, stretch: ENDLESS };
  }

  /** Those that reach into the stretch, whole. */
  *calls(): Generator<Call> {
    const { lane, stretch } = this;
    const [first] = blocksOf(this.trace, lane, stretch);
    const earlierRows = [...lane.openCalls.map(({ row }) => row), ...(first?.block.carriedRow ?? [])];
    const blocks = lane.blocks.filter(
      ({ fromNs, toNs, firstRow, rowCount }) =>
        (toNs >= stretch.fromNs && fromNs <= stretch.toNs) ||
        earlierRows.some((row) => row >= firstRow && row < firstRow + rowCount),
    );
    for (const call of callsOf(this.source, { ...lane, index: 0, blocks }))
      if (call.startNs <= stretch.toNs && (call.neverReturned || call.startNs + call.durationNs >= stretch.fromNs))
        yield call;
  }

  *opsWithoutCall(): Generator<[timeNs: number, op: Op]> {
    for (const {
      block: { ops },
    } of blocksOf(this.trace, this.lane, this.stretch)) {
      for (let i = 0; i < ops.count; i++)
        if (ops.call[i] < 0 && this.holds(ops.timeNs[i])) yield [ops.timeNs[i], opAt(ops, i)];
    }
  }

  /** Those inside the stretch, and a neighbour outside it where the line or the span between them shows inside. */
  *points(series: Series): Generator<[row: number, point: Point]> {
    const { fromNs, toNs } = this.stretch;
    const first = Math.max(0, firstWhere(series.blocks, (meta) => meta.toNs >= fromNs) - 1);
    const blocks = series.blocks.slice(first, firstWhere(series.blocks, (meta) => meta.fromNs > toNs) + 1);
    let row = (blocks[0]?.firstRow ?? 0) - 1;
    let before: Point | undefined;
    for (const point of pointsOf(this.source, { ...this.lane, index: 0, series: [{ ...series, blocks }] })) {
      row++;
      const isSpanEnd = series.kind === 'marker' && Boolean(before?.value) && point.value === 0;
      if (before && before.timeNs < fromNs && point.timeNs >= fromNs && (isSpanEnd || series.kind !== 'marker'))
        yield [row - 1, before];
      if (this.holds(point.timeNs) || (point.timeNs > toNs && (isSpanEnd || series.mode || series.kind === 'step')))
        yield [row, point];
      if (point.timeNs > toNs) return;
      before = point;
    }
    if (before && before.timeNs < fromNs && series.kind !== 'marker') yield [row, before];
  }

  *samples(): Generator<[timeNs: number, stack: number, weightNs: number]> {
    for (const { count, timeNs, stack, weightNs } of sampleBlocksOf(this.trace, this.lane, this.stretch))
      for (let i = 0; i < count; i++) if (this.holds(timeNs[i])) yield [timeNs[i], stack[i], weightNs[i]];
  }

  private holds(timeNs: number): boolean {
    return timeNs >= this.stretch.fromNs && timeNs <= this.stretch.toNs;
  }
}
