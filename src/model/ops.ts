/**
 * An op is one fact about a call: a send, a finished request, a file write. A call has any number of them.
 * Ops share the fields `peer`, `tag`, `comm`, `bytes`, `request` and `mode`; those that a kind does not name are 0.
 * A peer is a rank within `comm`. A request id is not 0, belongs to one process, and may be reused once it has ended.
 */
export const OpKind = {
  /** A message to `peer`. With a `request` the call does not block. Each start of a persistent send is one. */
  send: 0,
  /**
   * A receive as posted, wildcards included. With a `request` the call does not block. A blocking receive needs
   * one only when it has a wildcard or never returned.
   */
  receivePosted: 1,
  /** A message from `peer`, as resolved, on the call that completed it. `request` names its `receivePosted`, if any. */
  received: 2,
  /** A `request` other than a receive has completed. */
  completed: 3,
  /** A `request` was cancelled: its send or receive never happened. */
  cancelled: 4,
  /** A Wait call that never returned waits for `request`. */
  awaited: 5,
  /** A blocking probe, as posted. It takes no message. */
  probe: 6,
  /** A collective on `comm`, those that create communicators included. `peer` is the root or `NO_PEER`, and `mode` a `Flow`. */
  collective: 7,
  /** In file ops, `comm` is the string id of the path. */
  fileRead: 8,
  fileWrite: 9,
  fileOther: 10,
  /** One-sided transfers to and from `peer`. */
  put: 11,
  get: 12,
  /** The ends of a message that the trace itself pairs: both hold the same `request`, unique in the trace. */
  pairedSend: 13,
  pairedReceive: 14,
  /** The ends of an arrow that is no message, such as a kernel launch. Paired in the same way. */
  flowOut: 15,
  flowIn: 16,
  /** A `request` was freed while active: it will complete unseen, unless its `mode` is `MAYBE_CANCELLED`. */
  released: 17,
} as const;
export type OpKind = (typeof OpKind)[keyof typeof OpKind];

export const OP_KIND_COUNT = Object.keys(OpKind).length;

export const SendMode = { standard: 0, synchronous: 1, buffered: 2, ready: 3 } as const;

/** For a verb such as `issend`, as `mpiVerbOf` spells it. */
export function sendModeOf(verb: string): number {
  const letter = /^i?([sbr])send/.exec(verb)?.[1];
  if (letter === undefined) return SendMode.standard;
  return letter === 's' ? SendMode.synchronous : letter === 'b' ? SendMode.buffered : SendMode.ready;
}

/** The request was cancelled and then freed, so the program never learnt whether its send or receive happened. */
export const MAYBE_CANCELLED = 1;

export const NO_PEER = -1;
export const ANY_SOURCE = -2;
/** `MPI_PROC_NULL`. An op with this peer is no message. */
export const NULL_PEER = -3;
export const ANY_TAG = -1;

export function isFileOp(kind: number): boolean {
  return kind >= OpKind.fileRead && kind <= OpKind.fileOther;
}

/** For the name of a call that works on a file. */
export function fileOpOf(name: string): OpKind {
  if (/read(?!dir|link)|get[sc]$|scanf|^recv/i.test(name)) return OpKind.fileRead;
  return /write|put[sc]$|printf|^send/i.test(name) ? OpKind.fileWrite : OpKind.fileOther;
}

export const WORLD_COMM = 0;
export const SELF_COMM = 1;
export const UNKNOWN_COMM = -1;
/** Readers number other communicators from here. An id is never reused within a process, though MPI's handles are. */
export const FIRST_OWN_COMM = 2;

/** How a communicator was made, for traces that do not list members and to tell duplicates apart. */
export interface CommunicatorOrigin {
  parent: number;
  /** The creating call, as `mpiVerbOf` spells it: `comm_split`, `cart_create`. */
  verb: string;
  /** How many creating calls this process had made on `parent` before, those that gave it no communicator included. */
  ordinal: number;
  color?: number;
  key?: number;
  dims?: number[];
  remains?: number[];
}

export interface Communicator {
  /** What the user would recognise: its name or its handle. */
  label: string;
  /** World ranks, in the communicator's own order. */
  members?: Int32Array;
  /** The other group of an intercommunicator; peers count in it. */
  remoteMembers?: Int32Array;
  origin?: CommunicatorOrigin;
  /** With a topology: the world ranks that this process receives from in a neighbourhood collective. */
  sources?: Int32Array;
}
