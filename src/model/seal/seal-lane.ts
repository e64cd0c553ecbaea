import type { LaneRecord, SeriesKind } from '../records.ts';
import * as Row from '../rows.ts';
import { type RowChunkSource, RowType } from '../rows.ts';
import { SampleBuilder } from '../stacks/samples.ts';
import { type BlockBuilder, type PageSink, takeBlockBuilder } from './block-builder.ts';
import type { JoinedLane } from './join-parts.ts';
import { RowCursor } from './row-cursor.ts';
import { SeriesBuilder } from './series-builder.ts';

const SERIES_KINDS: SeriesKind[] = [];
SERIES_KINDS[RowType.marker] = 'marker';
SERIES_KINDS[RowType.counter] = 'counter';
SERIES_KINDS[RowType.step] = 'step';

function compareCursors(a: RowCursor, b: RowCursor): number {
  return a.timeNs - b.timeNs || a.tieBreakOf(a.row) - b.tieBreakOf(b.row) || a.sequence - b.sequence;
}

class LaneSealer {
  readonly series = new Map<number, SeriesBuilder>();
  readonly samples = new SampleBuilder((page) => this.sink.put(page));
  /** Of its first row, samples aside. */
  fromNs = Infinity;

  constructor(
    private readonly blocks: BlockBuilder,
    private readonly sink: PageSink,
  ) {}

  /** Takes the cursor's row, and some of those after it that come before `limitNs`. */
  drain(cursor: RowCursor, limitNs: number): void {
    do {
      const { type, row } = cursor;
      if (type === RowType.sample) {
        const stack = cursor.ints[row * Row.INTS_PER_ROW + Row.TYPE] >>> 8;
        this.samples.add(cursor.timeNs, stack, cursor.doubles[row * Row.DOUBLES_PER_ROW + Row.VALUE]);
      } else {
        this.fromNs = Math.min(this.fromNs, cursor.timeNs);
        if (type > RowType.call && type < RowType.sample)
          this.seriesOf(type, cursor.ints[row * Row.INTS_PER_ROW + Row.NAME]).add(cursor, row);
      }
      this.blocks.take(cursor);
      cursor.advance();
    } while (cursor.row < cursor.rowCount && cursor.timeNs < limitNs);
  }

  private seriesOf(type: number, name: number): SeriesBuilder {
    const key = name * 4 + type;
    let series = this.series.get(key);
    if (!series) {
      series = new SeriesBuilder(SERIES_KINDS[type], name, this.sink);
      this.series.set(key, series);
    }
    return series;
  }
}

/** Merges the chunks by time. One is fetched only when its first row is due, so an ordered lane needs few at once. */
function mergeChunks(lane: JoinedLane, spool: RowChunkSource, sealer: LaneSealer): void {
  const waiting = lane.chunks
    .map((chunk, sequence) => ({ chunk, sequence, firstNs: chunk.firstNs + chunk.shiftNs }))
    .sort((a, b) => b.firstNs - a.firstNs);
  // Kept in order, the earliest last.
  const active: RowCursor[] = [];
  const insert = (cursor: RowCursor): void => {
    let place = active.length;
    while (place > 0 && compareCursors(active[place - 1], cursor) < 0) place--;
    active.splice(place, 0, cursor);
  };
  while (waiting.length > 0 || active.length > 0) {
    const due = waiting.at(-1);
    if (due && !(due.firstNs > (active.at(-1)?.timeNs ?? Infinity))) {
      waiting.pop();
      insert(new RowCursor(due.chunk, due.sequence, spool));
      continue;
    }
    const cursor = active.pop() as RowCursor;
    sealer.drain(cursor, Math.min(due?.firstNs ?? Infinity, active.at(-1)?.timeNs ?? Infinity));
    if (cursor.row < cursor.rowCount) insert(cursor);
    else cursor.release();
  }
}

/** Sorts a lane's rows, nests its calls, and writes them as pages. */
export function sealLane(lane: JoinedLane, spool: RowChunkSource, sink: PageSink): LaneRecord {
  const blocks = lane.begun ?? takeBlockBuilder(lane, sink);
  blocks.lane = lane;
  const sealer = new LaneSealer(blocks, sink);
  mergeChunks(lane, spool, sealer);
  const fromNs = Math.min(blocks.appendedFromNs, sealer.fromNs);
  const totals = blocks.finishLane();
  return {
    key: lane.key,
    label: lane.label ?? `thread ${lane.key}`,
    order: lane.order ?? (/^\d+$/.test(lane.key) ? Number(lane.key) : Number.MAX_SAFE_INTEGER),
    originNs: lane.originNs,
    strings: lane.strings,
    stacks: lane.stacks,
    fromNs,
    toNs: fromNs === Infinity ? -Infinity : lane.lastNs,
    callCount: blocks.callCount,
    depthCount: blocks.callCount > 0 ? blocks.deepest + 1 : 0,
    blocks: blocks.blocks,
    series: [...sealer.series.values()].map((series) => series.finish()),
    samples: sealer.samples.finish(),
    openCalls: blocks.openCalls,
    totals,
    opCounts: blocks.ops.kindCounts,
    sentMessages: blocks.ops.sentMessages,
    sentBytes: blocks.ops.sentBytes,
    strayEnds: lane.strayEnds,
  };
}
