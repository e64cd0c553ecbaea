import type { LaneWriter } from '../../model/lane-writer.ts';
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
