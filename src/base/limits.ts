/** Well above real use. Input beyond them is refused before anything is allocated for it. */
export const LIMITS = {
  /** Ranks are numbered below this. */
  ranks: 1 << 22,
  /** The threads of one trace, and also the ranks that are present. Each takes several kilobytes of heap. */
  lanes: 1 << 18,
  /** Of one rank's events. A double holds every nanosecond of 104 days. */
  spanNs: 104 * 86_400e9,
  recordBytes: 64 << 20,
  jsonNesting: 256,
  /** Deeper calls are kept, and share the last row. */
  callDepth: 1024,
  archiveEntries: 1 << 20,
  /** Compressed input may unpack to `unpackedFreeBytes` plus this many times its size. */
  unpackedRatio: 500,
  unpackedFreeBytes: 128 << 20,
} as const;

export function maxUnpackedBytes(packedBytes: number): number {
  return LIMITS.unpackedFreeBytes + LIMITS.unpackedRatio * packedBytes;
}
