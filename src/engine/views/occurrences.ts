// What makes an event on one rank the same as one on another: its name, a marker's or a step's value, and how many
// such events came before it on its thread.
import type { Pacer } from '../../base/pacer.ts';
import { blocksOf } from '../../model/scan.ts';
import { type Lane, pointsAt, type Trace } from '../../model/trace.ts';
import type { EventId } from '../../protocol/events.ts';

export interface EventPattern {
  type: 'call' | 'marker' | 'step';
  /** Empty for a step. */
  name: string;
  hasValue(value: number): boolean;
}

/** Gets each event's row and series, and how many have been seen up to and with it. Gives true to stop there. */
type Visit = (row: number, series: number | undefined, seen: number) => boolean;

async function visitCalls(trace: Trace, lane: Lane, text: string, pacer: Pacer, visit: Visit): Promise<void> {
  const wanted = lane.totals.find(({ name }) => lane.strings.texts[name] === text)?.name;
  if (wanted === undefined) return;
  let seen = 0;
  for (const { meta, block } of blocksOf(trace, lane)) {
    for (let i = block.carried; i < block.count; i++) {
      if (block.name[i] !== wanted) continue;
      seen += 1 + block.repeats[i];
      if (visit(meta.firstRow + i - block.carried, undefined, seen)) return;
    }
    if (pacer.isDue()) await pacer.pause();
  }
}

async function visitPoints(trace: Trace, lane: Lane, pattern: EventPattern, pacer: Pacer, visit: Visit): Promise<void> {
  const series = lane.series.findIndex(
    ({ kind, name }) => kind === pattern.type && (kind === 'step' || lane.strings.texts[name] === pattern.name),
  );
  let seen = 0;
  for (const meta of lane.series[series]?.blocks ?? []) {
    const { value, count } = pointsAt(trace, meta);
    for (let i = 0; i < count; i++) if (pattern.hasValue(value[i]) && visit(meta.firstRow + i, series, ++seen)) return;
    if (pacer.isDue()) await pacer.pause();
  }
}

function visitEvents(trace: Trace, lane: Lane, pattern: EventPattern, pacer: Pacer, visit: Visit): Promise<void> {
  return pattern.type === 'call'
    ? visitCalls(trace, lane, pattern.name, pacer, visit)
    : visitPoints(trace, lane, pattern, pacer, visit);
}

/** Which of the events that fit the pattern this one is on its thread, from 1. */
export async function occurrenceOf(trace: Trace, id: EventId, pattern: EventPattern, pacer: Pacer): Promise<number> {
  let before = 0;
  await visitEvents(trace, trace.lanes[id.lane], pattern, pacer, (row, _series, seen) => {
    if (row < id.row) before = seen;
    return row >= id.row;
  });
  return before + 1;
}

/** The `nth` event that fits the pattern, on the first of the lanes that has so many. */
export async function nthEvent(
  trace: Trace,
  lanes: readonly Lane[],
  pattern: EventPattern,
  nth: number,
  pacer: Pacer,
): Promise<EventId | null> {
  let found: EventId | null = null;
  for (const lane of lanes) {
    await visitEvents(trace, lane, pattern, pacer, (row, series, seen) => {
      if (seen >= nth) found = { lane: lane.index, row, ...(series !== undefined && { series }) };
      return seen >= nth;
    });
    if (found) break;
  }
  return found;
}
