import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatBytes } from '../../base/units.ts';
import { grown } from '../../model/columns.ts';
import type { ByteStream } from './trace-file.ts';

const SPARE_BYTES = 4096;

/** Returned by a parser that wants no more bytes. */
export const STOP = -1;

/**
 * Parses the whole records at the start of `bytes`, and returns how many bytes it used.
 * `offset` counts the bytes of the stream before them; `isLast` says that no more will come.
 */
export type Parse = (bytes: Uint8Array, offset: number, isLast: boolean) => number;

/** Hands chunks to a parser, each with what the parser left of those before it in front. */
export async function feed(chunks: ByteStream, path: string, parse: Parse): Promise<void> {
  let held = new Uint8Array(0);
  let [length, offset, retryLength] = [0, 0, 0];
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; ) {
      // The parser must see a long record just as it passes the limit, and not only once it is whole.
      const more = chunk.subarray(at, at + LIMITS.recordBytes + 1 - length);
      if (held.length < length + more.length) held = grown(held, 2 * length + more.length + SPARE_BYTES);
      held.set(more, length);
      at += more.length;
      length += more.length;
      if (length < retryLength) continue;
      const used = parse(held.subarray(0, length), offset, false);
      if (used === STOP) return;
      held.copyWithin(0, used, length);
      offset += used;
      length -= used;
      if (length > LIMITS.recordBytes)
        throw new InputError(`${path}: a record is longer than ${formatBytes(LIMITS.recordBytes)}, which is the limit`);
      // Parsing a long record anew after every small chunk would take quadratic time.
      retryLength = length > SPARE_BYTES ? Math.min(1.5 * length, LIMITS.recordBytes + 1) : 0;
    }
  }
  parse(held.subarray(0, length), offset, true);
}
