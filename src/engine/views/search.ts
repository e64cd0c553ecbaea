import type { Pacer } from '../../base/pacer.ts';
import { parseRanks } from '../../base/units.ts';
import type { Block } from '../../model/block.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { isFileOp, OpKind } from '../../model/ops.ts';
import { blocksOf, ENDLESS } from '../../model/scan.ts';
import type { Strings } from '../../model/strings.ts';
import { blockAt, type Lane, type Trace } from '../../model/trace.ts';
import type { EventId, EventInfo, SearchRequest, SearchResult } from '../../protocol/events.ts';
import { pointAt, rowFrom } from '../../zoom/points.ts';
import { describeEvent } from './describe.ts';

/** Events are ordered by time, then lane, then series (-1 for calls), then row. */
type Place = [timeNs: number, lane: number, series: number, row: number];

function compare(a: Place, b: Place): number {
  const differing = a.findIndex((part, i) => part !== b[i]);
  return differing < 0 ? 0 : Math.sign(a[differing] - b[differing]);
}

function placeOf({ startNs, id }: EventInfo): Place {
  return [startNs, id.lane, id.series ?? -1, id.row];
}

function fold(text: string): string {
  return text.normalize('NFC').toLowerCase();
}

class Search {
  private readonly matchesByTable = new Map<Strings, Uint8Array>();
  private readonly wanted: string;
  private readonly sign: number;
  private readonly lanes: Lane[];
  private best: Place | null = null;

  constructor(
    private readonly trace: Trace,
    private readonly axis: Axis,
    request: SearchRequest,
    private readonly pacer: Pacer,
  ) {
    const isWanted = parseRanks(request.ranks);
    this.wanted = fold(request.text.trim());
    this.sign = request.direction === 'next' ? 1 : -1;
    this.lanes = trace.lanes.filter((lane) => isWanted(trace.processes[lane.process].rank));
  }

  async tally(): Promise<Pick<SearchResult, 'total' | 'names'>> {
    const names = new Set<number>();
    let total = 0;
    for (const lane of this.lanes) {
      const matches = this.matchesOf(lane);
      for (const { name, count } of [...lane.totals, ...lane.series.filter(({ kind }) => kind === 'marker')]) {
        if (!matches[name]) continue;
        names.add(lane.nameIds[name]);
        total += count;
      }
      for (const { block } of this.mayMatchPaths(lane) ? blocksOf(this.trace, lane) : []) {
        for (const call of this.callsWithPath(lane, block)) {
          if (matches[block.name[call]]) continue;
          names.add(lane.nameIds[block.name[call]]);
          total += 1 + block.repeats[call];
        }
        if (this.pacer.isDue()) await this.pacer.pause();
      }
    }
    return { total, names: [...names] };
  }

  /** How many matches come before a place. */
  async countBefore(place: Place): Promise<number> {
    let count = 0;
    for (const lane of this.lanes) {
      const map = this.axis.maps[lane.index];
      const matches = this.matchesOf(lane);
      const isBefore = (laneNs: number, series: number, row: number): boolean => {
        const timeNs = toAxisNs(map, laneNs);
        return timeNs === place[0] ? compare([timeNs, lane.index, series, row], place) < 0 : timeNs < place[0];
      };
      lane.series.forEach((series, index) => {
        if (series.kind !== 'marker' || !matches[series.name]) return;
        let row = rowFrom(this.trace, series, toLaneNs(map, place[0]) - 1);
        while (isBefore(pointAt(this.trace, series, row)?.timeNs ?? Infinity, index, row)) row++;
        count += row;
      });
      const hasPaths = this.mayMatchPaths(lane);
      if (!hasPaths && !lane.totals.some(({ name }) => matches[name])) continue;
      for (const { meta, block } of blocksOf(this.trace, lane, { ...ENDLESS, toNs: toLaneNs(map, place[0]) + 1 })) {
        const withPath = hasPaths ? this.callsWithPath(lane, block) : null;
        for (let i = block.carried; i < block.count; i++) {
          const isMatch = matches[block.name[i]] || withPath?.has(i);
          if (isMatch && isBefore(block.startNs[i], -1, meta.firstRow + i - block.carried))
            count += 1 + block.repeats[i];
        }
        if (this.pacer.isDue()) await this.pacer.pause();
      }
    }
    return count;
  }

  /** The first match beyond `from`, in the direction of the search. */
  async beyond(from: Place): Promise<EventId | null> {
    for (const lane of this.lanes) {
      this.offerMarkers(lane, from);
      const matches = this.matchesOf(lane);
      if (lane.totals.some(({ name }) => matches[name]) || this.mayMatchPaths(lane)) await this.offerCalls(lane, from);
    }
    if (!this.best) return null;
    const [, lane, series, row] = this.best;
    return series < 0 ? { lane, row } : { lane, row, series };
  }

  /** Says whether the place lies beyond `from`, so that nothing after it on its lane can be better. */
  private offer(place: Place, from: Place): boolean {
    if (compare(place, from) !== this.sign) return false;
    if (!this.best || compare(this.best, place) === this.sign) this.best = place;
    return true;
  }

  private offerMarkers(lane: Lane, from: Place): void {
    const map = this.axis.maps[lane.index];
    lane.series.forEach((series, index) => {
      if (series.kind !== 'marker' || !this.matchesOf(lane)[series.name]) return;
      const first = rowFrom(this.trace, series, toLaneNs(map, from[0]) - this.sign) - Number(this.sign < 0);
      for (let row = first; ; row += this.sign) {
        const point = pointAt(this.trace, series, row);
        if (!point || this.offer([toAxisNs(map, point.timeNs), lane.index, index, row], from)) return;
      }
    });
  }

  private async offerCalls(lane: Lane, from: Place): Promise<void> {
    const { sign } = this;
    const map = this.axis.maps[lane.index];
    const matches = this.matchesOf(lane);
    const hasPaths = this.mayMatchPaths(lane);
    for (const meta of sign > 0 ? lane.blocks : lane.blocks.toReversed()) {
      const [nearNs, farNs] = (sign > 0 ? [meta.fromNs, meta.toNs] : [meta.toNs, meta.fromNs]).map((ns) =>
        toAxisNs(map, ns),
      );
      if (sign * (farNs - from[0]) < 0) continue;
      if (this.best && sign * (nearNs - this.best[0]) > 0) return;
      const block = blockAt(this.trace, meta);
      const { name, startNs, carried, count } = block;
      const withPath = hasPaths ? this.callsWithPath(lane, block) : null;
      for (let i = sign > 0 ? carried : count - 1; i >= carried && i < count; i += sign) {
        if (!matches[name[i]] && !withPath?.has(i)) continue;
        const timeNs = toAxisNs(map, startNs[i]);
        if (sign * (timeNs - from[0]) >= 0 && this.offer([timeNs, lane.index, -1, meta.firstRow + i - carried], from))
          return;
      }
      if (this.pacer.isDue()) await this.pacer.pause();
    }
  }

  private matchesOf({ strings }: Lane): Uint8Array {
    const matches =
      this.matchesByTable.get(strings) ??
      Uint8Array.from(strings.texts, (text) => Number(fold(text).includes(this.wanted)));
    this.matchesByTable.set(strings, matches);
    return matches;
  }

  private mayMatchPaths(lane: Lane): boolean {
    const hasFiles = [OpKind.fileRead, OpKind.fileWrite, OpKind.fileOther].some((kind) => lane.opCounts[kind] > 0);
    return hasFiles && this.matchesOf(lane).some((isMatch, id) => isMatch && lane.nameIds[id] < 0);
  }

  private callsWithPath(lane: Lane, { ops, carried }: Block): Set<number> {
    const matches = this.matchesOf(lane);
    const calls = new Set<number>();
    for (let i = 0; i < ops.count; i++) {
      if (isFileOp(ops.kind[i]) && matches[ops.comm[i]] && ops.call[i] >= carried) calls.add(ops.call[i]);
    }
    return calls;
  }
}

export async function search(trace: Trace, axis: Axis, request: SearchRequest, pacer: Pacer): Promise<SearchResult> {
  if (request.text.trim() === '') return { total: 0, names: [], event: null, position: 0 };
  const finder = new Search(trace, axis, request, pacer);
  const tally = await finder.tally();
  if (tally.total === 0 || !request.direction) return { ...tally, event: null, position: 0 };
  const edge = request.direction === 'next' ? -Infinity : Infinity;
  const after = request.after && describeEvent(trace, axis, request.after);
  const from: Place = after ? placeOf(after) : [request.fromNs + Math.sign(edge) / 2, edge, 0, 0];
  const id = (await finder.beyond(from)) ?? (await finder.beyond([edge, 0, 0, 0]));
  const event = id && describeEvent(trace, axis, id);
  return { ...tally, event, position: event ? 1 + (await finder.countBefore(placeOf(event))) : 0 };
}
