import { addTo, entryOf, perKey } from '../../base/maps.ts';
import type { ArgWriter } from '../../model/args.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, OpKind } from '../../model/ops.ts';
import { NO_STACK, type StackTable } from '../../model/stacks/stack-table.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { CALLERS, Callers, SAMPLES } from './callers.ts';
import type { Communicators } from './communicators.ts';
import { type CallName, EventType, Meaning, Type } from './event-types.ts';
import type { Fields } from './fields.ts';
import type { FormerEvents } from './first-reading.ts';
import type { Header } from './header.ts';
import type { Labels } from './labels.ts';
import { hasRenumberedOpenMp } from './openmp.ts';
import { FIRST_PAIR } from './record-kinds.ts';

const COLLECTIVE_TYPE = 50_000_002;
/** The tracing mode that records no MPI calls. */
const BURST_MODE = 2;

/** Whose record it is. */
export interface Head {
  rank: number;
  thread: number;
  lane: LaneWriter;
  former: FormerEvents;
}

/** The `type:value` pairs of an event record. */
export interface Pairs {
  count: number;
  types: EventType[];
  values: number[];
  hasDetails: boolean;
  hasSample: boolean;
}

interface Op {
  kind: OpKind;
  peer: number;
  comm: number;
  bytes: number;
  hasRequest: boolean;
}

/** Writes event records. */
export class EventWriter {
  mpiCalls = 0;
  /** By communicator, and then by rank. */
  readonly collectives = new Map<number, Map<number, number>>();
  /** The ranks that left calls unrecorded for a while. */
  readonly pausedRanks = new Set<number>();
  /** How often each rank's program began. More than once means that processes were piled on it. */
  readonly beginnings = new Map<number, number>();
  private readonly types: (type: number) => EventType;
  private readonly callers: Callers;
  private readonly pairs: Pairs = { count: 0, types: [], values: [], hasDetails: false, hasSample: false };
  private readonly keys: Record<'label' | 'exact' | 'sent' | 'received', StringId>;

  constructor(
    private readonly fields: Fields,
    labels: Labels,
    header: Header,
    private readonly communicators: Communicators,
    private readonly strings: StringTable,
    stacks: StackTable,
  ) {
    this.callers = new Callers(labels, stacks);
    const [label, exact, sent, received] = ['label', 'exact value', 'sendsize', 'recvsize'].map((key) =>
      strings.idOf(key),
    );
    const hasOpenMp = hasRenumberedOpenMp(labels, header);
    this.types = perKey((type: number) => new EventType(type, labels.types.get(type), strings, hasOpenMp));
    this.keys = { label, exact, sent, received };
  }

  /** Of the line that the fields hold. They are used again for the next. */
  readPairs(): Pairs {
    const { pairs } = this;
    const { values, count } = this.fields;
    pairs.count = (count - FIRST_PAIR) >> 1;
    pairs.hasDetails = pairs.hasSample = false;
    for (let pair = 0; pair < pairs.count; pair++) {
      const type = this.types(values[FIRST_PAIR + 2 * pair]);
      pairs.types[pair] = type;
      pairs.values[pair] = values[FIRST_PAIR + 2 * pair + 1];
      if (type.meaning === Meaning.detail) pairs.hasDetails = true;
      else if (type.type === SAMPLES.functions) pairs.hasSample = true;
    }
    return pairs;
  }

  /** `recordOffset` is where the line starts in the file. */
  write(head: Head, pairs: Pairs, timeNs: number, recordOffset: number): void {
    const { lane } = head;
    const { count, types, values } = pairs;
    let needsDetails = pairs.hasDetails;
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      const value = values[pair];
      this.countAsFormerly(head.former, type, value, timeNs);
      const isPhase = type.meaning === Meaning.phase;
      if (isPhase) lane.leaveIfOpen(timeNs, type.type);
      if (type.meaning !== Meaning.call && !isPhase) this.point(head, pairs, pair, timeNs);
      else if (value === 0) {
        if (!isPhase) lane.leave(timeNs, type.type);
      } else {
        const call = type.calls(value);
        this.enterCall(lane, type, call, timeNs);
        if (needsDetails) lane.stack(this.callers.stackIn(CALLERS, types, values, count));
        if (needsDetails) this.writeDetails(head, pairs, timeNs, call, recordOffset);
        needsDetails = false;
      }
    }
    if (needsDetails) this.writeDetails(head, pairs, timeNs, null, recordOffset);
    const sampled = pairs.hasSample ? this.callers.stackIn(SAMPLES, types, values, count) : NO_STACK;
    if (sampled !== NO_STACK) lane.sample(timeNs, sampled);
    lane.reach(timeNs);
  }

  /** Counts what a record without a usable time holds. */
  writeOffAxis(head: Head, { count, types, values }: Pairs): void {
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      if (type.meaning === Meaning.call && values[pair] !== 0) head.lane.offAxis(type.calls(values[pair]).id);
      if (type.isMpi) this.mpiCalls++;
      this.housekeeping(head, type, values[pair]);
    }
  }

  countCollective(comm: number, rank: number): void {
    addTo(
      entryOf(this.collectives, comm, () => new Map()),
      rank,
      1,
    );
  }

  private countAsFormerly(former: FormerEvents, type: EventType, value: number, timeNs: number): void {
    const { meaning, formerMeaning } = type;
    const wasPoint = formerMeaning === Meaning.marker || formerMeaning === Meaning.counter;
    if (wasPoint) former.pointCount++;
    if (wasPoint || (formerMeaning === Meaning.call && value !== 0)) former.fromNs = Math.min(former.fromNs, timeNs);
    if (formerMeaning !== meaning && value !== 0 && (meaning === Meaning.call || meaning === Meaning.phase))
      former.addedNames.add(this.strings.texts[type.calls(value).id]);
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
    if (type.meaning === Meaning.counter) head.lane.counter(type.name, timeNs, values[pair] / type.divisor);
    else if (type.meaning === Meaning.marker) this.marker(head.lane, type, timeNs, values[pair], pair);
    else this.housekeeping(head, type, values[pair]);
  }

  private housekeeping({ rank, thread }: Head, { type }: EventType, value: number): void {
    // Tracing that was off from the start shows only where it is switched on.
    const wasOff = type === Type.tracing || (type === Type.tracedTasks && value === 0);
    if (wasOff || (type === Type.tracingMode && value === BURST_MODE)) this.pausedRanks.add(rank);
    if (type === Type.application && value === 1 && thread === 1) {
      addTo(this.beginnings, rank, 1);
    }
  }

  private marker(lane: LaneWriter, type: EventType, timeNs: number, value: number, pair: number): void {
    lane.marker(type.name, timeNs, value / type.divisor);
    const label = type.labelOf(value);
    if (label !== 0) lane.args.string(this.keys.label, label);
    if (Number.isSafeInteger(value)) return;
    lane.args.text(this.keys.exact, String(this.fields.exact(FIRST_PAIR + 2 * pair + 1)));
  }

  private readDetails(pairs: Pairs, rank: number, call: CallName | null, args: ArgWriter | null): Op | null {
    const { count, types, values } = pairs;
    let comm = -1;
    let isRoot = false;
    let bytes = 0;
    let path = 0;
    for (let pair = 0; pair < count; pair++) {
      const type = types[pair];
      const value = values[pair];
      if (type.meaning !== Meaning.detail) continue;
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
    if (comm < 0) {
      return call && call.fileOp !== null ? { kind: call.fileOp, peer: 0, comm: path, bytes, hasRequest: false } : null;
    }
    const peer = isRoot ? this.rootOf(comm, rank, call) : NO_PEER;
    const hasRequest = call?.isNonBlocking ?? false;
    return { kind: OpKind.collective, peer, comm: this.communicators.idOf(comm), bytes, hasRequest };
  }

  /** For a collective that is marked as the root's on this rank. */
  private rootOf(comm: number, rank: number, call: CallName | null): number {
    const isRootArgument = call?.marksRootByWorldRank && rank < this.communicators.sizeOf(comm);
    return isRootArgument ? rank : this.communicators.placeOf(comm, rank);
  }

  /** `call` was just entered. Without one, the details were put on a line of their own, and only their op is kept. */
  private writeDetails(
    { lane, rank }: Head,
    pairs: Pairs,
    timeNs: number,
    call: CallName | null,
    offset: number,
  ): void {
    const op = this.readDetails(pairs, rank, call, call && lane.args);
    if (op === null) return;
    if (call) lane.op(op.kind, op.peer, 0, op.comm, op.bytes, op.hasRequest ? offset + 1 : 0);
    else lane.opAt(timeNs, op.kind, op.peer, 0, op.comm, op.bytes);
    if (op.kind === OpKind.collective) this.countCollective(op.comm, rank);
  }
}
