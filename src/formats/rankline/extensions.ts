import type { LaneWriter } from '../../model/lane-writer.ts';
import type { OpKind } from '../../model/ops.ts';
import type { Cursor } from './cursor.ts';
import type { OpenCall } from './open-call.ts';

/** One thread's records, as far as they have been read. */
export interface ThreadRecords {
  readonly cursor: Cursor;
  readonly call: OpenCall;
  readonly lane: LaneWriter;
}

/** Reads a family of records, for one file. */
export interface Extension {
  /** Reads the fields that follow `tag`; false if the tag is not its own. */
  read(tag: number, thread: ThreadRecords): boolean;
}

export interface Signatures extends Extension {
  /** Hears of each send, receive and collective that has a signature, before its op is added to `thread.call`. */
  signed(signature: number, kind: OpKind, thread: ThreadRecords): void;
}
