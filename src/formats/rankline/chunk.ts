import { LIMITS } from '../../base/limits.ts';
import { CHUNK_HEADER_BYTES, CHUNK_MAGIC } from './format.ts';

export interface ChunkHeader {
  /** Where it starts in the file. */
  offset: number;
  size: number;
  thread: number;
  sequence: number;
}

export function wordsAt(bytes: Uint8Array, at: number, count: number): number[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset + at, 4 * count);
  return Array.from({ length: count }, (_, word) => view.getUint32(4 * word, true));
}

/** `blank` is space that the process had claimed, but not yet begun to fill. */
export function parseChunkHeader(bytes: Uint8Array, offset: number): ChunkHeader | 'blank' | 'cut' | 'damaged' {
  if (bytes.length < CHUNK_HEADER_BYTES) return 'cut';
  const [magic, size, thread, sequence] = wordsAt(bytes, 0, 4);
  if (magic === 0) return 'blank';
  const isSound = magic === CHUNK_MAGIC && size > CHUNK_HEADER_BYTES && size <= LIMITS.recordBytes / 2;
  return isSound ? { offset, size, thread, sequence } : 'damaged';
}
