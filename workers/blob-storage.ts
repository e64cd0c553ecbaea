import type { Storage } from '../src/formats/files/files.ts';
import type { ByteStream } from '../src/formats/files/trace-file.ts';

const CHUNK_BYTES = 1 << 20;
/** Up to here one request is quicker than setting up a stream. */
const SMALL_BYTES = 1 << 18;
const KEPT_PIECE_BYTES = 16 << 20;

/** Fresh memory costs page faults, so the next file takes over the buffer of the last. */
const spareBuffers: ArrayBuffer[] = [];

/** Chromium's garbage collector takes a stream that only its own pending read refers to, and that read never ends. */
const readersInUse = new Set<ReadableStreamBYOBReader>();

function readerOf(blob: Blob): ReadableStreamBYOBReader | null {
  try {
    return blob.stream().getReader({ mode: 'byob' });
  } catch {
    return null;
  }
}

async function* sliced(blob: Blob): ByteStream {
  for (let at = 0; at < blob.size; at += CHUNK_BYTES) {
    // Each slice is a round trip to the browser's own process.
    const slice = blob.size <= CHUNK_BYTES ? blob : blob.slice(at, at + CHUNK_BYTES);
    yield new Uint8Array(await slice.arrayBuffer());
  }
}

/** Reading into one buffer again and again is twice as fast as taking slices. */
async function* streamed(reader: ReadableStreamBYOBReader, size: number): ByteStream {
  readersInUse.add(reader);
  try {
    let buffer = spareBuffers.pop() ?? new ArrayBuffer(CHUNK_BYTES);
    for (let left = size; left > 0; ) {
      const { value } = await reader.read(new Uint8Array(buffer), { min: Math.min(left, CHUNK_BYTES) });
      if (!value?.length) return;
      left -= value.length;
      yield value;
      buffer = value.buffer;
    }
    spareBuffers.push(buffer);
  } finally {
    readersInUse.delete(reader);
    reader.cancel().catch(() => {});
  }
}

/** Sources are Blobs. */
export const blobStorage: Storage = {
  async *read(source, from, to): ByteStream {
    const whole = source as Blob;
    const blob = from === 0 && to === whole.size ? whole : whole.slice(from, to);
    const reader = blob.size > SMALL_BYTES ? readerOf(blob) : null;
    yield* reader ? streamed(reader, blob.size) : sliced(blob);
  },

  // The browser moves large Blobs to disk.
  async keep(chunks) {
    const pieces: Blob[] = [];
    let pending: Uint8Array<ArrayBuffer>[] = [];
    let pendingBytes = 0;
    for await (const chunk of chunks) {
      pending.push(chunk.slice());
      pendingBytes += chunk.length;
      if (pendingBytes < KEPT_PIECE_BYTES) continue;
      pieces.push(new Blob(pending));
      [pending, pendingBytes] = [[], 0];
    }
    return new Blob([...pieces, ...pending]);
  },
};
