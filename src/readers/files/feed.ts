import { grown } from '../../model/columns.ts';
import { InputError } from '../../model/findings.ts';
import { LIMITS } from '../../model/limits.ts';
import { formatBytes } from '../../model/units.ts';
import type { Chunks } from './files.ts';

/** Returned by a parser that wants no more bytes. */
export const STOP = -1;

/**
 * Parses the whole records at the start of `bytes`, and returns how many bytes it used.
 * `offset` counts the bytes of the stream before them; `isLast` says that no more will come.
 */
export type Parse = (bytes: Uint8Array, offset: number, isLast: boolean) => number;

/** Hands chunks to a parser, each with what the parser left of those before it in front. */
export async function feed(chunks: Chunks, path: string, parse: Parse): Promise<void> {
  let held = new Uint8Array(0);
  let heldLength = 0;
  let offset = 0;
  let retryLength = 0;
  for await (const chunk of chunks) {
    let bytes = chunk;
    if (heldLength > 0) {
      if (held.length < heldLength + chunk.length) held = grown(held, 2 * heldLength + chunk.length + 4096);
      held.set(chunk, heldLength);
      heldLength += chunk.length;
      // Parsing a long record anew after every small chunk would take quadratic time.
      if (heldLength < retryLength) continue;
      bytes = held.subarray(0, heldLength);
    }
    const used = parse(bytes, offset, false);
    if (used === STOP) return;
    offset += used;
    heldLength = bytes.length - used;
    if (heldLength > LIMITS.recordBytes) {
      throw new InputError(`${path}: a record is longer than ${formatBytes(LIMITS.recordBytes)}, which is the limit`);
    }
    retryLength = heldLength > 4096 ? 1.5 * heldLength : 0;
    if (held.length < heldLength) held = new Uint8Array(heldLength);
    held.set(bytes.subarray(used));
  }
  parse(held.subarray(0, heldLength), offset, true);
}
