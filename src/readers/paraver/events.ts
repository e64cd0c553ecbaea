import { ArgWriter } from '../../model/args.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, OpKind } from '../../model/ops.ts';
import type { PlainCalls } from '../../model/plain-calls.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { NumberCache } from '../files/number-cache.ts';
import type { Communicators } from './communicators.ts';
import { type CallName, EventType, Role, Type } from './event-types.ts';
import type { Fields } from './fields.ts';
import type { Labels } from './labels.ts';
import { FIRST_PAIR } from './record-kinds.ts';

const COLLECTIVE_TYPE = 50_000_002;

/** Whose record it is. */
export interface Head {
  kind: number;
  rank: number;
  thread: number;
  lane: LaneWriter;
  /** Set for the head of a state. */
  states: PlainCalls | null;
}

/** The `type:value` pairs of an event record. */
export interface Pairs {
  count: number;
  types: EventType[];
  values: number[];
  hasDetails: boolean;
  /** Where they do nothing but end a call, its type; else -1. */
  leaves: number;
  /** Set in a lasting copy, where they do nothing but enter a call and describe it. */
  entry: CallEntry | null;
}

/** What a line says about its call's op. `comm` is the trace's own id, or -1. */
interface Details {
  comm: number;
  isRoot: boolean;
  bytes: number;
  path: StringId;
}

interface CallEntry {
  type: EventType;
  call: CallName;
  details: Details | null;
  args: ArgWriter;
}

/** Writes event records. */
export class EventWriter {
  mpiCalls = 0;
  collectives = 0;
  /** How often each rank's program began. More than once means that processes were piled on it. */
  readonly beginnings = new Map<number, number>();
  private readonly types: NumberCache<EventType>;
  private readonly pairs: Pairs = { count: 0, types: [], values: [0.5], hasDetails: false, leaves: -1, entry: null };
  private readonly keys: Record<'label' | 'exact' | 'sent' | 'received', StringId>;

  constructor(
    private readonly fields: Fields,
    labels: Labels,
    private readonly communicators: Communicators,
    strings: StringTable,
  ) {
    const [label, exact, sent, received] = ['label', 'exact value', 'sendsize', 'recvsize'].map((key) =>
      strings.idOf(key),
    );
    this.types = new NumberCache((type) => new EventType(type, labels.types.get(type), strings));
    this.keys = { label, exact, sent, received };
  }

  /** Of the line that the fields hold. They are used again for the next. */
  readPairs(): Pairs {
    const { pairs } = this;
    const { values, count } = this.fields;
    pairs.count = (count - FIRST_PAIR) >> 1;
    pairs.hasDetails = false;
    for (let pair = 0; pair < pairs.count; pair++) {
      const type = this.types.get(values[FIRST_PAIR + 2 * pair]);
      pairs.types[pair] = type;
      pairs.values[pair] = values[FIRST_PAIR + 2 * pair + 1];
      if (type.role === Role.detail) pairs.hasDetails = true;
    }
    const first = pairs.types[0];
    pairs.leaves = pairs.count === 1 && first.role === Role.call && pairs.values[0] === 0 ? first.type | 0 : -1;
    return pairs;
  }

  /** A copy of the pairs that were read last. Null where a value must be read again from its line, for its exact digits. */
  lastingPairs(): Pairs | null {
    const { count, types, values, hasDetails, leaves } = this.pairs;
    const entry = this.entryOf(this.pairs);
    const copy = { count, types: types.slice(0, count), values: values.slice(0, count), hasDetails, leaves, entry };
    return copy.values.every(Number.isSafeInteger) ? copy : null;
  }

  /** `recordOffset` is where the line starts in the file. */
  write(head: Head, pairs: Pairs, timeNs: number, recordOffset: number): void {
    const { lane } = head;
    const { count, types, values } = pairs;
    let needsDetails = pairs.hasDetails;
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      const value = values[pair];
      if (type.role !== Role.call) this.point(head, pairs, pair, timeNs);
      else if (value === 0) lane.leave(timeNs, type.type);
      else {
        const call = type.calls.get(value);
        this.enterCall(lane, type, call, timeNs);
        if (needsDetails) this.writeOp(head, this.readDetails(pairs, lane.args), timeNs, call, recordOffset);
        needsDetails = false;
      }
    }
    if (needsDetails) this.writeOp(head, this.readDetails(pairs, null), timeNs, null, recordOffset);
    lane.reach(timeNs);
  }

  /** The same as `write`, for the pairs that have an entry. */
  enter(head: Head, { type, call, details, args }: CallEntry, timeNs: number, recordOffset: number): void {
    this.enterCall(head.lane, type, call, timeNs);
    if (details === null) return;
    head.lane.args.copy(args.bytes, 0, args.length);
    this.writeOp(head, details, timeNs, call, recordOffset);
  }

  /** Counts what a record without a usable time holds. */
  writeOffAxis(head: Head, { count, types, values }: Pairs): void {
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      if (type.role === Role.call && values[pair] !== 0) head.lane.offAxis(type.calls.get(values[pair]).id);
      if (type.isMpi) this.mpiCalls++;
      this.countBeginning(head, type, values[pair]);
    }
  }

  private entryOf(pairs: Pairs): CallEntry | null {
    const [type, ...others] = pairs.types.slice(0, pairs.count);
    if (type.role !== Role.call || pairs.values[0] === 0 || others.some(({ role }) => role !== Role.detail))
      return null;
    const args = new ArgWriter();
    const details = pairs.hasDetails ? this.readDetails(pairs, args) : null;
    return { type, call: type.calls.get(pairs.values[0]), details, args };
  }

  private enterCall(lane: LaneWriter, { type, isMpi }: EventType, { id }: CallName, timeNs: number): void {
    // No collective calls itself. Early tracers ended one that ran inside another by naming it again.
    if (type === COLLECTIVE_TYPE && lane.openNameOf(type) === id) {
      lane.leave(timeNs, type);
      lane.call(id, timeNs, timeNs);
    } else lane.enter(id, timeNs, type);
    if (isMpi) this.mpiCalls++;
  }

  private point(head: Head, { types, values }: Pairs, pair: number, timeNs: number): void {
    const type = types[pair];
    if (type.role === Role.counter) head.lane.counter(type.name, timeNs, values[pair] / type.divisor);
    else if (type.role === Role.marker) this.marker(head.lane, type, timeNs, values[pair], pair);
    else this.countBeginning(head, type, values[pair]);
  }

  private countBeginning({ rank, thread }: Head, { type }: EventType, value: number): void {
    if (type === Type.application && value === 1 && thread === 1) {
      this.beginnings.set(rank, (this.beginnings.get(rank) ?? 0) + 1);
    }
  }

  private marker(lane: LaneWriter, type: EventType, timeNs: number, value: number, pair: number): void {
    lane.marker(type.name, timeNs, value / type.divisor);
    const label = type.labelOf(value);
    if (label !== 0) lane.args.string(this.keys.label, label);
    if (Number.isSafeInteger(value)) return;
    lane.args.text(this.keys.exact, String(this.fields.exact(FIRST_PAIR + 2 * pair + 1)));
  }

  /** Without `args`, the details were put on a line of their own, and only their op is kept. */
  private readDetails({ count, types, values }: Pairs, args: ArgWriter | null): Details {
    let comm = -1;
    let isRoot = false;
    let bytes = 0;
    let path = 0;
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      const value = values[pair];
      if (type.role !== Role.detail) continue;
      if (type.type === Type.communicator) comm = value;
      else if (type.type === Type.isRoot) isRoot = value !== 0;
      else if (type.type === Type.fileName) path = type.labelOf(value);
      else if (type.type === Type.ioSize || type.type === Type.mpiIoSize) bytes = value;
      else if (type.type === Type.sendSize || type.type === Type.receiveSize) {
        bytes = Math.max(bytes, value);
        args?.number(type.type === Type.sendSize ? this.keys.sent : this.keys.received, value);
      } else if (args && value !== 0) {
        const label = type.labelOf(value);
        if (label !== 0) args.string(type.name, label);
        else args.number(type.name, value);
      }
    }
    return { comm, isRoot, bytes, path };
  }

  /** `call`, if any, was just entered. */
  private writeOp({ lane, rank }: Head, details: Details, timeNs: number, call: CallName | null, offset: number): void {
    const { comm, isRoot, bytes, path } = details;
    if (comm >= 0) {
      const root = isRoot ? this.communicators.placeOf(comm, rank) : NO_PEER;
      const id = this.communicators.idOf(comm);
      if (call) lane.op(OpKind.collective, root, 0, id, bytes, call.isNonBlocking ? offset + 1 : 0);
      else lane.opAt(timeNs, OpKind.collective, root, 0, id, bytes);
      this.collectives++;
    } else if (call && call.fileOp !== null) lane.op(call.fileOp, 0, 0, path, bytes);
  }
}
