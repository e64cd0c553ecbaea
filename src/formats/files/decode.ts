import crc32 from 'crc-32';
import { Gunzip, Inflate } from 'fflate';
import { InputError } from '../../base/errors.ts';
import { maxUnpackedBytes } from '../../base/limits.ts';
import { formatBytes } from '../../base/units.ts';
import type { ByteStream, TraceFile } from './trace-file.ts';

/** Deflate can swell a thousandfold, so small steps keep the output of one step small. */
const PACKED_STEP_BYTES = 1 << 15;

interface Unpacker {
  ondata: (data: Uint8Array<ArrayBuffer>, final: boolean) => void;
  onmember?: (offset: number) => void;
  push(chunk: Uint8Array, final?: boolean): void;
}

/** What came out of the gzip member, or the zip member, that is being unpacked. */
interface Sums {
  checksum: number;
  bytes: number;
}

/** `isRight` says that the output is the whole content. What follows the packed data then does not matter. */
async function* unpacked(
  chunks: ByteStream,
  unpacker: Unpacker,
  file: TraceFile,
  isRight: (sums: Sums) => boolean,
): ByteStream {
  const maxBytes = maxUnpackedBytes(file.size);
  const ready: Uint8Array[] = [];
  let totalBytes = 0;
  let sums = { checksum: 0, bytes: 0 };
  let failure: unknown;
  const push = (bytes: Uint8Array, isLast: boolean): void => {
    try {
      if (!failure) unpacker.push(bytes, isLast);
    } catch (error) {
      failure = error;
    }
  };
  // Of a gzip file with several members, only the last one's checksum is at hand.
  unpacker.onmember = () => {
    sums = { checksum: 0, bytes: 0 };
  };
  unpacker.ondata = (data) => {
    sums = { checksum: crc32.buf(data, sums.checksum), bytes: sums.bytes + data.length };
    totalBytes += data.length;
    if (data.length > 0) ready.push(data);
  };
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PACKED_STEP_BYTES) {
      // A copy, since the unpacker keeps the unread end of its input.
      push(new Uint8Array(chunk.subarray(at, at + PACKED_STEP_BYTES)), false);
      if (totalBytes > maxBytes) {
        throw new InputError(
          `${file.path}: unpacks to more than ${formatBytes(maxBytes)}, the limit for its size; unpack it first`,
        );
      }
      yield* ready.splice(0);
    }
  }
  push(new Uint8Array(0), true);
  yield* ready;
  if (isRight(sums) && (sums.bytes > 0 || !failure)) return;
  throw failure ?? new Error('its checksum does not match, so some of what was read may be wrong');
}

/** Finds a gzip file's trailer. Zeros may follow it, as where bsdtar wrote to a pipe. */
class GzipTrailer {
  private lastBytes: number[] = [];
  /** The eight bytes that end with the last one that is not zero. */
  private beforeZeros: number[] = [];

  async *passing(chunks: ByteStream): ByteStream {
    for await (const chunk of chunks) {
      const end = chunk.findLastIndex((byte) => byte !== 0) + 1;
      if (end > 0) this.beforeZeros = [...this.lastBytes, ...chunk.subarray(0, end).subarray(-8)].slice(-8);
      this.lastBytes = [...this.lastBytes, ...chunk.subarray(-8)].slice(-8);
      yield chunk;
    }
  }

  states({ checksum, bytes }: Sums): boolean {
    const expected = [checksum, bytes].flatMap((word) => [0, 8, 16, 24].map((bits) => (word >>> bits) & 0xff));
    while (expected.at(-1) === 0) expected.pop();
    return expected.every((byte, i) => byte === this.beforeZeros.at(i - expected.length));
  }
}

/** Lets `choose` see the first bytes before it says how to decode the stream. */
async function* byHead(
  chunks: ByteStream,
  headBytes: number,
  choose: (head: Uint8Array, all: ByteStream) => ByteStream,
): ByteStream {
  const iterator = chunks[Symbol.asyncIterator]();
  let head: Uint8Array = new Uint8Array(0);
  async function* all(): ByteStream {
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

export function gunzipped(chunks: ByteStream, file: TraceFile): ByteStream {
  const trailer = new GzipTrailer();
  return byHead(chunks, 3, (head, all) =>
    isGzip(head) ? unpacked(trailer.passing(all), new Gunzip(), file, (sums) => trailer.states(sums)) : all,
  );
}

export function inflated(chunks: ByteStream, file: TraceFile): ByteStream {
  return unpacked(chunks, new Inflate(), file, ({ checksum }) => checksum === ((file.checksum ?? checksum) | 0));
}

export function hasByteOrderMark(head: Uint8Array): boolean {
  return head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf;
}

/** Readers scan bytes and decode only names, so no decoder sees the start of a file. */
export function withoutByteOrderMark(chunks: ByteStream): ByteStream {
  return byHead(chunks, 3, async function* (head, all) {
    let skipped = hasByteOrderMark(head) ? 3 : 0;
    for await (const chunk of all) {
      yield chunk.subarray(skipped);
      skipped = 0;
    }
  });
}
