import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatBytes } from '../../base/units.ts';
import { grown } from '../../model/columns.ts';
import type { Chunks } from './files.ts';

/** Returned by a parser that wants no more bytes. */
export const STOP = -1;

/**
 * Parses the whole records at the start of `bytes`, and returns how many bytes it used.
 * `offset` counts the bytes of the stream before them; `isLast` says that no more will come.
 */
export type Parse = (bytes: Uint8Array, offset: number, isLast: boolean) => number;

/** With four times what is held, enough to finish nearly any record that a chunk's edge has cut. */
const SEAM_BYTES = 1 << 11;

class Feeder {
  isStopped = false;
  private held = new Uint8Array(0);
  private heldLength = 0;
  private offset = 0;
  private retryLength = 0;

  constructor(
    private readonly path: string,
    private readonly parse: Parse,
  ) {}

  take(chunk: Uint8Array): void {
    if (this.heldLength === 0) {
      this.parseAndHold(chunk);
      return;
    }
    // Only the seam is copied; once the parser is past it, it goes on in the chunk itself.
    const seam = Math.min(SEAM_BYTES + 4 * this.heldLength, chunk.length);
    this.append(chunk.subarray(0, seam));
    if (seam === chunk.length || this.isStopped) return;
    if (this.heldLength <= seam) this.parseAndHold(chunk.subarray(seam - this.heldLength));
    else this.append(chunk.subarray(seam));
  }

  end(): void {
    this.parse(this.held.subarray(0, this.heldLength), this.offset, true);
  }

  private append(bytes: Uint8Array): void {
    // The parser must see a long record just as it passes the limit, and not only once it is whole.
    const room = LIMITS.recordBytes + 1 - this.heldLength;
    if (bytes.length > room) {
      this.append(bytes.subarray(0, room));
      if (!this.isStopped) this.append(bytes.subarray(room));
      return;
    }
    const length = this.heldLength + bytes.length;
    if (this.held.length < length) this.held = grown(this.held, length + this.heldLength + 4096);
    this.held.set(bytes, this.heldLength);
    this.heldLength = length;
    // Parsing a long record anew after every small chunk would take quadratic time.
    if (length >= Math.min(this.retryLength, LIMITS.recordBytes + 1)) this.parseAndHold(this.held.subarray(0, length));
  }

  private parseAndHold(bytes: Uint8Array): void {
    const used = this.parse(bytes, this.offset, false);
    this.isStopped = used === STOP;
    if (this.isStopped) return;
    this.offset += used;
    this.heldLength = bytes.length - used;
    if (this.heldLength > LIMITS.recordBytes) {
      throw new InputError(
        `${this.path}: a record is longer than ${formatBytes(LIMITS.recordBytes)}, which is the limit`,
      );
    }
    this.retryLength = this.heldLength > 4096 ? 1.5 * this.heldLength : 0;
    if (this.held.length < this.heldLength) this.held = new Uint8Array(this.heldLength);
    this.held.set(bytes.subarray(used));
  }
}

/** Hands chunks to a parser, each with what the parser left of those before it in front. */
export async function feed(chunks: Chunks, path: string, parse: Parse): Promise<void> {
  const feeder = new Feeder(path, parse);
  for await (const chunk of chunks) {
    feeder.take(chunk);
    if (feeder.isStopped) return;
  }
  feeder.end();
}
