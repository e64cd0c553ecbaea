/** A file, or a member of an archive. It survives a structured clone. */
export interface TraceFile {
  /** With forward slashes, from the folder that the user gave, that folder's name included. */
  path: string;
  /** The stored bytes. */
  size: number;
  /** What the platform needs to read it: a Blob in the page, a path in Node. */
  source: unknown;
  /** Where it starts within the source. */
  offset?: number;
  /** A zip member that must be inflated, and the CRC-32 of what that gives. */
  isDeflated?: boolean;
  checksum?: number;
  /** For a sparse tar member: the parts that are stored, one after another. The rest is zeros, and counts in `size`. */
  extents?: { from: number; length: number }[];
}

/** `offset` counts from the start of the archive. */
export type ArchiveMember = Omit<TraceFile, 'path' | 'source'> & { name: string; offset: number };

/** A chunk is good only until the next one is asked for: its memory is used again. */
export type ByteStream = AsyncIterable<Uint8Array>;

export async function* asByteStream(bytes: Uint8Array): ByteStream {
  yield bytes;
}
