import { ArgWriter } from '../../model/args.ts';
import { grown } from '../../model/columns.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { ANY_SOURCE, ANY_TAG, isFileOp, MAYBE_CANCELLED, OpKind } from '../../model/ops.ts';
import type { StringId } from '../../model/strings.ts';
import { INTS_PER_OP, OpAt, type WholeCall } from '../../model/whole-call.ts';

const FIRST_CAPACITY = 16;

/** MPI_Isendrecv has one request, and the model needs one for each half: the send's is this much higher. */
export const SEND_HALF = 2 ** 45;

/** The call that a thread has entered. Its records arrive before its end, which the lane needs first. */
export class OpenCall implements WholeCall {
  isOpen = false;
  name: StringId = 0;
  /** 0 for none. */
  stack = 0;
  startNs = Infinity;
  endNs = Infinity;
  count = 1;
  readonly args = new ArgWriter();
  opCount = 0;
  /** The ops before this one belong to a request already. */
  private boundCount = 0;
  private hasStatus = false;
  ints = new Int32Array(FIRST_CAPACITY * INTS_PER_OP);
  bytes = new Float64Array(FIRST_CAPACITY);
  requests = new Float64Array(FIRST_CAPACITY);

  open(name: StringId): void {
    this.isOpen = true;
    this.name = name;
    this.count = 1;
    this.opCount = this.boundCount = this.args.length = 0;
    this.hasStatus = false;
  }

  add(kind: OpKind, peer: number, tag: number, comm: number, bytes: number, request: number, mode: number): void {
    if (this.opCount === this.bytes.length) this.grow();
    const { ints } = this;
    const op = this.opCount++;
    const at = op * INTS_PER_OP;
    ints[at + OpAt.kind] = kind;
    ints[at + OpAt.peer] = peer;
    ints[at + OpAt.tag] = tag;
    ints[at + OpAt.comm] = comm;
    ints[at + OpAt.mode] = mode;
    this.bytes[op] = bytes;
    this.requests[op] = request;
  }

  /** Gives the newest ops their request. True if they are a send and a receive. */
  bind(request: number): boolean {
    const { ints, boundCount, opCount } = this;
    for (let op = boundCount; op < opCount; op++) {
      if (!isFileOp(ints[op * INTS_PER_OP + OpAt.kind])) this.requests[op] = request;
    }
    this.boundCount = opCount;
    const isExchange = opCount - boundCount === 2 && ints[boundCount * INTS_PER_OP + OpAt.kind] === OpKind.send;
    if (isExchange) this.requests[boundCount] = request + SEND_HALF;
    return isExchange;
  }

  hasRequest(): boolean {
    return this.boundCount > 0;
  }

  /** Resolves a blocking receive; false if the call has posted none. */
  receive(source: number, tag: number, bytes: number): boolean {
    const { ints } = this;
    const at = (this.opCount - 1) * INTS_PER_OP;
    if (at < 0 || ints[at + OpAt.kind] !== OpKind.receivePosted) return false;
    if (ints[at + OpAt.peer] !== ANY_SOURCE && ints[at + OpAt.tag] !== ANY_TAG) this.opCount--;
    this.add(OpKind.received, source, tag, ints[at + OpAt.comm], bytes, 0, 0);
    this.hasStatus = true;
    return true;
  }

  /** Of the requests that the call has freed. */
  markMaybeCancelled(): void {
    for (let op = 0; op < this.opCount; op++) this.ints[op * INTS_PER_OP + OpAt.mode] = MAYBE_CANCELLED;
  }

  /** What a file call really moved, in place of what it asked for. */
  setFileBytes(bytes: number): void {
    for (let op = 0; op < this.opCount; op++) {
      const kind = this.ints[op * INTS_PER_OP + OpAt.kind];
      if (kind === OpKind.fileRead || kind === OpKind.fileWrite) this.bytes[op] = bytes;
    }
  }

  /** A call that returned an error has posted nothing, though it may have ended requests or taken a message. */
  fail(): void {
    if (this.hasStatus) return;
    this.setFileBytes(0);
    const count = this.opCount;
    this.opCount = 0;
    for (let op = 0; op < count; op++) {
      const [kind, peer, tag, comm, mode] = this.ints.subarray(op * INTS_PER_OP);
      const isEnding = (kind >= OpKind.received && kind <= OpKind.cancelled) || kind === OpKind.released;
      if (isEnding || isFileOp(kind))
        this.add(kind as OpKind, peer, tag, comm, this.bytes[op], this.requests[op], mode);
    }
  }

  writeTo(lane: LaneWriter): void {
    lane.wholeCall(this);
    this.isOpen = false;
  }

  private grow(): void {
    this.ints = grown(this.ints, 2 * this.ints.length);
    this.bytes = grown(this.bytes, 2 * this.bytes.length);
    this.requests = grown(this.requests, 2 * this.requests.length);
  }
}
