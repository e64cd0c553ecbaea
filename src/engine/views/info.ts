import { labelOf } from '../../formats/registry.ts';
import type { Finding, Severity } from '../../model/findings.ts';
import { isGpuStream } from '../../model/gpu-streams.ts';
import { ipcCountersOf } from '../../model/ipc-counters.ts';
import { hasSamples, hasStacks } from '../../model/stacks/lookup.ts';
import type { Trace } from '../../model/trace.ts';
import type { NameInfo, TraceInfo } from '../../protocol/info.ts';
import { chartDepthOf } from './sample-layer.ts';

const SEVERITIES: Severity[] = ['error', 'warning', 'info'];

export function worstFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function nameInfosOf(trace: Trace): NameInfo[] {
  const names = trace.names.map((name) => ({ ...name, calls: 0, markers: 0, timeNs: 0 }));
  for (const { totals, series, nameIds } of trace.lanes) {
    for (const { name, count, timeNs } of totals) {
      names[nameIds[name]].calls += count;
      names[nameIds[name]].timeNs += timeNs;
    }
    for (const { kind, name, count, droppedCount = 0 } of series) {
      if (kind === 'marker') names[nameIds[name]].markers += count + droppedCount;
    }
  }
  return names;
}

export function eventCountOf(names: NameInfo[]): number {
  return names.reduce((sum, { calls, markers }) => sum + calls + markers, 0);
}

function missingRunsOf({ findings }: Trace): [number, number][] {
  const runs: [number, number][] = [];
  for (const rank of findings.find(({ kind }) => kind === 'missing-ranks')?.ranks ?? []) {
    const last = runs.at(-1);
    if (last?.[1] === rank - 1) last[1] = rank;
    else runs.push([rank, rank]);
  }
  return runs;
}

/** The part of the info that no analysis changes. */
export function layoutOf(trace: Trace): Omit<TraceInfo, 'durationNs' | 'findings' | 'fingerprint' | 'storedBytes'> {
  const names = nameInfosOf(trace);
  let laneCount = 0;
  return {
    title: trace.title,
    firstReading: trace.firstReading,
    format: trace.format,
    formatLabel: labelOf(trace.format),
    facts: trace.facts,
    isPart: trace.excerpt !== undefined,
    worldSize: trace.worldSize,
    events: eventCountOf(names),
    hasStacks: hasStacks(trace),
    hasSamples: hasSamples(trace),
    hasOpenCalls: trace.lanes.some(({ openCalls }) => openCalls.length > 0),
    processes: trace.processes.map(({ rank, host, label, lanes }) => {
      laneCount += lanes.length;
      return { rank, host, label, firstLane: laneCount - lanes.length, laneCount: lanes.length };
    }),
    missingRanks: missingRunsOf(trace),
    lanes: trace.lanes.map(({ process, label, depthCount, series, nameIds }, index) => ({
      process,
      label,
      depthCount,
      sampleDepth: chartDepthOf(trace, trace.lanes[index]),
      ...(isGpuStream(trace.lanes[index]) && { isGpuStream: true }),
      ...(ipcCountersOf(trace.lanes[index]) && { hasIpc: true }),
      series: series.map(({ kind, name, count }) => ({ kind, name: kind === 'step' ? -1 : nameIds[name], count })),
    })),
    names,
  };
}
