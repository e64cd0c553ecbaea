import { type ColumnToPack, grown, narrow, zerosOr } from '../columns.ts';
import { NULL_PEER, OP_KIND_COUNT, OpKind } from '../ops.ts';
import * as Row from '../rows.ts';
import { INTS_PER_OP, OpAt, type WholeCall } from '../whole-call.ts';

const FIRST_CAPACITY = 1 << 15;

/** The ops of the block being built, and the totals of its lane. */
export class OpColumns {
  count = 0;
  kindCounts: number[] = [];
  sentMessages = 0;
  sentBytes = 0;
  private hasTimes = false;
  private hasModes = false;
  call = new Int32Array(FIRST_CAPACITY);
  private timeNs = new Float64Array(FIRST_CAPACITY);
  kind = new Int32Array(FIRST_CAPACITY);
  private mode = new Int32Array(FIRST_CAPACITY);
  peer = new Int32Array(FIRST_CAPACITY);
  tag = new Int32Array(FIRST_CAPACITY);
  comm = new Int32Array(FIRST_CAPACITY);
  bytes = new Float64Array(FIRST_CAPACITY);
  request = new Float64Array(FIRST_CAPACITY);

  /** The rare columns are written only where they are not 0, so they must be left clean. */
  startBlock(): void {
    if (this.hasTimes) this.timeNs.fill(0, 0, this.count);
    if (this.hasModes) this.mode.fill(0, 0, this.count);
    this.hasTimes = this.hasModes = false;
    this.count = 0;
  }

  startLane(): void {
    this.startBlock();
    this.kindCounts = new Array(OP_KIND_COUNT).fill(0);
    this.sentMessages = 0;
    this.sentBytes = 0;
  }

  /** Needs room, which `reserve` makes. */
  add(ints: Int32Array, doubles: Float64Array, row: number, call: number, timeNs: number): void {
    const index = this.count++;
    const at = row * Row.INTS_PER_ROW;
    const type = ints[at + Row.TYPE];
    const kind = (type >> 8) & 0xff;
    const peer = ints[at + Row.PEER];
    const bytes = doubles[row * Row.DOUBLES_PER_ROW + Row.BYTES];
    this.call[index] = call;
    if (call < 0) {
      this.timeNs[index] = timeNs;
      this.hasTimes = true;
    }
    if (type >> 16 !== 0) {
      this.mode[index] = type >> 16;
      this.hasModes = true;
    }
    this.kind[index] = kind;
    this.peer[index] = peer;
    this.tag[index] = ints[at + Row.TAG];
    this.comm[index] = ints[at + Row.COMM];
    this.bytes[index] = bytes;
    this.request[index] = doubles[row * Row.DOUBLES_PER_ROW + Row.REQUEST];
    this.kindCounts[kind]++;
    if ((kind === OpKind.send || kind === OpKind.pairedSend) && peer !== NULL_PEER) {
      this.sentMessages++;
      this.sentBytes += bytes;
    }
  }

  /** Writes beyond `count`, where `reserve` has made room. */
  write({ opCount, ints, bytes, requests }: WholeCall, call: number): void {
    for (let op = 0, at = 0; op < opCount; op++, at += INTS_PER_OP) {
      const index = this.count + op;
      if (ints[at + OpAt.mode] !== 0) {
        this.mode[index] = ints[at + OpAt.mode];
        this.hasModes = true;
      }
      this.call[index] = call;
      this.kind[index] = ints[at + OpAt.kind];
      this.peer[index] = ints[at + OpAt.peer];
      this.tag[index] = ints[at + OpAt.tag];
      this.comm[index] = ints[at + OpAt.comm];
      this.bytes[index] = bytes[op];
      this.request[index] = requests[op];
    }
  }

  /** Takes in the ops that were written beyond `count`. */
  extendTo(count: number): void {
    const { kind, peer, bytes, kindCounts } = this;
    for (let op = this.count; op < count; op++) {
      kindCounts[kind[op]]++;
      if (kind[op] !== OpKind.send || peer[op] === NULL_PEER) continue;
      this.sentMessages++;
      this.sentBytes += bytes[op];
    }
    this.count = count;
  }

  /** In the order that `decodeBlock` expects. */
  columns(): ColumnToPack[] {
    const { count } = this;
    return [
      narrow(this.call.subarray(0, count)),
      zerosOr(this.hasTimes, this.timeNs.subarray(0, count)),
      narrow(this.kind.subarray(0, count)),
      zerosOr(this.hasModes, this.mode.subarray(0, count)),
      ...[this.peer, this.tag, this.comm, this.bytes, this.request].map((all) => narrow(all.subarray(0, count))),
    ];
  }

  reserve(more: number): void {
    if (this.count + more <= this.call.length) return;
    const capacity = 2 * (this.count + more);
    for (const column of ['call', 'kind', 'mode', 'peer', 'tag', 'comm'] as const) {
      this[column] = grown(this[column], capacity);
    }
    for (const column of ['timeNs', 'bytes', 'request'] as const) this[column] = grown(this[column], capacity);
  }
}
