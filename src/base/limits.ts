/** Well above real use. Input beyond them is refused before anything is allocated for it. */
export const LIMITS = {
  ranks: 1 << 22,
  /** Threads that hold events, in one file. */
  lanes: 1 << 20,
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
