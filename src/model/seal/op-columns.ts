import { type ColumnToPack, grown, narrow } from '../columns.ts';
import { NULL_PEER, OP_KIND_COUNT, OpKind } from '../ops.ts';
import * as Row from '../rows.ts';
import type { ChunkCursor } from './chunk-cursor.ts';

const FIRST_CAPACITY = 1 << 14;

/** The ops of the block being built, and the totals of its lane. */
export class OpColumns {
  count = 0;
  kindCounts: number[] = [];
  sentMessages = 0;
  sentBytes = 0;
  private call = new Int32Array(FIRST_CAPACITY);
  private timeNs = new Float64Array(FIRST_CAPACITY);
  private kind = new Int32Array(FIRST_CAPACITY);
  private mode = new Int32Array(FIRST_CAPACITY);
  private peer = new Int32Array(FIRST_CAPACITY);
  private tag = new Int32Array(FIRST_CAPACITY);
  private comm = new Int32Array(FIRST_CAPACITY);
  private bytes = new Float64Array(FIRST_CAPACITY);
  private request = new Float64Array(FIRST_CAPACITY);

  startLane(): void {
    this.count = 0;
    this.kindCounts = new Array(OP_KIND_COUNT).fill(0);
    this.sentMessages = 0;
    this.sentBytes = 0;
  }

  add({ ints, doubles }: ChunkCursor, row: number, call: number, timeNs: number): void {
    if (this.count === this.call.length) this.grow();
    const index = this.count++;
    const at = row * Row.INTS_PER_ROW;
    const kind = (ints[at + Row.TYPE] >> 8) & 0xff;
    const bytes = doubles[row * Row.DOUBLES_PER_ROW + Row.BYTES];
    this.call[index] = call;
    this.timeNs[index] = call < 0 ? timeNs : 0;
    this.kind[index] = kind;
    this.mode[index] = ints[at + Row.TYPE] >> 16;
    this.peer[index] = ints[at + Row.PEER];
    this.tag[index] = ints[at + Row.TAG];
    this.comm[index] = ints[at + Row.COMM];
    this.bytes[index] = bytes;
    this.request[index] = doubles[row * Row.DOUBLES_PER_ROW + Row.REQUEST];
    this.kindCounts[kind]++;
    if ((kind === OpKind.send || kind === OpKind.pairedSend) && ints[at + Row.PEER] !== NULL_PEER) {
      this.sentMessages++;
      this.sentBytes += bytes;
    }
  }

  /** In the order that `decodeBlock` expects. */
  columns(): ColumnToPack[] {
    const { call, timeNs, kind, mode, peer, tag, comm, bytes, request } = this;
    return [call, timeNs, kind, mode, peer, tag, comm, bytes, request].map((all) =>
      narrow(all.subarray(0, this.count)),
    );
  }

  private grow(): void {
    for (const column of ['call', 'kind', 'mode', 'peer', 'tag', 'comm'] as const) {
      this[column] = grown(this[column], 2 * this.count);
    }
    for (const column of ['timeNs', 'bytes', 'request'] as const) this[column] = grown(this[column], 2 * this.count);
  }
}
