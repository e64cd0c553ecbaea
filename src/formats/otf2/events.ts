import { CallKind } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { StringId } from '../../model/strings.ts';
import type { Archive } from './archive.ts';
import { CallingContexts } from './calling-contexts.ts';
import { ChunkParser, TIMESTAMP } from './chunks.ts';
import { LocationClock } from './clock.ts';
import { ValueType } from './cursor.ts';
import { FileEvents, isFileEvent } from './file-events.ts';
import { type LocalDefinitions, Mapping } from './local-definitions.ts';
import { Location, type Region } from './location.ts';
import { MpiEvents } from './mpi-events.ts';

const Event = {
  attributes: 6,
  bufferFlush: 10,
  measurementSwitch: 11,
  enter: 12,
  leave: 13,
  metric: 31,
  stringParameter: 32,
  intParameter: 33,
  uintParameter: 34,
  contextEnter: 66,
  contextLeave: 67,
  contextSample: 68,
} as const;

/** Reads one location's .evt file. */
export class EventParser extends ChunkParser {
  readonly location: Location;
  readonly mpi: MpiEvents;
  /** How often the recording was turned off or on. */
  switches = 0;
  private readonly clock: LocationClock;
  /** Triples of a key, whether the value is a string id, and the value. They belong to the next event. */
  private readonly attributes: number[] = [];
  private readonly metricNames = new Map<number, StringId[]>();
  private readonly contexts: CallingContexts;
  private readonly files: FileEvents;

  constructor(
    private readonly path: string,
    private readonly lane: LaneWriter,
    private readonly archive: Archive,
    local: LocalDefinitions,
    private readonly builder: PartBuilder,
  ) {
    super(archive.eventChunkBytes, true);
    this.location = new Location(lane, this.cursor, archive, local, builder.strings);
    this.contexts = new CallingContexts(archive, builder.stacks);
    this.mpi = new MpiEvents(this.location);
    this.files = new FileEvents(this.location);
    this.clock = new LocationClock(archive, local.offsets);
  }

  get originNs(): bigint {
    return this.clock.originNs;
  }

  protected record(kind: number): void {
    const { location } = this;
    if (kind === TIMESTAMP) this.timestamp();
    else if (kind === Event.attributes) this.readAttributes();
    else {
      if (kind === Event.enter) this.enter(location.regionOf(location.reference(Mapping.region)));
      else if (kind === Event.leave) this.leave(location.regionOf(location.reference(Mapping.region)));
      else this.rareRecord(kind);
      if (this.attributes.length > 0) this.attributes.length = 0;
    }
  }

  private rareRecord(kind: number): void {
    if (kind === Event.metric) this.metric();
    else if (kind >= Event.stringParameter && kind <= Event.uintParameter) this.parameter(kind);
    else if (kind === Event.contextEnter) this.enterContext();
    else if (kind === Event.contextSample) this.sample();
    else if (kind === Event.contextLeave)
      this.leave(this.regionOfContext(this.location.reference(Mapping.callingContext)));
    else if (isFileEvent(kind)) this.files.record(kind);
    else if (kind === Event.bufferFlush) this.flush();
    else if (kind === Event.measurementSwitch) this.switches++;
    else this.mpi.record(kind);
  }

  private timestamp(): void {
    const timeNs = this.clock.read(this.cursor);
    if (!Number.isNaN(timeNs)) {
      this.location.timeNs = timeNs;
      return;
    }
    const cause = 'its time is zero or out of range; the time before it was used';
    this.builder.damage('suspect-times', cause, { file: this.path, byte: this.recordOffset });
  }

  private enter(region: Region): void {
    const { location } = this;
    // Matching by name keeps pairs right where tasks suspend, or the recording was off at a region's start.
    this.lane.enter(region.name, location.timeNs, region.name);
    location.region = region;
    location.isInFreshCall = true;
    if (this.attributes.length > 0) this.writeAttributes();
  }

  private leave(region: Region): void {
    const hasArgs = this.attributes.length > 0;
    if (this.lane.leave(this.location.timeNs, region.name, hasArgs) && hasArgs) this.writeAttributes();
    this.location.isInFreshCall = false;
  }

  private regionOfContext(context: number): Region {
    return this.location.regionOf(this.archive.contexts.get(context)?.region ?? -1);
  }

  private enterContext(): void {
    const context = this.location.reference(Mapping.callingContext);
    this.enter(this.regionOfContext(context));
    this.lane.stack(this.contexts.callerOf(context));
  }

  private sample(): void {
    const { location } = this;
    const stack = this.contexts.stackOf(location.reference(Mapping.callingContext));
    // Past the unwind distance.
    this.cursor.uint();
    this.lane.sample(
      location.timeNs,
      stack,
      this.archive.samplePeriodsNs.get(location.reference(Mapping.interruptGenerator)),
    );
    location.isInFreshCall = false;
  }

  private flush(): void {
    const { location } = this;
    const endNs = this.clock.read(this.cursor) || location.timeNs;
    this.lane.call(location.strings.nameOf('Trace buffer flush', CallKind.runtime), location.timeNs, endNs);
    location.isInFreshCall = false;
  }

  private metric(): void {
    const { cursor, location } = this;
    const id = location.reference(Mapping.metric);
    const members = this.archive.metrics.get(id) ?? [];
    let names = this.metricNames.get(id);
    if (!names) {
      names = members.map(({ name }) => location.strings.idOf(name));
      this.metricNames.set(id, names);
    }
    const count = Math.min(cursor.byte(), members.length);
    for (let index = 0; index < count && cursor.hasMore; index++) {
      const value = cursor.metricValue(cursor.byte()) * members[index].scale;
      if (Number.isFinite(value)) this.lane.counter(names[index], location.timeNs, value);
    }
    location.isInFreshCall = false;
  }

  /** A parameter follows the entry of its region. One that stands alone is a marker. */
  private parameter(kind: number): void {
    const { cursor, location, lane } = this;
    const key = location.strings.idOf(this.archive.parameterNames.get(location.reference(Mapping.parameter)) ?? '');
    const isText = kind === Event.stringParameter;
    const value = isText ? location.textOf(cursor.uint()) : kind === Event.intParameter ? cursor.int() : cursor.uint();
    if (!location.isInFreshCall) lane.marker(key, location.timeNs, isText ? NaN : value);
    if (isText) lane.args.string(key, value);
    else if (location.isInFreshCall) lane.args.number(key, value);
  }

  private readAttributes(): void {
    const { cursor, location } = this;
    for (let count = cursor.uint(); count > 0 && cursor.hasMore; count--) {
      const key = location.strings.idOf(this.archive.attributeNames.get(location.reference(Mapping.attribute)) ?? '');
      const type = cursor.byte();
      const value = cursor.attributeValue(type);
      const isText = type === ValueType.string;
      if (type <= ValueType.string) this.attributes.push(key, Number(isText), isText ? location.textOf(value) : value);
    }
  }

  private writeAttributes(): void {
    const { attributes } = this;
    const { args } = this.lane;
    for (let at = 0; at < attributes.length; at += 3) {
      if (attributes[at + 1] === 1) args.string(attributes[at], attributes[at + 2]);
      else args.number(attributes[at], attributes[at + 2]);
    }
  }
}
