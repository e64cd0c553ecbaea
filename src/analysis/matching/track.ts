import { objectList } from '../../base/object-list.ts';
import type { TimeMap } from '../../model/clock.ts';
import type { Lane, Process } from '../../model/trace.ts';
import { Ring } from '../base/ring.ts';
import type { Attendance } from './collectives.ts';
import type { MessageEnd } from './message-end.ts';
import { ReceiveOrder } from './receive-order.ts';
import { RequestTable } from './request-table.ts';

export type Request = MessageEnd | Attendance;

/** What matching keeps for a process. */
export class Endpoint {
  readonly requests = new RequestTable();
  readonly receiveOrder = new ReceiveOrder();
  readonly tracks: Track[] = [];
  /** The tracks whose ops MPI's ordering rules apply to. */
  mpiTracks: Track[] = [];
  /** All of its ops have been seen. */
  isSwept = false;

  constructor(
    readonly process: Process,
    readonly cancels: boolean,
    /** The trace says what became of its send requests, so they are worth keeping. */
    readonly endsRequests: boolean,
    /** The trace does not show which of its receives could have taken another message. */
    readonly hidesWildcards: boolean,
  ) {}
}

/** What matching keeps for a lane. */
export class Track {
  /** Completed receives in the order of their ops, until they and all before them have their sends. */
  readonly receipts = new Ring<MessageEnd>();
  /** Its lane's. */
  readonly index: number;
  /** The row of its innermost call that never returned, or -2. */
  readonly openRow: number;
  /** What that call waits for. Null stands for a request that the trace does not describe. */
  readonly awaited: (Request | null)[] = [];
  probe: MessageEnd | null = null;
  /** The last blocking receive that had a wildcard. */
  blockingPostRow = -2;
  /** What the call in `deferredRow` waits for, once it has posted all. */
  readonly deferred = objectList<MessageEnd>();
  deferredRow = -2;

  constructor(
    readonly lane: Lane,
    readonly endpoint: Endpoint,
    /** To the aligned axis. */
    readonly map: TimeMap,
    openRow: number | undefined,
  ) {
    this.index = lane.index;
    this.openRow = openRow ?? -2;
    endpoint.tracks.push(this);
  }
}
