import { lowerBound } from '../../base/search.ts';
import { toAxisNs } from '../../model/clock.ts';
import type { Series } from '../../model/records.ts';
import { type Stretch, stretchOf } from '../../model/scan.ts';
import { type NameId, pointsAt, type Trace } from '../../model/trace.ts';
import type { MarkerTable, MarkerTypeRow } from '../../protocol/tables.ts';
import { holdersOf, unevenTypes } from '../markers.ts';
import type { TableScope } from './scope.ts';

/** The table has no more cells than this, however many types and ranks there are. */
const MAX_CELLS = 1 << 22;

/** Only a block that the stretch cuts is read. */
function pointsWithin(trace: Trace, series: Series, { fromNs, toNs }: Stretch): Stretch & { count: number } {
  const found = { count: 0, fromNs: Infinity, toNs: -Infinity };
  const add = (count: number, firstNs: number, lastNs: number): void => {
    found.count += count;
    found.fromNs = Math.min(found.fromNs, firstNs);
    found.toNs = Math.max(found.toNs, lastNs);
  };
  for (const meta of series.blocks) {
    if (meta.toNs < fromNs || meta.fromNs >= toNs) continue;
    if (meta.fromNs >= fromNs && meta.toNs < toNs) {
      add(meta.rowCount, meta.fromNs, meta.toNs);
      continue;
    }
    const { timeNs } = pointsAt(trace, meta);
    const [first, end] = [lowerBound(timeNs, fromNs), lowerBound(timeNs, toNs)];
    if (end > first) add(end - first, timeNs[first], timeNs[end - 1]);
  }
  return found;
}

/** Uneven types first. */
export function markerTotals(trace: Trace, scope: TableScope): MarkerTable {
  const { processes, axis } = scope;
  const holders = holdersOf(trace);
  const uneven = unevenTypes(trace, holders);
  const names = [...holders.keys()].sort((a, b) => Number(uneven.has(b)) - Number(uneven.has(a)) || a - b);
  const perProcess = (value: number): Float64Array => new Float64Array(processes.length).fill(value);
  const types = new Map<NameId, MarkerTypeRow>();
  for (const name of names.slice(0, Math.ceil(MAX_CELLS / processes.length))) {
    const times = { firstNs: perProcess(NaN), lastNs: perProcess(NaN) };
    types.set(name, { name, text: trace.names[name].text, count: perProcess(0), ...times, isUneven: uneven.has(name) });
  }
  for (const [process, { lanes }] of processes.entries()) {
    for (const lane of lanes) {
      for (const series of lane.series) {
        const type = series.kind === 'marker' ? types.get(lane.nameIds[series.name]) : undefined;
        const found = type && pointsWithin(trace, series, stretchOf(scope, lane));
        if (!type || !found?.count) continue;
        const [firstNs, lastNs] = [found.fromNs, found.toNs].map((ns) => toAxisNs(axis.maps[lane.index], ns));
        type.count[process] += found.count + (scope.toNs - scope.fromNs === Infinity ? (series.droppedCount ?? 0) : 0);
        if (!(type.firstNs[process] <= firstNs)) type.firstNs[process] = firstNs;
        if (!(type.lastNs[process] >= lastNs)) type.lastNs[process] = lastNs;
      }
    }
  }
  return { ranks: processes.map(({ rank }) => rank), types: [...types.values()], typeCount: names.length };
}
