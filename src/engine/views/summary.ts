import type { Conclusions } from '../../analysis/analysis.ts';
import { addTo } from '../../base/maps.ts';
import { OpKind } from '../../model/ops.ts';
import type { Alignment, Trace } from '../../model/trace.ts';
import type { SparseSummary } from '../../protocol/summary.ts';
import { eventCountOf, nameInfosOf, worstFirst } from './info.ts';

const MESSAGE_OPS = [OpKind.send, OpKind.received, OpKind.receivePosted, OpKind.pairedSend, OpKind.pairedReceive];

function messagesOf({ lanes, processes }: Trace, matched: number): SparseSummary['messages'] {
  const dropped = processes.flatMap(({ gap }) => gap?.ops.filter(({ kind }) => kind === OpKind.send) ?? []);
  if (dropped.length === 0 && !lanes.some(({ opCounts }) => MESSAGE_OPS.some((kind) => opCounts[kind] > 0)))
    return null;
  const sends = [...dropped, ...lanes.map((lane) => ({ count: lane.sentMessages, bytes: lane.sentBytes }))];
  return {
    sent: sends.reduce((sum, { count }) => sum + count, 0),
    matched,
    bytes: sends.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}

export function summaryOf(
  trace: Trace,
  durationNs: number,
  alignment: Alignment,
  conclusions: Conclusions,
): SparseSummary {
  const calls: SparseSummary['calls'][string][] = [];
  const markers: SparseSummary['markers'][string][] = [];
  for (const { totals, series, nameIds, process } of trace.lanes) {
    for (const { name, count, timeNs, isRestated } of totals) {
      if (isRestated) continue;
      calls[nameIds[name]] ??= { count: new Map(), timeNs: new Map() };
      addTo(calls[nameIds[name]].count, process, count);
      addTo(calls[nameIds[name]].timeNs, process, timeNs);
    }
    for (const { name, count, droppedCount = 0 } of series.filter(({ kind }) => kind === 'marker')) {
      markers[nameIds[name]] ??= { count: new Map() };
      addTo(markers[nameIds[name]].count, process, count + droppedCount);
    }
  }
  // Unlike assignment, this makes `__proto__` a key like any other.
  const byName = <Row>(rows: Row[]): Record<string, Row> =>
    Object.fromEntries(rows.flatMap((row, name) => [[trace.names[name].text, row]]));
  return {
    format: trace.format,
    ranks: trace.processes.map(({ rank }) => rank),
    worldSize: trace.worldSize,
    events: eventCountOf(nameInfosOf(trace)),
    durationNs,
    calls: byName(calls),
    markers: byName(markers),
    messages: messagesOf(trace, conclusions.matchedMessages),
    clocks: {
      method: alignment.method,
      offsetNs: alignment.corrections.map(({ offsetNs }) => Math.round(offsetNs) || 0),
      uncertaintyNs: alignment.uncertaintyNs,
    },
    efficiency: conclusions.efficiency,
    headline: conclusions.headline,
    findings: worstFirst([...trace.findings, ...conclusions.findings]),
  };
}
