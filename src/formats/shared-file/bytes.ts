// Numbers and texts as bytes, and bytes as a line of a shared file.
import { deflateSync, inflateSync } from 'fflate';
import { crc32, fromBase64, toBase64 } from '../../base/encodings.ts';
import { grown } from '../../model/columns.ts';

/** A number starts with a varint: one of these, or above them a whole number, zigzagged. */
const [DOUBLE, NOT_A_NUMBER, FIRST_WHOLE] = [0, 1, 2];
const LARGEST_WHOLE = 2 ** 51;
const FRAME_BYTES = 8;
const LARGEST_LINE_BYTES = 256 << 20;
const double = new DataView(new ArrayBuffer(8));
const doubleBytes = new Uint8Array(double.buffer);
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(256);

  get bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  number(value: number): void {
    this.reserve(9);
    if (Number.isInteger(value) && Math.abs(value) < LARGEST_WHOLE) {
      let rest = FIRST_WHOLE + (value < 0 ? -2 * value - 1 : 2 * value);
      for (; rest >= 128; rest = Math.floor(rest / 128)) this.buffer[this.length++] = (rest & 127) | 128;
      this.buffer[this.length++] = rest;
    } else if (Number.isNaN(value)) {
      this.buffer[this.length++] = NOT_A_NUMBER;
    } else {
      this.buffer[this.length++] = DOUBLE;
      double.setFloat64(0, value, true);
      this.buffer.set(doubleBytes, this.length);
      this.length += 8;
    }
  }

  /** With its length before it. */
  run(bytes: Uint8Array): void {
    this.number(bytes.length);
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  text(text: string): void {
    this.run(encoder.encode(text));
  }

  private reserve(count: number): void {
    if (this.length + count > this.buffer.length) this.buffer = grown(this.buffer, 2 * (this.length + count));
  }
}

/** Throws at an attempt to read beyond the end. */
export class ByteReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.at >= this.bytes.length;
  }

  number(): number {
    let code = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      if (this.isDone) throw new RangeError('a record is cut short');
      byte = this.bytes[this.at++];
      code += (byte & 127) * scale;
    }
    if (code >= FIRST_WHOLE) return code % 2 ? (FIRST_WHOLE - code - 1) / 2 : (code - FIRST_WHOLE) / 2;
    if (code === NOT_A_NUMBER) return NaN;
    doubleBytes.set(this.take(8));
    return double.getFloat64(0, true);
  }

  run(): Uint8Array {
    return this.take(this.number());
  }

  text(): string {
    return decoder.decode(this.run());
  }

  private take(count: number): Uint8Array {
    if (!(count >= 0 && this.at + count <= this.bytes.length)) throw new RangeError('a record is cut short');
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }
}

/** The letter, a space, and the base64 of: a checksum of the rest, the content's length, and the deflated content. */
export function packLine(letter: string, content: Uint8Array): string {
  const packed = deflateSync(content, { level: 4 });
  const frame = new Uint8Array(FRAME_BYTES + packed.length);
  const head = new DataView(frame.buffer);
  frame.set(packed, FRAME_BYTES);
  head.setUint32(4, content.length, true);
  head.setUint32(0, crc32(frame.subarray(4)), true);
  return `${letter} ${toBase64(frame)}\n`;
}

/** Throws when the line is damaged. */
export function unpackLine(line: Uint8Array): Uint8Array {
  const frame = fromBase64(decoder.decode(line.subarray(2)));
  const head = new DataView(frame.buffer);
  const length = head.getUint32(4, true);
  if (head.getUint32(0, true) !== crc32(frame.subarray(4)) || length > LARGEST_LINE_BYTES)
    throw new RangeError('wrong checksum');
  return inflateSync(frame.subarray(FRAME_BYTES), { out: new Uint8Array(length) });
}

export function packJsonLine(letter: string, value: unknown): string {
  return packLine(letter, encoder.encode(JSON.stringify(value)));
}

export function unpackJsonLine(line: Uint8Array): unknown {
  return JSON.parse(decoder.decode(unpackLine(line)));
}
