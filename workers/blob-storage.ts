import type { Chunks, Storage } from '../src/readers/files/files.ts';

const CHUNK_BYTES = 1 << 20;
/** Up to here one request is quicker than setting up a stream. */
const SMALL_BYTES = 1 << 18;
const KEPT_PIECE_BYTES = 16 << 20;

/** Fresh memory costs page faults, so the next file takes over the buffer of the last. */
const spareBuffers: ArrayBuffer[] = [];

async function* streamed(blob: Blob): Chunks {
  let reader: ReadableStreamBYOBReader;
  try {
    // Reading into one buffer again and again is twice as fast as taking a new one for each chunk.
    reader = blob.stream().getReader({ mode: 'byob' });
  } catch {
    for (let at = 0; at < blob.size; at += CHUNK_BYTES)
      yield new Uint8Array(await blob.slice(at, at + CHUNK_BYTES).arrayBuffer());
    return;
  }
  try {
    for (let buffer = spareBuffers.pop() ?? new ArrayBuffer(CHUNK_BYTES); ; ) {
      const { value, done } = await reader.read(new Uint8Array(buffer));
      if (done) {
        if (value) spareBuffers.push(value.buffer);
        return;
      }
      yield value;
      buffer = value.buffer;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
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
