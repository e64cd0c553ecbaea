// Every file but the anchor is a row of chunks of one size. Each has a header, then whole records, then padding.

import { feed, STOP } from '../files/feed.ts';
import type { ByteStream } from '../files/trace-file.ts';
import { Cursor } from './cursor.ts';

const CHUNK_HEADER = 3;
const LITTLE_ENDIAN = 0x42;
export const BIG_ENDIAN = 0x23;
export const TIMESTAMP = 5;

const HEADER_BYTES = 18;
const [END_OF_CHUNK, END_OF_BUFFER, END_OF_FILE] = [0, 1, 2];
const LONG_LENGTH = 255;

/** The events that are one packed integer, with no length in front. */
const IS_BARE_EVENT = new Uint8Array(256);
for (const kind of [12, 13, 16, 17, 20, 21, 24, 28, 29, 30]) IS_BARE_EVENT[kind] = 1;

export function startsChunk(bytes: Uint8Array, at = 0): boolean {
  return bytes[at] === CHUNK_HEADER && (bytes[at + 1] === LITTLE_ENDIAN || bytes[at + 1] === BIG_ENDIAN);
}

/** Frames the records of a file. Damage costs the rest of its chunk. */
export abstract class ChunkParser {
  protected readonly cursor = new Cursor();
  /** The file's end mark was reached. */
  isComplete = false;
  /** Where chunks could not be followed. */
  readonly brokenAt: number[] = [];
  /** Where the current record starts in the file. */
  protected recordOffset = 0;
  private chunkEnd = 0;
  private isSkipping = false;

  constructor(
    private readonly chunkBytes: number,
    private readonly holdsEvents: boolean,
  ) {}

  async parse(chunks: ByteStream, path: string): Promise<void> {
    await feed(chunks, path, (bytes, offset) => this.records(bytes, offset));
  }

  /** The cursor is on the record's fields. */
  protected abstract record(kind: number): void;

  private records(bytes: Uint8Array, offset: number): number {
    const { cursor } = this;
    cursor.bytes = bytes;
    for (let at = 0; ; ) {
      if (this.isSkipping) at = Math.min(bytes.length, this.chunkEnd - offset);
      if (at >= bytes.length) return bytes.length;
      if (offset + at === this.chunkEnd) {
        if (at + HEADER_BYTES > bytes.length) return at;
        this.startChunk(bytes, at, offset);
        at += HEADER_BYTES;
        continue;
      }
      const kind = bytes[at];
      if (kind <= END_OF_FILE) {
        // In the last chunk of a file, the end mark is followed by one more byte.
        if (kind === END_OF_FILE && (at + 1 === bytes.length || bytes[at + 1] === END_OF_BUFFER)) {
          this.isComplete = true;
          return STOP;
        }
        if (kind !== END_OF_CHUNK) this.brokenAt.push(offset + at);
        this.isSkipping = true;
        continue;
      }
      const end = this.frame(kind, at);
      if (offset + end > this.chunkEnd && end !== Infinity) {
        this.brokenAt.push(offset + at);
        this.isSkipping = true;
      } else if (end > bytes.length) return at;
      else {
        cursor.end = end;
        this.recordOffset = offset + at;
        this.record(kind);
        at = end;
      }
    }
  }

  private startChunk(bytes: Uint8Array, at: number, offset: number): void {
    this.chunkEnd += this.chunkBytes;
    this.isSkipping = !startsChunk(bytes, at);
    if (this.isSkipping) this.brokenAt.push(offset + at);
    this.cursor.isBigEndian = bytes[at + 1] === BIG_ENDIAN;
  }

  /** Puts the cursor on the fields of the record at `at`, and gives its end; Infinity until its length has arrived. */
  private frame(kind: number, at: number): number {
    const { cursor } = this;
    const { bytes } = cursor;
    cursor.at = at + 1;
    if (this.holdsEvents && kind === TIMESTAMP) return at + 9;
    if (at + 2 > bytes.length) return Infinity;
    const length = bytes[at + 1];
    if (this.holdsEvents && IS_BARE_EVENT[kind] === 1) return at + 2 + (length === LONG_LENGTH ? 0 : length);
    cursor.at = at + 2;
    if (length !== LONG_LENGTH) return at + 2 + length;
    if (at + 10 > bytes.length) return Infinity;
    cursor.end = at + 10;
    return at + 10 + cursor.fixed(8);
  }
}
