import { InputError } from '../../base/errors.ts';
import { BIG_ENDIAN, startsChunk } from './chunks.ts';
import { Cursor } from './cursor.ts';

const MAGIC = 'OTF2\0';
const [FORMAT_AT, CHUNK_SIZES_AT] = [8, 12];
const NEWEST_FORMAT = 2;
const SION = 2;
const ZLIB = 2;
/** The library allows 256 KiB to 16 MiB. */
const [MIN_CHUNK_BYTES, MAX_CHUNK_BYTES] = [1 << 10, 1 << 26];

export interface Anchor {
  eventChunkBytes: number;
  definitionChunkBytes: number;
}

export function isAnchor(head: Uint8Array): boolean {
  return startsChunk(head) && String.fromCharCode(...head.subarray(2, 2 + MAGIC.length)) === MAGIC;
}

export function parseAnchor(bytes: Uint8Array, path: string): Anchor {
  const refuse = (cause: string): InputError => new InputError(`${path}: ${cause}`);
  if (!isAnchor(bytes)) throw refuse(bytes.length === 0 ? 'the file is empty' : 'it is not an OTF2 anchor file');
  if (bytes[FORMAT_AT] > NEWEST_FORMAT) {
    throw refuse(
      `its trace format is version ${bytes[FORMAT_AT]}, and the newest that can be read is ${NEWEST_FORMAT}`,
    );
  }
  const cursor = Object.assign(new Cursor(), { bytes, at: CHUNK_SIZES_AT, end: bytes.length });
  cursor.isBigEndian = bytes[1] === BIG_ENDIAN;
  const sizes = [cursor.fixed(8), cursor.fixed(8)];
  if (sizes.some((size) => size < MIN_CHUNK_BYTES || size > MAX_CHUNK_BYTES)) {
    throw refuse('the anchor file is damaged: its chunk sizes are impossible');
  }
  if (cursor.byte() === SION) {
    throw refuse('its events are in SION containers, which cannot be read; record with SCOREP_TRACING_USE_SION=false');
  }
  if (cursor.byte() === ZLIB) throw refuse('its files use zlib compression inside OTF2, which cannot be read');
  return { eventChunkBytes: sizes[0], definitionChunkBytes: sizes[1] };
}
