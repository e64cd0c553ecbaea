import { median } from 'd3';
import { type Steps, stepAt } from '../../analysis/steps/steps.ts';
import { InputError } from '../../base/errors.ts';
import type { Pacer } from '../../base/pacer.ts';
import { formatCount } from '../../base/units.ts';
import { rowOf } from '../../model/block.ts';
import { type Axis, toAxisNs, toLaneNs } from '../../model/clock.ts';
import { blocksOf } from '../../model/scan.ts';
import type { Trace } from '../../model/trace.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import type { EventEdge, LineUp, LineUpQueries, LineUpReply } from '../../protocol/line-up.ts';
import { pointAt } from '../../zoom/points.ts';
import { describeEvent } from './describe.ts';
import { type EventPattern, nthEvent, occurrenceOf } from './occurrences.ts';

const KEPT = 4;

type LinedUp = LineUpReply & { axis: Axis };

type Anchor = Pick<LineUp, 'event' | 'edge'>;

/** By process, the time on the aligned axis that goes to zero; undefined on one that lacks it. */
interface Zeros {
  timesNs: (number | undefined)[];
  description: string;
}

function keyOf({ event: { lane, row, series }, edge }: Anchor): string {
  return `${lane} ${row} ${series} ${edge}`;
}

function patternOf(trace: Trace, { id, type, name }: EventInfo): EventPattern {
  if (type === 'counter') throw new InputError('ranks line up on a call, a marker or a step, and not on a counter');
  const series = trace.lanes[id.lane].series[id.series ?? -1];
  const own = series && pointAt(trace, series, id.row)?.value;
  return { type, name, hasValue: (value) => Object.is(value, own) };
}

function patternsNamed(name: string, step: number): EventPattern[] {
  return [
    { type: 'step', name: '', hasValue: (value) => value === step },
    // A 0 only closes the value before it.
    { type: 'marker', name, hasValue: (value) => value !== 0 },
    { type: 'call', name, hasValue: () => true },
  ];
}

function firstCallOfStep(trace: Trace, steps: Steps, step: number): EventId | undefined {
  for (const lane of trace.lanes) {
    const starts = steps.of(trace.processes[lane.process]);
    const fromNs = starts.timesNs[starts.numbers.indexOf(step)] - lane.shiftNs;
    if (Number.isNaN(fromNs)) continue;
    for (const { block, meta } of blocksOf(trace, lane, { fromNs, toNs: Infinity })) {
      const call = block.startNs.findIndex((startNs, at) => at >= block.carried && startNs >= fromNs);
      if (call < 0) continue;
      if (stepAt(starts, lane, block.startNs[call]) === step)
        return { lane: lane.index, row: rowOf(meta, block, call) };
      break;
    }
  }
  return undefined;
}

/** The axes on which a trace's ranks are lined up. Finding one reads every rank, so the last few are kept. */
export class LineUps {
  private readonly kept = new Map<string, LinedUp>();

  constructor(
    private readonly trace: Trace,
    private readonly aligned: () => Axis,
    private readonly steps: () => Promise<Steps>,
  ) {}

  /** Only after `answer` has been asked for the same event. */
  axisOf(clock: LineUp): Axis {
    const axis = this.kept.get(keyOf(clock))?.axis;
    if (!axis) throw new InputError('the ranks have not been lined up on this event');
    return axis;
  }

  async answer({ event, edge }: Parameters<LineUpQueries['lineUp']>[0], pacer: Pacer): Promise<LineUpReply> {
    const anchor = 'name' in event ? await this.named(event.name, event.nth, edge, pacer) : { event, edge };
    const key = keyOf(anchor);
    const linedUp = this.kept.get(key) ?? (await this.lineUp(anchor, pacer));
    this.kept.delete(key);
    this.kept.set(key, linedUp);
    for (const old of [...this.kept.keys()].slice(0, -KEPT)) this.kept.delete(old);
    const { axis: _, ...reply } = linedUp;
    return reply;
  }

  private async named(name: string, nth: number, edge: EventEdge, pacer: Pacer): Promise<Anchor> {
    const step = Number(/^step (\d+)$/.exec(name)?.[1]);
    for (const pattern of patternsNamed(name, step)) {
      const event = await nthEvent(this.trace, this.trace.lanes, pattern, nth, pacer);
      if (event) return { event, edge };
    }
    const event = step >= 0 && firstCallOfStep(this.trace, await this.steps(), edge === 'end' ? step + 1 : step);
    if (event && nth === 1) return { event, edge: 'step' };
    const howMany = nth > 1 ? `${formatCount(nth)} calls, markers or steps` : 'a call, marker or step';
    throw new InputError(`${this.trace.title}: no thread has ${howMany} named "${name}"`);
  }

  private async zerosAtStep({ id, name, startNs }: EventInfo): Promise<Zeros> {
    const [{ trace }, { maps }, steps] = [this, this.aligned(), await this.steps()];
    const lane = trace.lanes[id.lane];
    const step = stepAt(steps.of(trace.processes[lane.process]), lane, toLaneNs(maps[id.lane], startNs));
    if (Number.isNaN(step)) throw new InputError(`this ${name} is in no time step`);
    const timesNs = trace.processes.map((process) => {
      const [{ timesNs, numbers }, [first]] = [steps.of(process), process.lanes];
      const at = numbers.indexOf(step);
      return at < 0 || !first ? undefined : toAxisNs(maps[first.index], timesNs[at] - first.shiftNs);
    });
    return { timesNs, description: `step ${step}` };
  }

  private async zerosAtEvent(event: EventInfo, edge: EventEdge, pacer: Pacer): Promise<Zeros> {
    const [{ trace }, { id }, aligned] = [this, event, this.aligned()];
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
    const value = event.type === 'marker' && event.fields.find(({ key }) => key === 'value')?.value;
    const name = `${event.name}${value ? ` = ${value}` : ''}${nth > 1 ? ` no. ${formatCount(nth)}` : ''}`;
    return { timesNs, description: event.type === 'call' || edge === 'end' ? `the ${edge} of ${name}` : name };
  }

  private async lineUp(anchor: Anchor, pacer: Pacer): Promise<LinedUp> {
    const [{ trace }, aligned] = [this, this.aligned()];
    const event = describeEvent(trace, aligned, anchor.event);
    if (!event) throw new InputError(`${trace.title}: it does not have the event to line up on`);
    const { timesNs, description } = await (anchor.edge === 'step'
      ? this.zerosAtStep(event)
      : this.zerosAtEvent(event, anchor.edge, pacer));
    const usualNs = median(timesNs) ?? 0;
    const whole = { fromNs: 0, toNs: 0 };
    const maps = trace.lanes.map((lane) => {
      const { scale, shiftNs } = aligned.maps[lane.index];
      const map = { scale, shiftNs: shiftNs - (timesNs[lane.process] ?? usualNs) };
      whole.fromNs = Math.min(whole.fromNs, Math.floor(toAxisNs(map, lane.fromNs)));
      whole.toNs = Math.max(whole.toNs, Math.ceil(toAxisNs(map, lane.toNs)));
      return map;
    });
    return {
      axis: { maps, startNs: aligned.startNs + usualNs, durationNs: whole.toNs },
      clock: { ...anchor, ...whole },
      description,
      lacking: trace.processes.flatMap(({ rank }, process) => (timesNs[process] === undefined ? [rank] : [])),
    };
  }
}
