import { groupBy } from '../../base/maps.ts';
import type { FindingKind } from '../../model/findings.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import { NO_STACK } from '../../model/stacks/stack-table.ts';
import type { StringId } from '../../model/strings.ts';
import type { RecordListener } from '../json/record-stream.ts';
import { AsyncSlices } from './async-slices.ts';
import { FORMER_DEVICE_CATEGORY, sumsAt } from './first-reading.ts';
import { Flows } from './flows.ts';
import { ABSENT } from './layout.ts';
import { BuilderIds, sharedRecord } from './record.ts';
import { Slices } from './slices.ts';
import { EventStacks, type ListedSample } from './stack-frames.ts';
import { ANNOTATION_LANE, ASYNC_LANE, type Thread, Threads } from './threads.ts';

/** Times further than this from the origin are damage. It also keeps nanoseconds exact in a double. */
const MAX_SPAN_US = 9e12;
/** In a file whose times start hours after 0, a 0 is a time that was lost. */
const LATE_ORIGIN_US = 1e10;

const Action = {
  unknown: 0,
  ignore: 1,
  complete: 2,
  begin: 3,
  end: 4,
  instant: 5,
  counter: 6,
  asyncBegin: 7,
  asyncEnd: 8,
  flow: 9,
  metadata: 10,
  sample: 11,
} as const;
const ACTIONS = new Uint8Array(256);
for (const [phases, action] of [
  // Objects, memory dumps, clock marks, contexts and links.
  ['NODVvc()=', Action.ignore],
  ['P', Action.sample],
  ['X', Action.complete],
  ['B', Action.begin],
  ['E', Action.end],
  ['iIRnTp', Action.instant],
  ['C', Action.counter],
  ['bS', Action.asyncBegin],
  ['eF', Action.asyncEnd],
  ['stf', Action.flow],
  ['M', Action.metadata],
] as const) {
  for (const phase of phases) ACTIONS[phase.charCodeAt(0)] = action;
}

/** The instants with which PyTorch's profiler marks its own window. */
const PROFILER_INSTANT = /^(Iteration Start: PyTorch Profiler|Record Window End)$/;

/** Where the events come from. */
export interface EventOrigin {
  path: string;
  /** The first file of the process, which later profiling cycles continue. */
  firstPath: string;
  baseShiftNs: bigint;
  isPyTorch: boolean;
}

/** Turns the records of a piece of a file into builder calls. */
export class EventWriter implements RecordListener {
  readonly record = sharedRecord();
  readonly threads: Threads;
  /** Whole microseconds. 0 until a time is known. */
  originUs = 0;
  private readonly ids: BuilderIds;
  private readonly slices: Slices;
  private readonly stacks: EventStacks;
  private readonly flows: Flows;
  private readonly asyncSlices: AsyncSlices;
  /** By the ids of the event's name and of the argument's key. */
  private readonly counterNames = new Map<number, StringId>();

  constructor(
    private readonly origin: EventOrigin,
    private readonly builder: PartBuilder,
    private readonly report: (kind: FindingKind, cause: string) => void,
  ) {
    this.ids = new BuilderIds(builder.strings);
    this.threads = new Threads(origin.firstPath, this.record, builder);
    this.slices = new Slices(this.record, builder.strings);
    this.asyncSlices = new AsyncSlices(this.record);
    this.stacks = new EventStacks(origin.path, builder.stacks);
    this.flows = new Flows(this.record, origin.path, origin.isPyTorch);
  }

  /** Call it before each stretch of bytes, since other pieces use the scanner in between. */
  resume(): void {
    this.record.ids = this.ids;
  }

  onDamage(): void {
    this.report('skipped-records', 'a record is damaged, and was left out');
  }

  onRecord(): void {
    const { record } = this;
    const { own } = record.layout;
    // Writers end their list with {} to avoid a last comma.
    if (record.layout.types.length === 0) return;
    if (record.wasRepaired) this.report('repaired-records', 'a record is not valid JSON, and was mended');
    const { phase } = record;
    const action = phase < ACTIONS.length ? ACTIONS[phase] : Action.unknown;
    if (action === Action.metadata) this.metadata(this.threads.ofRecord());
    else if (action === Action.ignore) return;
    else if (action === Action.sample) this.sample();
    else if (action === Action.unknown || !record.holdsNumber(own.ts)) {
      this.report('skipped-records', 'a record has no known "ph" or no "ts", and was left out');
    } else this.timed(action, phase);
  }

  /** Those of the file's own list. They need not name their pid, which their thread's events then give. */
  addListedSamples(samples: ListedSample[]): void {
    const byTid = groupBy(this.threads.all.values(), ({ tid }) => tid);
    for (const { pid, tid = 0, ts, sf } of samples) {
      const known = byTid.get(String(tid));
      const thread = pid === undefined ? known?.length === 1 && known[0] : this.threads.named(String(pid), String(tid));
      const timeUs = ts - this.originUs;
      if (!thread || sf === undefined || !(Math.abs(timeUs) < MAX_SPAN_US)) continue;
      this.threads.laneOf(thread).sample(Math.round(timeUs * 1000), this.stacks.ofKey(String(sf)));
    }
  }

  finish(): void {
    this.asyncSlices.finish();
    for (const thread of this.threads.all.values()) {
      if (!thread.lane) continue;
      this.giveUpEarlyEnds(thread, thread.lane);
      thread.lane.originNs = BigInt(this.originUs) * 1000n + this.origin.baseShiftNs;
    }
  }

  /** V8 puts its profiles in this phase too, as chunks without a stack. */
  private sample(): void {
    const stack = this.record.holdsNumber(this.record.layout.own.ts) ? this.stacks.ofRecord(this.record) : NO_STACK;
    const timeNs = stack === NO_STACK ? NaN : this.timeNs();
    if (!Number.isNaN(timeNs)) this.threads.laneOf(this.threads.ofRecord()).sample(timeNs, stack);
  }

  private timed(action: number, phase: number): void {
    const { threads } = this;
    const isAsync = action === Action.asyncBegin || action === Action.asyncEnd;
    const thread = isAsync ? threads.named(threads.ofRecord().pid, ASYNC_LANE) : threads.ofRecord();
    const timeNs = this.timeNs();
    this.sumAsFormerly(action, thread, timeNs);
    if (action === Action.complete || action === Action.begin) {
      this.slice(action, thread, timeNs);
      return;
    }
    if (action === Action.instant && this.isProfilerInstant(thread)) return;
    const lane = threads.laneOf(thread);
    if (Number.isNaN(timeNs)) this.reportOffAxis();
    else if (action === Action.end) this.end(thread, lane, timeNs);
    else if (action === Action.instant) this.instant(lane, timeNs);
    else if (action === Action.counter) this.counter(lane, timeNs);
    else if (action === Action.flow) this.flows.event(phase, thread, lane, timeNs);
    else if (action === Action.asyncBegin) this.asyncBegin(lane, timeNs);
    else this.asyncSlices.end(lane, timeNs);
  }

  /** See `first-reading.ts`. */
  private sumAsFormerly(action: number, thread: Thread, timeNs: number): void {
    const { record } = this;
    const { own } = record.layout;
    if (action === Action.complete || action === Action.begin)
      thread.facts.wasDevice ??= FORMER_DEVICE_CATEGORY.test(record.textOr(own.cat));
    const durationNs = action === Action.complete ? Math.round(record.numberOr(own.dur, -1) * 1000) : 0;
    const sums = sumsAt(thread, timeNs, timeNs + durationNs);
    if (Number.isNaN(timeNs) || action === Action.flow) return;
    if (action === Action.instant) sums.pointCount++;
    else if (action !== Action.complete || !(durationNs >= 0 && durationNs < 1000 * MAX_SPAN_US)) sums.isWhole = false;
    else {
      sums.callCount++;
      sums.busyNs += durationNs;
    }
  }

  /** NaN for a time that cannot be right. */
  private timeNs(): number {
    const { record } = this;
    const { ts, dur } = record.layout.own;
    const wholeUs = record.wholes[ts];
    if (this.originUs === 0 && wholeUs > MAX_SPAN_US && wholeUs < 2 ** 62) this.originUs = wholeUs;
    const isLost = wholeUs === 0 && this.originUs > LATE_ORIGIN_US && record.numberOr(dur, 0) < this.originUs;
    if (isLost || !(Math.abs(wholeUs - this.originUs) < MAX_SPAN_US)) return NaN;
    return (wholeUs - this.originUs) * 1000 + Math.round(record.fractions[ts] * 1000);
  }

  private reportOffAxis(): void {
    this.report('suspect-times', 'a time is zero or far from all others; the event is not drawn');
  }

  private isProfilerInstant({ lane }: Thread): boolean {
    return lane === undefined && PROFILER_INSTANT.test(this.record.textOr(this.record.layout.own.name));
  }

  private slice(action: number, own: Thread, startNs: number): void {
    const { slices, threads } = this;
    const type = slices.typeOfRecord();
    if (type.step !== null && !own.facts.wasDevice && own.sums && !Number.isNaN(startNs)) own.sums.pointCount++;
    const isApart = type.isAnnotationCopy && action === Action.complete;
    const thread = isApart ? threads.named(own.pid, own.tid + ANNOTATION_LANE) : own;
    const lane = threads.laneOf(thread);
    if (Number.isNaN(startNs) || (type.isProfilerSpan && action === Action.complete)) {
      if (!type.isProfilerSpan) {
        this.reportOffAxis();
        thread.facts.hasSlices = true;
      }
      lane.offAxis(type.name);
      return;
    }
    const { earlyEndsNs } = thread;
    const endNs = action === Action.complete ? startNs + this.durationNs() : Infinity;
    slices.prepare(thread, lane, type, startNs);
    if (action === Action.complete) lane.call(type.name, startNs, endNs);
    else if (earlyEndsNs.length > 0 && startNs < earlyEndsNs[earlyEndsNs.length - 1]) {
      // The file is not in time order, and gave this slice's end first.
      lane.call(type.name, startNs, earlyEndsNs.pop() as number);
    } else {
      if (earlyEndsNs.length > 0) this.giveUpEarlyEnds(thread, lane);
      lane.enter(type.name, startNs);
    }
    lane.stack(this.stacks.ofRecord(this.record));
    slices.describe(lane, type);
    if (this.record.layout.own.bind_id !== ABSENT) this.flows.bind(thread, lane);
    if (type.sizing !== null) slices.addSize(lane, type, startNs, endNs);
  }

  private durationNs(): number {
    const { record } = this;
    const { dur, tdur } = record.layout.own;
    const durationUs = record.holdsNumber(dur) ? record.numberOf(dur) : record.numberOr(tdur, -1);
    if (durationUs >= 0 && durationUs < MAX_SPAN_US) return Math.round(durationUs * 1000);
    // Chrome leaves the duration out, and Perfetto gives -1, for a slice that had not ended.
    if (durationUs === -1) return Infinity;
    this.report('suspect-times', 'a duration is negative or wrapped; the slice is drawn without one');
    return 0;
  }

  private end(thread: Thread, lane: LaneWriter, endNs: number): void {
    if (!lane.isOpen(0)) thread.earlyEndsNs.push(endNs);
    else this.record.leave(lane, endNs, 0);
  }

  /** Their slices began before the recording, or in an earlier piece of the file. */
  private giveUpEarlyEnds(thread: Thread, lane: LaneWriter): void {
    for (const endNs of thread.earlyEndsNs.splice(0)) lane.leave(endNs);
  }

  private asyncBegin(lane: LaneWriter, startNs: number): void {
    const type = this.slices.typeOfRecord();
    this.asyncSlices.begin(lane, type.name, startNs);
    this.slices.describe(lane, type);
  }

  private instant(lane: LaneWriter, timeNs: number): void {
    const { record } = this;
    const { value: field, rankline_step: step } = record.layout.arg;
    if (record.holdsNumber(step)) {
      lane.step(timeNs, record.wholes[step]);
      return;
    }
    const hasValue = record.holdsNumber(field) && Math.abs(record.wholes[field]) <= Number.MAX_SAFE_INTEGER;
    lane.marker(record.sharedIdOf(record.layout.own.name), timeNs, hasValue ? record.exactNumberOf(field) : NaN);
    record.writeArgs(lane, hasValue ? field : ABSENT);
  }

  /** Each argument is a series of its own. */
  private counter(lane: LaneWriter, timeNs: number): void {
    const { record } = this;
    const { own, shown } = record.layout;
    const title =
      own.id === ABSENT
        ? record.sharedIdOf(own.name)
        : this.builder.strings.idOf(`${record.textOr(own.name)} ${record.textOr(own.id)}`);
    const keys = record.keyIds();
    for (const [index, { field, text, inArgs }] of shown.entries()) {
      const key = keys[index];
      if (!inArgs || !record.holdsNumber(field) || !Number.isFinite(record.wholes[field])) continue;
      let name = this.counterNames.get(title * 2 ** 26 + key);
      if (name === undefined) {
        const titleText = this.builder.strings.texts[title];
        name = text === 'value' || text === titleText ? title : this.builder.strings.idOf(`${titleText} ${text}`);
        this.counterNames.set(title * 2 ** 26 + key, name);
      }
      lane.counter(name, timeNs, record.exactNumberOf(field));
    }
  }

  private metadata(thread: Thread): void {
    const { record } = this;
    const { own, arg } = record.layout;
    const { facts, tid } = thread;
    const kind = record.textOr(own.name);
    if (kind === 'process_name') {
      facts.name = record.textOr(arg.name);
      if (record.holdsNumber(arg.rankline_rank)) facts.rank = record.wholes[arg.rankline_rank];
      if (record.holdsNumber(arg.rankline_world_size)) facts.worldSize = record.wholes[arg.rankline_world_size];
    } else if (kind === 'process_labels') facts.labels = record.textOr(arg.labels);
    else if (kind === 'thread_name') facts.threadNames.set(tid, record.textOr(arg.name).trim());
    else if (kind === 'thread_sort_index') facts.threadOrders.set(tid, record.numberOr(arg.sort_index, 0));
    else if (kind === 'HH') facts.host ??= record.textOr(arg.name);
    else if (kind === 'FH') this.slices.pathsByHash.set(record.textIdOf(arg.value), record.sharedIdOf(arg.name));
    else if (kind === 'rankline_thread_end' && record.holdsNumber(own.ts)) {
      this.threads.laneOf(thread).reach(this.timeNs());
      sumsAt(thread, NaN, NaN).isWhole = false;
    }
  }
}
