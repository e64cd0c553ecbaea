import type { CounterMode, ProcessRecord } from '../../model/records.ts';

/** An `OTF2_MetricMode` has the kind of value in its low half, and the time that it belongs to in its high half. */
const ACCUMULATED = 0;
const Timing = { last: 2, next: 3 } as const;

export function counterModeOf(metricMode: number): CounterMode | undefined {
  const timing = metricMode >> 4;
  if ((metricMode & 15) !== ACCUMULATED) return timing === Timing.last ? 'level-before' : undefined;
  return timing === Timing.last ? 'count-before' : timing === Timing.next ? 'count-after' : 'total';
}

export function withCounterModes(
  processes: ProcessRecord[],
  metrics: Map<number, { name: string; mode?: CounterMode }[]>,
): ProcessRecord[] {
  const modes = new Map([...metrics.values()].flat().map(({ name, mode }) => [name, mode]));
  for (const { series, strings } of processes.flatMap(({ lanes }) => lanes)) {
    for (const counter of series) if (counter.kind === 'counter') counter.mode = modes.get(strings.texts[counter.name]);
  }
  return processes;
}
