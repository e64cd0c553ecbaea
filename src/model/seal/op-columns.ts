import { type ColumnToPack, grown, narrow } from '../columns.ts';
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
  call = new Int32Array(FIRST_CAPACITY);
  private timeNs = new Float64Array(FIRST_CAPACITY);
  kind = new Int32Array(FIRST_CAPACITY);
  private mode = new Int32Array(FIRST_CAPACITY);
  peer = new Int32Array(FIRST_CAPACITY);
  tag = new Int32Array(FIRST_CAPACITY);
  comm = new Int32Array(FIRST_CAPACITY);
  bytes = new Float64Array(FIRST_CAPACITY);
  request = new Float64Array(FIRST_CAPACITY);

  /** Calls that come in order leave these two columns as they find them. */
  startBlock(): void {
    this.timeNs.fill(0, 0, this.count);
    this.mode.fill(0, 0, this.count);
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
    this.call[index] = call;
    if (call < 0) this.timeNs[index] = timeNs;
    this.mode[index] = ints[at + Row.TYPE] >> 16;
    this.kind[index] = (ints[at + Row.TYPE] >> 8) & 0xff;
    this.peer[index] = ints[at + Row.PEER];
    this.tag[index] = ints[at + Row.TAG];
    this.comm[index] = ints[at + Row.COMM];
    this.bytes[index] = doubles[row * Row.DOUBLES_PER_ROW + Row.BYTES];
    this.request[index] = doubles[row * Row.DOUBLES_PER_ROW + Row.REQUEST];
  }

  /** Needs room, which `reserve` makes. */
  addAllOf({ opCount, ints, bytes, requests }: WholeCall, call: number): void {
    for (let op = 0, at = 0; op < opCount; op++, at += INTS_PER_OP) {
      const index = this.count++;
      this.call[index] = call;
      this.mode[index] = ints[at + OpAt.mode];
      this.kind[index] = ints[at + OpAt.kind];
      this.peer[index] = ints[at + OpAt.peer];
      this.tag[index] = ints[at + OpAt.tag];
      this.comm[index] = ints[at + OpAt.comm];
      this.bytes[index] = bytes[op];
      this.request[index] = requests[op];
    }
  }

  /** Adds the block's ops to the lane's totals, and gives their columns in the order that `decodeBlock` expects. */
  finishBlock(): ColumnToPack[] {
    const { count, call, timeNs, kind, mode, peer, tag, comm, bytes, request } = this;
    this.addToTotals();
    return [call, timeNs, kind, mode, peer, tag, comm, bytes, request].map((all) => narrow(all.subarray(0, count)));
  }

  private addToTotals(): void {
    const { count, kind, peer, bytes, kindCounts } = this;
    for (let op = 0; op < count; op++) {
      kindCounts[kind[op]]++;
      if ((kind[op] !== OpKind.send && kind[op] !== OpKind.pairedSend) || peer[op] === NULL_PEER) continue;
      this.sentMessages++;
      this.sentBytes += bytes[op];
    }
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
