import type { OpKind } from './ops.ts';

/** The stretch of one thread whose events were dropped. It may hold a few calls that were kept for their requests. */
export interface LaneGap {
  /** The key of the lane. */
  lane: string;
  fromNs: number;
  toNs: number;
  callCount: number;
}

/** The dropped sends or receives of one channel, or the dropped collectives of one communicator. */
export interface DroppedOps {
  kind: typeof OpKind.send | typeof OpKind.received | typeof OpKind.collective;
  comm: number;
  peer: number;
  /** `ANY_TAG` where a program used too many tags for each to be counted. */
  tag: number;
  count: number;
  /** Only of sends. */
  bytes: number;
}

/** What a recorder dropped from the middle of a process's file, to bound its size. Times are those of its lanes. */
export interface Gap {
  /** Over all threads that lost ops, or if none did, over all that lost anything. */
  fromNs: number;
  toNs: number;
  lanes: LaneGap[];
  ops: DroppedOps[];
}
