import { perObject } from '../../../base/maps.ts';
import type { BlockMeta, PointBlockMeta } from '../../../model/block.ts';
import { type Axis, toAxisNs } from '../../../model/clock.ts';
import { blockOf, type Stretch, stretchOf } from '../../../model/scan.ts';
import type { Strings } from '../../../model/strings.ts';
import { type Lane, pointsAt, restatedNamesOf, type Trace } from '../../../model/trace.ts';
import type { RowSource } from '../../../protocol/rows/batch.ts';
import type { Context } from '../../base/context.ts';
import { type Steps, stepAt } from '../../steps/steps.ts';
import type { TableScope } from '../scope.ts';
import { callSitesOf } from './call-sites.ts';
import { transfersOf } from './call-transfers.ts';
import {
  type ColumnMakers,
  lazyRows,
  numbersBy,
  once,
  type RowParts,
  repeated,
  repeatedText,
  textsBy,
} from './lazy-rows.ts';

const TYPES = ['call', 'unfinished call', 'marker', 'state'];
const [UNFINISHED, MARKER, STATE] = [1, 2, 3];

export const nameTextsOf = perObject(({ names }: Trace) => names.map(({ text }) => text));
/** The names of states that only say again what a call says. */
const restatedOf = perObject((lane: Lane) => new Set(restatedNamesOf(lane)));
const pathTextsOf = perObject(({ texts }: Strings) => ['', ...texts]);

/** A block of a lane's calls, or of one of its series of markers. */
export interface EventBlock {
  /** -1 for calls. */
  series: number;
  /** Its place in the blocks of the lane or of the series. */
  index: number;
  meta: BlockMeta | PointBlockMeta;
}

export const eventBlocksOf = perObject(({ blocks, series }: Lane): EventBlock[] => [
  ...blocks.map((meta, index) => ({ series: -1, index, meta })),
  ...series.flatMap((one, at) =>
    one.kind === 'marker' ? one.blocks.map((meta, index) => ({ series: at, index, meta })) : [],
  ),
]);

/** Of the block's own rows, in the lane's time. */
export function startsOf(trace: Trace, lane: Lane, { series, index }: EventBlock): Float64Array {
  if (series >= 0) return pointsAt(trace, lane.series[series].blocks[index]).timeNs;
  const { startNs, carried } = blockOf(trace, lane, index);
  return startNs.subarray(carried);
}

/** A trace's calls and markers as rows of the `events` table, a block at a time. */
export class EventRows {
  constructor(
    private readonly context: Context,
    private readonly axis: Axis,
    private readonly steps: Steps,
  ) {}

  sourceOf(lane: Lane, { series, index }: EventBlock): RowSource {
    return series < 0 ? this.calls(lane, index) : this.markers(lane, series, lane.series[series].blocks[index]);
  }

  private calls(lane: Lane, blockIndex: number): RowSource {
    const { trace } = this.context;
    const { firstRow, rowCount: count } = lane.blocks[blockIndex];
    const block = blockOf(trace, lane, blockIndex);
    const { carried, name, stack, durationNs } = block;
    const hasOps = lane.opCounts.some((ops) => ops > 0);
    const sizes = once(() => transfersOf(this.context, lane, blockIndex, false));
    const ends = once(() => transfersOf(this.context, lane, blockIndex, true));
    const sites = callSitesOf(lane.stacks);
    return lazyRows('events', count, {
      ...this.common(lane, block.startNs.subarray(carried), firstRow),
      name: () => textsBy(count, nameTextsOf(trace), (row) => lane.nameIds[name[carried + row]]),
      durationNs: () => new Float64Array(durationNs.subarray(carried)),
      depth: () => new Float64Array(block.depth.subarray(carried)),
      count: () => numbersBy(count, (row) => 1 + block.repeats[carried + row]),
      function: () => ({ ids: new Int32Array(stack.subarray(carried)), texts: sites.functions }),
      file: () => ({ ids: new Int32Array(stack.subarray(carried)), texts: sites.files }),
      line: () => numbersBy(count, (row) => sites.lines[stack[carried + row]]),
      type() {
        const restated = restatedOf(lane);
        const cells = textsBy(count, TYPES, (row) =>
          restated.size > 0 && restated.has(name[carried + row]) ? STATE : 0,
        );
        // A typed array ignores the rows of other blocks.
        for (const { row } of lane.openCalls) cells.ids[row - firstRow] = UNFINISHED;
        return cells;
      },
      ...(hasOps && {
        bytes: () => sizes().bytes,
        path: () => ({ ids: sizes().path, texts: pathTextsOf(lane.strings) }),
        peer: () => ends().peer,
        tag: () => ends().tag,
      }),
    });
  }

  private markers(lane: Lane, series: number, meta: PointBlockMeta): RowSource {
    const { trace } = this.context;
    const { count, timeNs, value } = pointsAt(trace, meta);
    return lazyRows('events', count, {
      ...this.common(lane, timeNs, meta.firstRow),
      name: () => repeatedText(count, nameTextsOf(trace), lane.nameIds[lane.series[series].name]),
      durationNs: () => repeated(count, 0),
      count: () => repeated(count, 1),
      value: () => new Float64Array(value),
      type: () => repeatedText(count, TYPES, MARKER),
      '#series': () => repeated(count, series),
    });
  }

  private common(lane: Lane, startNs: Float64Array, firstRow: number): ColumnMakers<'events'> {
    const count = startNs.length;
    const process = this.context.trace.processes[lane.process];
    const map = this.axis.maps[lane.index];
    return {
      rank: () => repeated(count, process.rank),
      thread: () => repeated(count, lane.index - process.lanes[0].index),
      threadName: () => repeatedText(count, [lane.label], 0),
      startNs: () => startNs.map((ns) => Math.round(toAxisNs(map, ns)) + 0),
      step: () => {
        const steps = this.steps.of(process);
        return startNs.map((ns) => stepAt(steps, lane, ns));
      },
      '#lane': () => repeated(count, lane.index),
      '#row': () => numbersBy(count, (row) => firstRow + row),
    };
  }
}

/** Null where all are. */
function startsWithin(timesNs: Float64Array, { fromNs, toNs }: Stretch): Uint8Array | null {
  if (timesNs[0] >= fromNs && timesNs[timesNs.length - 1] < toNs) return null;
  return Uint8Array.from(timesNs, (ns) => Number(ns >= fromNs && ns < toNs));
}

/** Thread after thread: its calls by start, and then its markers by type. An event counts where it starts. */
export function eventParts(context: Context, steps: Steps, scope: TableScope): RowParts {
  const { trace } = context;
  const rows = new EventRows(context, scope.axis, steps);
  const isUntimed = trace.findings.some(({ kind }) => kind === 'suspect-times');
  return {
    lanes: scope.lanes,
    caveat: isUntimed ? 'Calls without a usable time are left out.' : '',
    partCount: (lane) => eventBlocksOf(lane).length,
    partAt(lane, part) {
      const [stretch, block] = [stretchOf(scope, lane), eventBlocksOf(lane)[part]];
      if (block.meta.toNs < stretch.fromNs || block.meta.fromNs >= stretch.toNs) return null;
      return { source: rows.sourceOf(lane, block), isInScope: startsWithin(startsOf(trace, lane, block), stretch) };
    },
  };
}
