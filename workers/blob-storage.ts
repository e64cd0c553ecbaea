import type { Chunks, Storage } from '../src/readers/files/files.ts';

const CHUNK_BYTES = 1 << 20;
/** Up to here one request is quicker than setting up a stream. */
const SMALL_BYTES = 1 << 18;
const KEPT_PIECE_BYTES = 16 << 20;

/** Fresh memory costs page faults, so the next file takes over the buffer of the last. */
const spareBuffers: ArrayBuffer[] = [];

/** Chromium's stream of a Blob now and then stops for good, with no error. */
const STALLED_AFTER_MS = 1500;

async function unlessStalled<Result>(reading: Promise<Result>): Promise<Result | null> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stalled = new Promise<null>((resolve) => {
    timer = setTimeout(resolve, STALLED_AFTER_MS, null);
  });
  return Promise.race([reading, stalled]).finally(() => clearTimeout(timer));
}

function readerOf(blob: Blob): ReadableStreamBYOBReader | null {
  try {
    return blob.stream().getReader({ mode: 'byob' });
  } catch {
    return null;
  }
}

/** Reading into one buffer again and again is twice as fast as taking slices, which finish what the stream does not. */
async function* streamed(blob: Blob): Chunks {
  const reader = readerOf(blob);
  let at = 0;
  try {
    let buffer = spareBuffers.pop() ?? new ArrayBuffer(CHUNK_BYTES);
    while (reader && at < blob.size) {
      const value = (await unlessStalled(reader.read(new Uint8Array(buffer))))?.value;
      if (!value?.length) break;
      at += value.length;
      yield value;
      buffer = value.buffer;
    }
    if (buffer.byteLength > 0) spareBuffers.push(buffer);
  } finally {
    reader?.cancel().catch(() => {});
  }
  for (; at < blob.size; at += CHUNK_BYTES) yield new Uint8Array(await blob.slice(at, at + CHUNK_BYTES).arrayBuffer());
}

/** Sources are Blobs. */
export const blobStorage: Storage = {
  async *read(source, from, to): Chunks {
    const whole = source as Blob;
    const blob = from === 0 && to === whole.size ? whole : whole.slice(from, to);
    if (to - from <= SMALL_BYTES) yield new Uint8Array(await blob.arrayBuffer());
    else yield* streamed(blob);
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
