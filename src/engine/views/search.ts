import { type EventBlock, eventBlocksOf, startsOf } from '../../analysis/tables/rows/events.ts';
import { type BlockHits, type EventHits, forEachHit } from '../../analysis/tables/rows/hits.ts';
import type { TableScope } from '../../analysis/tables/scope.ts';
import { toAxisNs } from '../../model/clock.ts';
import { blockOf } from '../../model/scan.ts';
import type { Lane, Trace } from '../../model/trace.ts';
import type { EventId, EventInfo, SearchRequest, SearchResult } from '../../protocol/events.ts';
import { type QueryContext, scopeOf } from '../query-context.ts';
import { describeEvent } from './describe.ts';
import { hitsOf } from './hits.ts';
import { tallyText } from './text-tally.ts';

/** Events are ordered by time, then lane, then series (-1 for calls), then row. */
type Place = [timeNs: number, lane: number, series: number, row: number];

function compare(a: Place, b: Place): number {
  const differing = a.findIndex((part, i) => part !== b[i]);
  return differing < 0 ? 0 : Math.sign(a[differing] - b[differing]);
}

function placeOf({ startNs, id }: EventInfo): Place {
  return [startNs, id.lane, id.series ?? -1, id.row];
}

/** Steps through the hits of all lanes in time order. */
class HitOrder {
  constructor(
    private readonly trace: Trace,
    private readonly scope: TableScope,
    private readonly hits: EventHits,
  ) {}

  /** The first hit beyond a place: after it for a `sign` of 1, and before it for -1. */
  async beyond(from: Place, sign: number): Promise<EventId | null> {
    const { lanes, pacer } = this.scope;
    let best = null as Place | null;
    for (const lane of lanes) {
      for (const block of sign > 0 ? eventBlocksOf(lane) : eventBlocksOf(lane).toReversed()) {
        const [nearNs, farNs] = sign > 0 ? this.spanOf(lane, block) : this.spanOf(lane, block).reverse();
        if (sign * (farNs - from[0]) < 0 || (best && sign * (nearNs - best[0]) > 0)) continue;
        this.visit(lane, this.hits.at(lane, block), (place) => {
          if (compare(place, from) === sign && (!best || compare(best, place) === sign)) best = place;
        });
        if (pacer.isDue()) await pacer.pause();
      }
    }
    if (!best) return null;
    const [, lane, series, row] = best;
    return series < 0 ? { lane, row } : { lane, row, series };
  }

  async countBefore(limit: Place): Promise<number> {
    let count = 0;
    for (const lane of this.scope.lanes) {
      for await (const hits of this.hits.of(
        lane,
        this.scope.pacer,
        (block) => this.spanOf(lane, block)[0] <= limit[0],
      )) {
        if (this.spanOf(lane, hits.block)[1] < limit[0]) count += hits.count;
        else this.visit(lane, hits, (place, calls) => (count += compare(place, limit) < 0 ? calls : 0));
      }
    }
    return count;
  }

  private spanOf(lane: Lane, { meta }: EventBlock): number[] {
    return [meta.fromNs, meta.toNs].map((ns) => toAxisNs(this.scope.axis.maps[lane.index], ns));
  }

  private visit(lane: Lane, hits: BlockHits | null, take: (place: Place, count: number) => void): void {
    if (!hits) return;
    const { series, index, meta } = hits.block;
    const startNs = startsOf(this.trace, lane, hits.block);
    const calls = series < 0 ? blockOf(this.trace, lane, index) : null;
    forEachHit(hits, (row) => {
      const timeNs = toAxisNs(this.scope.axis.maps[lane.index], startNs[row]);
      take([timeNs, lane.index, series, meta.firstRow + row], 1 + (calls?.repeats[calls.carried + row] ?? 0));
    });
  }
}

export async function search(request: SearchRequest, query: QueryContext): Promise<SearchResult> {
  const { clock, ranks, text, isFilter, direction } = request;
  if (text.trim() === '') return { total: 0, names: [], event: null, position: 0 };
  const { trace } = query.open;
  const scope = scopeOf({ clock, ranks, range: null }, query);
  const { lanes, ...found } = isFilter
    ? { lanes: scope.lanes, names: [], total: NaN }
    : await tallyText(trace, scope, text);
  const order = new HitOrder(trace, { ...scope, lanes }, await hitsOf(query.open, clock, request));
  if (isFilter) found.total = await order.countBefore([Infinity, 0, 0, 0]);
  if (found.total === 0 || !direction) return { ...found, event: null, position: 0 };
  const sign = direction === 'next' ? 1 : -1;
  const edge = -sign * Infinity;
  const after = request.after && describeEvent(trace, scope.axis, request.after);
  const from: Place = after ? placeOf(after) : [request.fromNs - sign / 2, edge, 0, 0];
  const id = (await order.beyond(from, sign)) ?? (await order.beyond([edge, 0, 0, 0], sign));
  const event = id && describeEvent(trace, scope.axis, id);
  return { ...found, event, position: event ? 1 + (await order.countBefore(placeOf(event))) : 0 };
}
