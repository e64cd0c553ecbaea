/** A record that runs past the end of its chunk, or that makes no sense. */
export class BadRecord extends Error {}

const MAX_VARINT_BYTES = 10;
const decoder = new TextDecoder();

export function signedOf(zigzag: number): number {
  return (zigzag >>> 1) ^ -(zigzag & 1);
}

/** For signed numbers beyond 32 bits. */
export function wideSignedOf(zigzag: number): number {
  if (zigzag < 2 ** 30) return signedOf(zigzag);
  return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
}

/** Reads the fields of records: LEB128 numbers, zigzag for signed ones. */
export class Cursor {
  bytes: Uint8Array = new Uint8Array(0);
  at = 0;

  unsigned(): number {
    const { bytes } = this;
    const end = Math.min(bytes.length, this.at + MAX_VARINT_BYTES);
    for (let value = 0, scale = 1; this.at < end; scale *= 128) {
      const byte = bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new BadRecord();
  }

  signed(): number {
    return signedOf(this.unsigned());
  }

  wideSigned(): number {
    return wideSignedOf(this.unsigned());
  }

  /** The exact value of the number that starts at `from` and was read last. */
  exactFrom(from: number): bigint {
    let value = 0n;
    for (let at = this.at - 1; at >= from; at--) value = (value << 7n) | BigInt(this.bytes[at] & 127);
    return value;
  }

  fixed32(): number {
    const { bytes } = this;
    const at = this.skip(4);
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  }

  text(): string {
    const from = this.skip(this.unsigned());
    return decoder.decode(this.bytes.subarray(from, this.at));
  }

  private skip(count: number): number {
    const from = this.at;
    if (from + count > this.bytes.length) throw new BadRecord();
    this.at = from + count;
    return from;
  }
}
