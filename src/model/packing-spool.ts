import { packRows, unpackRows } from './packed-rows.ts';
import { type RowChunkData, recycleRows, type Spool } from './rows.ts';

/** Packing less than this is not worth the time. */
const UNPACKED_BYTES = 2 << 20;
/** The system takes back memory of this size when its thread ends. Small buffers would stay behind, between pages. */
const SLAB_BYTES = 4 << 20;

const spareSlabs: Uint8Array[] = [];

export interface HeldRowChunk {
  bytes: Uint8Array;
  isPacked: boolean;
  rowCount: number;
  args: Uint8Array;
}

/** Keeps chunks in memory. Any such spool can take the chunks of another. */
export class PackingSpool implements Spool {
  heldBytes = 0;
  private readonly slabs: Uint8Array[] = [];
  private room: Uint8Array = new Uint8Array(0);

  /** A chunk that will move to another thread needs a buffer of its own. */
  constructor(private readonly chunksMove: boolean) {}

  put({ rows, args }: RowChunkData, rowCount: number): HeldRowChunk {
    const isPacked = this.heldBytes >= UNPACKED_BYTES;
    const bytes = isPacked ? this.copyOf(packRows(rows, rowCount)) : new Uint8Array(rows);
    if (isPacked) recycleRows(rows);
    this.heldBytes += bytes.length + args.length;
    return { bytes, isPacked, rowCount, args };
  }

  take(handle: unknown): RowChunkData {
    const { bytes, isPacked, rowCount, args } = handle as HeldRowChunk;
    this.heldBytes -= bytes.length + args.length;
    return { rows: isPacked ? unpackRows(bytes, rowCount) : (bytes.buffer as ArrayBuffer), args };
  }

  /** Once all its chunks have been taken. */
  close(): void {
    spareSlabs.push(...this.slabs.splice(0));
  }

  private copyOf(packed: Uint8Array): Uint8Array {
    if (this.chunksMove || packed.length > SLAB_BYTES) return packed.slice();
    if (packed.length > this.room.length) {
      this.room = spareSlabs.pop() ?? new Uint8Array(SLAB_BYTES);
      this.slabs.push(this.room);
    }
    const copy = this.room.subarray(0, packed.length);
    copy.set(packed);
    this.room = this.room.subarray(packed.length);
    return copy;
  }
}
