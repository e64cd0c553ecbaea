// Ranks against the length of bursts or calls, or the size of messages.
import { rowOf } from '../../model/block.ts';
import { isGpuKind, isMpiKind } from '../../model/call-kind.ts';
import { toAxisNs } from '../../model/clock.ts';
import { NULL_PEER, OpKind } from '../../model/ops.ts';
import { isOpIn, scan, stretchOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import { binOf, type Histogram, type HistogramItem, type HistogramOf } from '../../protocol/counters.ts';
import type { Context } from '../base/context.ts';
import { locateId } from '../base/context.ts';
import type { TableScope } from '../tables/scope.ts';
import { burstsOf } from './bursts.ts';

const MOST_ROWS = 64;

/** `value` is a length or a size, and `count` how many calls a recorder folded into this one. `row` is -1 for a burst. */
type Visit = (value: number, count: number, lane: Lane, row: number, startNs: number) => void;

/** By `NameId`. Without a name: the calls of MPI, or else the kernels, or else all. */
function wantedNames({ names }: Trace, name: string): boolean[] {
  if (name !== '') return names.map(({ text }) => text === name);
  const isOfKind = [isMpiKind, isGpuKind].find((test) => names.some(({ kind }) => test(kind)));
  return names.map(({ kind }) => isOfKind?.(kind) ?? true);
}

async function forEachItem(
  context: Context,
  scope: TableScope,
  { of, name }: HistogramOf,
  visit: Visit,
): Promise<void> {
  if (of === 'bursts') {
    for (const lane of scope.lanes) {
      const stretch = stretchOf(scope, lane);
      for (const { startsNs, endsNs } of burstsOf(context, lane, stretch)) {
        for (const [at, startNs] of startsNs.entries())
          if (startNs >= stretch.fromNs) visit(endsNs[at] - startNs, 1, lane, -1, startNs);
        if (scope.pacer.isDue()) await scope.pacer.pause();
      }
    }
    return;
  }
  const isWanted = wantedNames(context.trace, name);
  await scan(context.trace, scope, ({ lane, meta, block, stretch }) => {
    const { startNs, durationNs, repeats, ops } = block;
    for (let call = block.carried; of === 'calls' && call < block.count; call++) {
      if (!isWanted[lane.nameIds[block.name[call]]] || startNs[call] < stretch.fromNs || startNs[call] >= stretch.toNs)
        continue;
      visit(durationNs[call] / (1 + repeats[call]), 1 + repeats[call], lane, rowOf(meta, block, call), startNs[call]);
    }
    for (let op = 0; of === 'messages' && op < ops.count; op++) {
      const isSend = (ops.kind[op] === OpKind.send || ops.kind[op] === OpKind.pairedSend) && ops.peer[op] !== NULL_PEER;
      if (!isSend || !isOpIn(stretch, block, op)) continue;
      const call = ops.call[op];
      visit(
        ops.bytes[op],
        1,
        lane,
        call < 0 ? -1 : rowOf(meta, block, call),
        call < 0 ? ops.timeNs[op] : startNs[call],
      );
    }
  });
}

/** With many ranks, neighbours share a row. */
export async function histogramOf(context: Context, scope: TableScope, what: HistogramOf): Promise<Histogram> {
  const perRow = Math.ceil(scope.processes.length / MOST_ROWS);
  const rows: Histogram['rows'] = [];
  for (let first = 0; first < scope.processes.length; first += perRow) {
    const processes = scope.processes.slice(first, first + perRow);
    const [counts, sums]: number[][] = [[], []];
    await forEachItem(context, { ...scope, lanes: processes.flatMap(({ lanes }) => lanes) }, what, (value, count) => {
      const bin = binOf(value);
      counts[bin] = (counts[bin] ?? 0) + count;
      sums[bin] = (sums[bin] ?? 0) + value * count;
    });
    const cells = counts.flatMap((count, bin) => [{ bin, count, sum: sums[bin] }]);
    rows.push({ ranks: processes.map(({ rank }) => rank), cells });
  }
  return { rows };
}

/** The item at a place among those in some bins, going round to the first after the last. Null where there is none. */
export async function histogramItemOf(
  context: Context,
  scope: TableScope,
  request: HistogramOf & { bins: [first: number, last: number]; place: number },
): Promise<HistogramItem | null> {
  const { trace } = context;
  const { axis } = scope;
  let total = 0;
  let item: Omit<HistogramItem, 'total'> | null = null;
  await forEachItem(context, scope, request, (value, _count, lane, row, startNs) => {
    const bin = binOf(value);
    if (bin < request.bins[0] || bin > request.bins[1]) return;
    const place = total++;
    if (place !== 0 && place !== request.place) return;
    const fromNs = toAxisNs(axis.maps[lane.index], startNs);
    const range = { fromNs, toNs: fromNs + (request.of === 'messages' ? 0 : value) };
    const call = row < 0 ? null : locateId(trace, axis, { lane: lane.index, row });
    item = { place, value, rank: trace.processes[lane.process].rank, range, call };
  });
  return item && { ...(item as Omit<HistogramItem, 'total'>), total };
}
