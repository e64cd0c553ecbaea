import { grown } from '../../model/columns.ts';

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** A byte that is not UTF-8 becomes U+FFFD. */
export function textOf(bytes: Uint8Array): string {
  return utf8.decode(bytes);
}

/** Numbers runs of bytes from 0 up, without making a string for one that it has seen. */
export class ByteStrings {
  readonly texts: string[] = [];
  private slots = new Int32Array(64).fill(-1);
  private hashes = new Int32Array(32);
  private ends = new Int32Array(33);
  private heap = new Uint8Array(512);

  constructor(private readonly decode: (bytes: Uint8Array) => string = textOf) {}

  idOf(bytes: Uint8Array, from: number, to: number): number {
    let hash = 0;
    for (let i = from; i < to; i++) hash = (Math.imul(hash, 31) + bytes[i]) | 0;
    const { slots, hashes, ends, heap } = this;
    const mask = slots.length - 1;
    for (let slot = spread(hash) & mask; ; slot = (slot + 1) & mask) {
      const id = slots[slot];
      if (id < 0) return this.add(bytes.subarray(from, to), hash, slot);
      if (hashes[id] !== hash || ends[id + 1] - ends[id] !== to - from) continue;
      let i = from;
      for (let at = ends[id]; i < to && heap[at] === bytes[i]; at++) i++;
      if (i === to) return id;
    }
  }

  private add(bytes: Uint8Array, hash: number, slot: number): number {
    const id = this.texts.push(this.decode(bytes)) - 1;
    const from = this.ends[id];
    if (from + bytes.length > this.heap.length) this.heap = grown(this.heap, 2 * (from + bytes.length));
    this.heap.set(bytes, from);
    this.ends[id + 1] = from + bytes.length;
    this.hashes[id] = hash;
    this.slots[slot] = id;
    if (id + 1 === this.hashes.length) this.growTable();
    return id;
  }

  private growTable(): void {
    const count = this.texts.length;
    this.hashes = grown(this.hashes, 2 * count);
    this.ends = grown(this.ends, 2 * count + 1);
    this.slots = new Int32Array(4 * count).fill(-1);
    const mask = this.slots.length - 1;
    for (let id = 0; id < count; id++) {
      let slot = spread(this.hashes[id]) & mask;
      while (this.slots[slot] >= 0) slot = (slot + 1) & mask;
      this.slots[slot] = id;
    }
  }
}

function spread(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}
