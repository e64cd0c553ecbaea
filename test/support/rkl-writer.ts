import * as Format from '../../src/formats/rankline/format.ts';

const { CHUNK_HEADER_BYTES, CHUNK_MAGIC, HEADER_BYTES, HeaderAt, Tag } = Format;
const RECORD_BYTES = 400;

/** Writes one thread's records as a `.rkl` file, for traces that no real run could give. Texts must be short. */
export class RklWriter {
  private readonly chunks: Buffer[] = [];
  private chunk!: Buffer;
  private at = 0;
  private nowNs = 0;
  private lastRequest = 0;
  private readonly names = new Map<string, number>();

  constructor() {
    this.startChunk();
  }

  tag(tag: number) {
    if (this.at + RECORD_BYTES > this.chunk.length) {
      this.chunk[this.at] = Tag.nextChunk;
      this.startChunk();
    }
    this.chunk[this.at++] = tag;
    return this;
  }

  /** Starts a record whose first field is a name. */
  named(tag: number, name: string) {
    if (!this.names.has(name)) {
      this.names.set(name, this.names.size + 1);
      this.tag(Tag.name).put(this.names.size).text(name);
    }
    return this.tag(tag).put(this.names.get(name) as number);
  }

  enter(name: string, timeNs: number, stack = 0) {
    return this.named(name.startsWith('MPI_') ? Tag.enterMpi : Tag.enterIo, name)
      .put(stack)
      .time(timeNs);
  }

  request(request: number) {
    this.signed(request - this.lastRequest);
    this.lastRequest = request;
    return this;
  }

  put(value: number) {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.chunk[this.at++] = (rest & 127) | 128;
    this.chunk[this.at++] = rest;
    return this;
  }

  signed(value: number) {
    return this.put(value < 0 ? -2 * value - 1 : 2 * value);
  }

  time(timeNs: number) {
    this.put(timeNs - this.nowNs);
    this.nowNs = timeNs;
    return this;
  }

  text(text: string) {
    this.put(Buffer.byteLength(text));
    this.at += this.chunk.write(text, this.at);
    return this;
  }

  finish({ rank = 0, worldSize = 1, originEpochNs = 0n, hasExited = true } = {}) {
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(Format.MAGIC);
    const ints = { version: Format.VERSION, firstChunkOffset: HEADER_BYTES, rank, worldSize, hasExited: +hasExited };
    for (const [field, value] of Object.entries({ ...ints, launcherRank: -1, launcherSize: -1 })) {
      header.writeInt32LE(value, HeaderAt[field as keyof typeof HeaderAt]);
    }
    header.writeBigInt64LE(originEpochNs, HeaderAt.originEpochNs);
    return Buffer.concat([header, ...this.chunks]);
  }

  /** Chunks grow as the capture library's do. */
  private startChunk() {
    const totalBytes = this.chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    this.chunk = Buffer.alloc(Math.min(4 << 20, Math.max(8192, Math.ceil(totalBytes / 4 / 4096) * 4096)));
    for (const [i, value] of [CHUNK_MAGIC, this.chunk.length, 0, this.chunks.length].entries()) {
      this.chunk.writeUInt32LE(value, 4 * i);
    }
    this.chunks.push(this.chunk);
    this.at = CHUNK_HEADER_BYTES;
  }
}
