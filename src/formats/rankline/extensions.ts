import type { LaneWriter } from '../../model/lane-writer.ts';
import type { OpKind } from '../../model/ops.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { ProcessFacts } from '../../model/records.ts';
import type { Cursor } from './cursor.ts';
import { MpiArguments } from './mpi-arguments.ts';
import type { OpenCall } from './open-call.ts';
import type { ProcessState } from './process-state.ts';
import { StackRecords } from './stack-records.ts';

/** One thread's records, as far as they have been read. */
export interface ThreadRecords {
  readonly cursor: Cursor;
  readonly call: OpenCall;
  readonly lane: LaneWriter;
  /** Reads a time field. */
  time(): number;
  /** Reads a request field. */
  request(): number;
}

/** Reads a family of records, for one file. */
export interface Extension {
  /** Reads the fields that follow `tag`; false if the tag is not its own. */
  read(tag: number, thread: ThreadRecords): boolean;
  /** Hears of each send, receive and collective that has a signature, before its op is added to `thread.call`. */
  signed?(signature: number, kind: OpKind, thread: ThreadRecords): void;
  finish?(): void;
}

export type ExtensionMaker = (state: ProcessState, process: ProcessFacts, builder: PartBuilder) => Extension;

export const EXTENSIONS: ExtensionMaker[] = [
  (state, process, builder) => new StackRecords(state, process, builder),
  (state) => new MpiArguments(state),
];
