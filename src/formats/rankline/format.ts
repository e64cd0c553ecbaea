// The layout of a `.rkl` file, as docs/trace-format.md describes it. It mirrors capture/src/log/format.h.

export const MAGIC = 'RANKLINE';
export const VERSION = 2;
export const HEADER_BYTES = 272;
export const CHUNK_MAGIC = 0x4b4e4843;
export const CHUNK_HEADER_BYTES = 16;
/** In place of a thread's number. The one above it marks a free chunk. */
export const SUMMARY_CHUNK = 0xfffffffe;

/** Byte offsets within the header. */
export const HeaderAt = {
  version: 8,
  firstChunkOffset: 12,
  rank: 16,
  worldSize: 20,
  launcherRank: 24,
  launcherSize: 28,
  pid: 32,
  stopErrno: 36,
  originEpochNs: 40,
  lastAliveNs: 48,
  droppedEvents: 56,
  hasExited: 64,
  job: 68,
  host: 72,
  program: 144,
  recordId: 256,
  summary: 264,
  gapCause: 268,
} as const;

export const Tag = {
  nextChunk: 1,
  name: 2,
  info: 3,
  enterMpi: 4,
  enterIo: 5,
  leave: 6,
  leaveFolded: 7,
  failed: 8,
  text: 9,
  send: 10,
  receive: 11,
  probe: 12,
  collective: 13,
  target: 14,
  prepared: 15,
  status: 16,
  request: 17,
  await: 18,
  completed: 19,
  received: 20,
  cancelled: 21,
  released: 22,
  members: 23,
  communicator: 24,
  file: 25,
  bytes: 26,
  begin: 27,
  end: 28,
  event: 29,
  eventName: 30,
  valueName: 31,
  step: 32,
  toolEvent: 33,
  counter: 34,
  dropped: 35,
  number: 36,
  communicatorName: 37,
  position: 38,
  escaped: 39,
  path: 40,
  threadEnd: 41,
  gap: 42,
  gapEnd: 43,
  droppedCalls: 44,
  droppedEvents: 45,
  droppedOperations: 46,
  maker: 47,
} as const;

export const FIRST_STACK_TAG = 96;

/** By tag: how many numbers a record starts with that are read before it is looked at. */
export function numberCountsOf(version: number): Uint8Array {
  // Version 2 added a stack to entries, and a signature to receives and collectives.
  const added = version > 1 ? 1 : 0;
  const tagsByCount: [number, (keyof typeof Tag)[]][] = [
    [1, ['name', 'path', 'leave', 'escaped', 'threadEnd', 'failed', 'text', 'number', 'bytes']],
    [1, ['request', 'await', 'completed', 'cancelled', 'released']],
    [2, ['begin', 'end', 'event', 'step', 'toolEvent', 'position']],
    [2 + added, ['enterMpi', 'enterIo']],
    [3, ['probe', 'status', 'file', 'counter']],
    [3 + added, ['receive']],
    [4, ['target', 'members', 'communicator']],
    [4 + added, ['collective']],
    [5, ['send', 'received']],
  ];
  const counts = new Uint8Array(256);
  for (const [count, names] of tagsByCount) for (const name of names) counts[Tag[name]] = count;
  return counts;
}

export const GapCause = { maxSize: 1, ulimit: 2, disk: 3 } as const;

/** Stored in place of a peer or a root. A tag of `any` is the wildcard too. */
export const Peer = { any: -1, null: -2, isRoot: -3, noRoot: -4 } as const;
export const Direction = { none: 0, reads: 1, writes: 2 } as const;
/** Other communicators count on from `self`. */
export const CommId = { unknown: 0, world: 1, self: 2 } as const;
