import crc32 from 'crc-32';
import { Gunzip, Inflate } from 'fflate';
import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { formatBytes } from '../../base/units.ts';
import type { Chunks, TraceFile } from './files.ts';

/** Deflate can swell a thousandfold, so small steps keep the output of one step small. */
const PACKED_STEP_BYTES = 1 << 15;

interface Unpacker {
  ondata: (data: Uint8Array<ArrayBuffer>, final: boolean) => void;
  onmember?: (offset: number) => void;
  push(chunk: Uint8Array, final?: boolean): void;
}

/** `checksumOf` gives the CRC-32 that the output should have, from the input's last eight bytes. */
async function* unpacked(
  chunks: Chunks,
  unpacker: Unpacker,
  file: TraceFile,
  checksumOf: (tail: DataView) => number | undefined,
): Chunks {
  const maxBytes = LIMITS.unpackedFreeBytes + LIMITS.unpackedRatio * file.size;
  const ready: Uint8Array[] = [];
  let totalBytes = 0;
  let checksum = 0;
  let tail: number[] = new Array(8).fill(0);
  // Of a gzip file with several members, only the last one's checksum is at hand.
  unpacker.onmember = () => {
    checksum = 0;
  };
  unpacker.ondata = (data) => {
    checksum = crc32.buf(data, checksum);
    totalBytes += data.length;
    if (data.length > 0) ready.push(data);
  };
  for await (const chunk of chunks) {
    tail = [...tail, ...chunk.subarray(-8)].slice(-8);
    for (let at = 0; at < chunk.length; at += PACKED_STEP_BYTES) {
      // A copy, since the unpacker keeps the unread end of its input.
      unpacker.push(new Uint8Array(chunk.subarray(at, at + PACKED_STEP_BYTES)));
      if (totalBytes > maxBytes) {
        throw new InputError(
          `${file.path}: unpacks to more than ${formatBytes(maxBytes)}, the limit for its size; unpack it first`,
        );
      }
      yield* ready.splice(0);
    }
  }
  unpacker.push(new Uint8Array(0), true);
  yield* ready;
  if (((checksumOf(new DataView(new Uint8Array(tail).buffer)) ?? checksum) | 0) !== checksum) {
    throw new Error('its checksum does not match, so some of what was read may be wrong');
  }
}

/** Lets `choose` see the first bytes before it says how to decode the stream. */
async function* byHead(chunks: Chunks, headBytes: number, choose: (head: Uint8Array, all: Chunks) => Chunks): Chunks {
  const iterator = chunks[Symbol.asyncIterator]();
  let head: Uint8Array = new Uint8Array(0);
  async function* all(): Chunks {
    if (head.length > 0) yield head;
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield next.value;
  }
  try {
    while (head.length < headBytes) {
      const before = [...head];
      const next = await iterator.next();
      if (next.done) break;
      head =
        next.value.length >= headBytes && before.length === 0
          ? next.value
          : Uint8Array.from([...before, ...next.value]);
    }
    yield* choose(head, all());
  } finally {
    await iterator.return?.();
  }
}

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b && head[2] === 8;
}

export function gunzipped(chunks: Chunks, file: TraceFile): Chunks {
  return byHead(chunks, 3, (head, all) =>
    isGzip(head) ? unpacked(all, new Gunzip(), file, (tail) => tail.getInt32(0, true)) : all,
  );
}

export function inflated(chunks: Chunks, file: TraceFile): Chunks {
  return unpacked(chunks, new Inflate(), file, () => file.checksum);
}

/** The encoding that a byte order mark names. PowerShell's `>` writes UTF-16. */
export function markedEncodingOf(head: Uint8Array): string | null {
  if (head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf) return 'utf-8';
  if (head[0] === 0xff && head[1] === 0xfe) return 'utf-16le';
  return head[0] === 0xfe && head[1] === 0xff ? 'utf-16be' : null;
}

async function* reencoded(chunks: Chunks, encoding: string): Chunks {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

export function plainUtf8(chunks: Chunks): Chunks {
  return byHead(chunks, 3, (head, all) => {
    const encoding = markedEncodingOf(head);
    return encoding ? reencoded(all, encoding) : all;
  });
}
