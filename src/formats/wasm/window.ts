/** It stays in the processor's nearest cache. */
const TEXT_BYTES = 1 << 14;
/** Zeros follow the text. They match nothing, which spares the code every check for the end. */
const PADDING_BYTES = 64;
/** A record that starts nearer than this to the end may be cut by it. */
const EDGE_BYTES = 1 << 11;

export const WINDOW_BYTES = TEXT_BYTES + PADDING_BYTES;

/** The part of a chunk that WebAssembly code can see, since it reads only its own memory. */
export class Window {
  /** An index into the chunk, less the address of that byte. */
  shift = 0;
  /** In the chunk. */
  end = 0;
  private movesAt = 0;
  private readonly text: Uint8Array;

  constructor(
    memory: ArrayBuffer,
    private readonly address: number,
  ) {
    this.text = new Uint8Array(memory, address, WINDOW_BYTES);
  }

  /** Says that another chunk follows. */
  forget(): void {
    this.movesAt = 0;
  }

  /** Within one chunk, `at` must never go back. */
  mustMoveTo(at: number): boolean {
    return at >= this.movesAt;
  }

  moveTo(chunk: Uint8Array, at: number, chunkEnd = chunk.length): void {
    this.end = Math.min(chunkEnd, at + TEXT_BYTES);
    this.movesAt = this.end === chunkEnd ? chunkEnd + 1 : this.end - EDGE_BYTES;
    this.shift = at - this.address;
    this.text.set(chunk.subarray(at, this.end));
    this.text.fill(0, this.end - at, this.end - at + PADDING_BYTES);
  }
}
