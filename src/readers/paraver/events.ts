import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { NumberCache } from '../files/number-cache.ts';
import type { Communicators } from './communicators.ts';
import { type CallName, EventType, Role, Type } from './event-types.ts';
import type { Fields } from './fields.ts';
import type { Labels } from './labels.ts';
import type { Head } from './line-heads.ts';

const COLLECTIVE_TYPE = 50_000_002;
export const FIRST_PAIR = 6;

/** Writes the `type:value` pairs of an event record. */
export class EventWriter {
  mpiCalls = 0;
  collectives = 0;
  /** How often each rank's program began. More than once means that processes were piled on it. */
  readonly beginnings = new Map<number, number>();
  private readonly types: NumberCache<EventType>;
  private readonly lineTypes: EventType[] = [];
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

  /** `recordId` is unique in the trace. */
  write(head: Head, timeNs: number, recordId: number): void {
    const { lane, rank } = head;
    const { values, count } = this.fields;
    let hasDetails = false;
    for (let at = FIRST_PAIR; at < count; at += 2) {
      const type = this.types.get(values[at]);
      this.lineTypes[(at - FIRST_PAIR) >> 1] = type;
      if (type.role === Role.detail) hasDetails = true;
    }
    let hasEntered = false;
    for (let at = FIRST_PAIR; at < count; at += 2) {
      const type = this.lineTypes[(at - FIRST_PAIR) >> 1];
      const value = values[at + 1];
      if (type.role === Role.call && value === 0) lane.leave(timeNs, type.type);
      else if (type.role === Role.call) {
        const call = type.calls.get(value);
        // No collective calls itself. Early tracers ended one that ran inside another by naming it again.
        if (type.type === COLLECTIVE_TYPE && lane.openNameOf(type.type) === call.id) {
          lane.leave(timeNs, type.type);
          lane.call(call.id, timeNs, timeNs);
        } else lane.enter(call.id, timeNs, type.type);
        if (type.isMpi) this.mpiCalls++;
        if (hasDetails && !hasEntered) this.details(lane, rank, timeNs, call, recordId);
        hasEntered = true;
      } else if (type.role === Role.counter) lane.counter(type.name, timeNs, value / type.divisor);
      else if (type.role === Role.marker) this.marker(lane, type, timeNs, at + 1);
      else this.countBeginning(head, at);
    }
    if (hasDetails && !hasEntered) this.details(lane, rank, timeNs, null, recordId);
    lane.reach(timeNs);
  }

  /** Counts what a record without a usable time holds. */
  writeOffAxis(head: Head): void {
    const { lane } = head;
    const { values, count } = this.fields;
    for (let at = FIRST_PAIR; at < count; at += 2) {
      const type = this.types.get(values[at]);
      if (type.role === Role.call && values[at + 1] !== 0) lane.offAxis(type.calls.get(values[at + 1]).id);
      if (type.isMpi) this.mpiCalls++;
      this.countBeginning(head, at);
    }
  }

  private countBeginning({ rank, thread }: Head, at: number): void {
    const { values } = this.fields;
    const isMainThread = thread === 1;
    if (values[at] === Type.application && values[at + 1] === 1 && isMainThread) {
      this.beginnings.set(rank, (this.beginnings.get(rank) ?? 0) + 1);
    }
  }

  private marker(lane: LaneWriter, type: EventType, timeNs: number, at: number): void {
    const value = this.fields.values[at];
    lane.marker(type.name, timeNs, value / type.divisor);
    const label = type.labelOf(value);
    if (label !== 0) lane.args.string(this.keys.label, label);
    if (!Number.isSafeInteger(value)) lane.args.text(this.keys.exact, String(this.fields.exact(at)));
  }

  /** `call` was just entered. Without one, the details were put on a line of their own, and only ops are kept. */
  private details(lane: LaneWriter, rank: number, timeNs: number, call: CallName | null, recordId: number): void {
    const { values, count } = this.fields;
    let comm = -1;
    let isRoot = false;
    let bytes = 0;
    let path = 0;
    for (let at = FIRST_PAIR; at < count; at += 2) {
      const type = this.lineTypes[(at - FIRST_PAIR) >> 1];
      const value = values[at + 1];
      if (type.role !== Role.detail) continue;
      if (type.type === Type.communicator) comm = value;
      else if (type.type === Type.isRoot) isRoot = value !== 0;
      else if (type.type === Type.fileName) path = type.labelOf(value);
      else if (type.type === Type.ioSize || type.type === Type.mpiIoSize) bytes = value;
      else if (type.type === Type.sendSize || type.type === Type.receiveSize) {
        bytes = Math.max(bytes, value);
        if (call) lane.args.number(type.type === Type.sendSize ? this.keys.sent : this.keys.received, value);
      } else if (call && value !== 0) {
        const label = type.labelOf(value);
        if (label !== 0) lane.args.string(type.name, label);
        else lane.args.number(type.name, value);
      }
    }
    if (comm >= 0) {
      const root = isRoot ? this.communicators.placeOf(comm, rank) : NO_PEER;
      const id = this.communicators.idOf(comm);
      if (call) lane.op(OpKind.collective, root, 0, id, bytes, call.isNonBlocking ? recordId : 0);
      else lane.opAt(timeNs, OpKind.collective, root, 0, id, bytes);
      this.collectives++;
    } else if (call && call.fileOp !== null) lane.op(call.fileOp, 0, 0, path, bytes);
  }
}
