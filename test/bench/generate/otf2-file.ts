// Writes OTF2's container. Tests hold its output against otf2-print, so it cannot share a mistake with the reader.

export const UNDEFINED = 2n ** 64n - 1n;
export const CHUNK_BYTES = 1 << 18;
const BARE_EVENTS = new Set([12, 13, 16, 17, 20, 21]);

/** A number is a packed integer, a string ends in NUL, and the others are as they say. */
export type Field = number | bigint | string | { byte: number } | { full: number | bigint };

export class Otf2File {
  private readonly chunks: Buffer[] = [];
  private chunk = Buffer.alloc(0);
  private at = 0;
  private count = 0;
  private ticks: bigint | undefined;

  constructor(private readonly isBigEndian = false) {
    this.startChunk();
  }

  definition(kind: number, ...fields: Field[]) {
    this.put([kind, ...this.withLength(this.encode(fields))]);
  }

  event(ticks: number | bigint, kind: number, ...fields: Field[]) {
    const body = this.encode(fields);
    const record = [kind, ...(BARE_EVENTS.has(kind) ? body : this.withLength(body))];
    this.makeRoom(9 + record.length);
    this.put(this.ticks === BigInt(ticks) ? record : [5, ...this.encode([{ full: ticks }]), ...record]);
    this.ticks = BigInt(ticks);
  }

  bytes() {
    this.endChunk();
    return Buffer.concat([...this.chunks, this.chunk.subarray(0, this.at), Buffer.of(2, 1)]);
  }

  anchor(locations: number, definitions: number) {
    const sizes: Field[] = [{ full: CHUNK_BYTES }, { full: CHUNK_BYTES }, { byte: 1 }, { byte: 1 }];
    const counts: Field[] = [{ full: locations }, { full: definitions }, '', '', ''];
    const head = [3, this.isBigEndian ? 0x23 : 0x42, ...this.encode(['OTF2']), 3, 2, 3, 0, 2];
    return Buffer.from([...head, ...this.encode([...sizes, ...counts]), ...new Array(20).fill(0), 2, 1, 0]);
  }

  get records() {
    return this.count;
  }

  private encode(fields: Field[]) {
    const bytes: number[] = [];
    for (const field of fields) {
      if (typeof field === 'string') bytes.push(...Buffer.from(field), 0);
      else if (field === UNDEFINED) bytes.push(255);
      else if (typeof field !== 'object') {
        const digits = this.digits(field, 0);
        bytes.push(digits.length, ...digits);
      } else bytes.push(...('byte' in field ? [field.byte] : this.digits(field.full, 8)));
    }
    return bytes;
  }

  private digits(value: number | bigint, least: number) {
    const digits: number[] = [];
    for (let rest = BigInt.asUintN(64, BigInt(value)); rest > 0n || digits.length < least; rest >>= 8n) {
      digits.push(Number(rest & 255n));
    }
    return this.isBigEndian ? digits.reverse() : digits;
  }

  private withLength(body: number[]) {
    return body.length < 255 ? [body.length, ...body] : [255, ...this.digits(body.length, 8), ...body];
  }

  private put(record: number[]) {
    this.makeRoom(record.length);
    this.chunk.set(record, this.at);
    this.at += record.length;
    this.count++;
  }

  private makeRoom(length: number) {
    if (this.at + length + 2 < CHUNK_BYTES) return;
    this.endChunk();
    this.chunks.push(this.chunk);
    this.startChunk();
  }

  private startChunk() {
    this.chunk = Buffer.alloc(CHUNK_BYTES);
    this.chunk.set([3, this.isBigEndian ? 0x23 : 0x42, ...this.digits(this.count + 1, 8)]);
    this.at = 18;
    this.ticks = undefined;
  }

  private endChunk() {
    this.chunk.set(this.digits(this.count, 8), 10);
  }
}
