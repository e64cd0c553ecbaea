import { entryOf } from '../base/maps.ts';
import { type CallKind, shadeOf } from './call-kind.ts';
import type { LaneRecord, ProcessRecord } from './records.ts';
import type { Strings } from './strings.ts';
import type { Lane, Name, Process, Trace } from './trace.ts';

export type TraceHeader = Omit<Trace, 'originNs' | 'processes' | 'lanes' | 'names'>;

function compareTexts(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function nameStringsOf(lane: LaneRecord): number[] {
  return [...lane.totals, ...lane.series.filter(({ kind }) => kind !== 'step')].map(({ name }) => name);
}

/** Numbers the names in text order, so that ids do not depend on which file was read first. */
function numberNames(lanes: LaneRecord[]): { names: Name[]; idsByTable: Map<Strings, Int32Array> } {
  const kindByText = new Map<string, CallKind>();
  for (const lane of lanes) {
    for (const id of nameStringsOf(lane)) {
      const text = lane.strings.texts[id];
      kindByText.set(text, Math.max(kindByText.get(text) ?? 0, lane.strings.kinds[id]) as CallKind);
    }
  }
  const names = [...kindByText]
    .sort(([a], [b]) => compareTexts(a, b))
    .map(([text, kind]) => ({ text, kind, shade: shadeOf(text, kind) }));
  const idByText = new Map(names.map(({ text }, id) => [text, id]));
  const idsByTable = new Map<Strings, Int32Array>();
  for (const lane of lanes) {
    const ids = entryOf(idsByTable, lane.strings, () => new Int32Array(lane.strings.texts.length).fill(-1));
    for (const id of nameStringsOf(lane)) ids[id] = idByText.get(lane.strings.texts[id]) as number;
  }
  return { names, idsByTable };
}

function earliestTime(records: ProcessRecord[]): bigint {
  let earliest: bigint | null = null;
  for (const { clockBaseNs = 0n, lanes } of records) {
    for (const lane of lanes) {
      if (!Number.isFinite(lane.fromNs)) continue;
      const firstNs = clockBaseNs + lane.originNs + BigInt(Math.floor(lane.fromNs));
      if (earliest === null || firstNs < earliest) earliest = firstNs;
    }
  }
  return earliest ?? 0n;
}

/** Puts processes and lanes in order, on one time origin and one table of names. Those without a rank are left out. */
export function assembleTrace(header: TraceHeader, records: ProcessRecord[]): Trace {
  const ranked = records
    .filter((record): record is ProcessRecord & { rank: number } => record.rank !== undefined)
    .sort((a, b) => a.rank - b.rank || compareTexts(a.key, b.key));
  const { names, idsByTable } = numberNames(ranked.flatMap((record) => record.lanes));
  const originNs = header.excerpt?.originNs ?? earliestTime(ranked);
  const lanes: Lane[] = [];
  const processes = ranked.map((record, index): Process => {
    const own = record.lanes
      .toSorted(
        (a, b) =>
          Number(a.callCount === 0) - Number(b.callCount === 0) || a.order - b.order || compareTexts(a.key, b.key),
      )
      .map(
        (lane, place): Lane => ({
          index: lanes.length + place,
          process: index,
          nameIds: idsByTable.get(lane.strings) as Int32Array,
          shiftNs: Number((record.clockBaseNs ?? 0n) + lane.originNs - originNs),
          // Last, because V8 gives an object that starts with a spread a hidden class of its own, which slows all loops.
          ...lane,
        }),
      );
    for (const lane of own) lanes.push(lane);
    return { index, ...record, lanes: own };
  });
  return { ...header, originNs, processes, lanes, names };
}
