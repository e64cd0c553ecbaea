import { median } from 'd3';
import { InputError } from '../../base/errors.ts';
import type { Pacer } from '../../base/pacer.ts';
import { formatCount } from '../../base/units.ts';
import { type Axis, toAxisNs } from '../../model/clock.ts';
import type { Trace } from '../../model/trace.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import type { EventEdge, LineUp, LineUpQueries, LineUpReply } from '../../protocol/line-up.ts';
import { pointAt } from '../../zoom/points.ts';
import { describeEvent } from './describe.ts';
import { type EventPattern, nthEvent, occurrenceOf } from './occurrences.ts';

const KEPT = 4;

type LinedUp = LineUpReply & { axis: Axis };

function keyOf({ event: { lane, row, series }, edge }: Pick<LineUp, 'event' | 'edge'>): string {
  return `${lane} ${row} ${series} ${edge}`;
}

function patternOf(trace: Trace, { id, type, name }: EventInfo): EventPattern {
  if (type === 'counter') throw new InputError('ranks line up on a call, a marker or a step, and not on a counter');
  const series = trace.lanes[id.lane].series[id.series ?? -1];
  const own = series && pointAt(trace, series, id.row)?.value;
  return { type, name, hasValue: (value) => Object.is(value, own) };
}

function patternsNamed(name: string): EventPattern[] {
  const step = Number(/^step (\d+)$/.exec(name)?.[1]);
  return [
    { type: 'step', name: '', hasValue: (value) => value === step },
    // A 0 only closes the value before it.
    { type: 'marker', name, hasValue: (value) => value !== 0 },
    { type: 'call', name, hasValue: () => true },
  ];
}

/** The axes on which a trace's ranks are lined up. Finding one reads every rank, so the last few are kept. */
export class LineUps {
  private readonly kept = new Map<string, LinedUp>();

  constructor(
    private readonly trace: Trace,
    private readonly aligned: () => Axis,
  ) {}

  /** Only after `answer` has been asked for the same event. */
  axisOf(clock: LineUp): Axis {
    const axis = this.kept.get(keyOf(clock))?.axis;
    if (!axis) throw new InputError('the ranks have not been lined up on this event');
    return axis;
  }

  async answer({ event: wanted, edge }: Parameters<LineUpQueries['lineUp']>[0], pacer: Pacer): Promise<LineUpReply> {
    const event = 'name' in wanted ? await this.named(wanted.name, wanted.nth, pacer) : wanted;
    const key = keyOf({ event, edge });
    const linedUp = this.kept.get(key) ?? (await this.lineUp(event, edge, pacer));
    this.kept.delete(key);
    this.kept.set(key, linedUp);
    for (const old of [...this.kept.keys()].slice(0, -KEPT)) this.kept.delete(old);
    const { axis: _, ...reply } = linedUp;
    return reply;
  }

  private async named(name: string, nth: number, pacer: Pacer): Promise<EventId> {
    for (const pattern of patternsNamed(name)) {
      const id = await nthEvent(this.trace, this.trace.lanes, pattern, nth, pacer);
      if (id) return id;
    }
    const howMany = nth > 1 ? `${formatCount(nth)} calls, markers or steps` : 'a call, marker or step';
    throw new InputError(`${this.trace.title}: no thread has ${howMany} named "${name}"`);
  }

  private async lineUp(id: EventId, edge: EventEdge, pacer: Pacer): Promise<LinedUp> {
    const { trace } = this;
    const aligned = this.aligned();
    const event = describeEvent(trace, aligned, id);
    if (!event) throw new InputError(`${trace.title}: it does not have the event to line up on`);
    if (edge === 'end' && event.neverReturned) throw new InputError(`${event.name} never returned, so it has no end`);
    const pattern = patternOf(trace, event);
    const nth = await occurrenceOf(trace, id, pattern, pacer);
    const thread = id.lane - trace.processes[trace.lanes[id.lane].process].lanes[0].index;
    const timesNs: (number | undefined)[] = [];
    for (const { lanes } of trace.processes) {
      const sameThreadFirst = lanes.toSorted((a, b) => Number(b === lanes[thread]) - Number(a === lanes[thread]));
      const found = await nthEvent(trace, sameThreadFirst, pattern, nth, pacer);
      const own = found && describeEvent(trace, aligned, found);
      timesNs.push(edge === 'start' ? own?.startNs : own?.neverReturned ? undefined : own?.endNs);
      if (pacer.isDue()) await pacer.pause();
    }
    const usualNs = median(timesNs) ?? 0;
    const whole = { fromNs: 0, toNs: 0 };
    const maps = trace.lanes.map((lane) => {
      const { scale, shiftNs } = aligned.maps[lane.index];
      const map = { scale, shiftNs: shiftNs - (timesNs[lane.process] ?? usualNs) };
      whole.fromNs = Math.min(whole.fromNs, Math.floor(toAxisNs(map, lane.fromNs)));
      whole.toNs = Math.max(whole.toNs, Math.ceil(toAxisNs(map, lane.toNs)));
      return map;
    });
    const value = event.type === 'marker' && event.fields.find(({ key }) => key === 'value')?.value;
    const name = `${event.name}${value ? ` = ${value}` : ''}${nth > 1 ? ` no. ${formatCount(nth)}` : ''}`;
    return {
      axis: { maps, startNs: aligned.startNs + usualNs, durationNs: whole.toNs },
      clock: { event: id, edge, ...whole },
      description: event.type === 'call' || edge === 'end' ? `the ${edge} of ${name}` : name,
      lacking: trace.processes.flatMap(({ rank }, process) => (timesNs[process] === undefined ? [rank] : [])),
    };
  }
}
