import { endsReading, InputError, isInputError, messageOf } from '../../base/errors.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import { gunzipped, inflated, withoutByteOrderMark } from './decode.ts';
import type { ByteStream, TraceFile } from './trace-file.ts';

const ZERO_CHUNK_BYTES = 1 << 20;

/** How a platform reads and keeps bytes. */
export interface Storage {
  read(source: unknown, from: number, to: number): ByteStream;
  /** Keeps unpacked bytes where they do not fill the memory, and gives their source. */
  keep(chunks: ByteStream): Promise<unknown>;
}

function* zeros(length: number): Generator<Uint8Array> {
  for (let left = length; left > 0; left -= ZERO_CHUNK_BYTES) yield new Uint8Array(Math.min(left, ZERO_CHUNK_BYTES));
}

export class Files {
  /** `onRead` hears of every stored byte, and may throw to stop the reading. */
  constructor(
    readonly storage: Storage,
    private readonly onRead: (bytes: number) => void = () => {},
  ) {}

  /** The bytes as stored. For the pieces of a seekable file. */
  async *range(file: TraceFile, from = 0, to = file.size): ByteStream {
    const end = Math.min(to, file.size);
    let storedAt = file.offset ?? 0;
    let at = from;
    for (const extent of file.extents ?? [{ from: 0, length: file.size }]) {
      yield* zeros(Math.min(extent.from, end) - at);
      at = Math.max(at, extent.from);
      const shift = storedAt - extent.from;
      const extentEnd = Math.min(extent.from + extent.length, end);
      if (at < extentEnd) {
        for await (const chunk of this.storage.read(file.source, at + shift, extentEnd + shift)) {
          this.onRead(chunk.length);
          at += chunk.length;
          yield chunk;
        }
        if (at < extentEnd) return;
      }
      storedAt += extent.length;
    }
    yield* zeros(end - at);
  }

  /** The whole content, unpacked. Throws after the last good byte when the file is damaged. */
  content(file: TraceFile): ByteStream {
    return gunzipped(file.isDeflated ? inflated(this.range(file), file) : this.range(file), file);
  }

  /** The content of a text file, which is UTF-8. */
  text(file: TraceFile): ByteStream {
    return withoutByteOrderMark(this.content(file));
  }

  /** For small files such as definitions. */
  async whole(file: TraceFile, chunks: ByteStream = this.content(file)): Promise<Uint8Array> {
    try {
      return await collect(chunks);
    } catch (error) {
      throw isInputError(error) ? error : new InputError(`${file.path}: cannot be read (${messageOf(error)})`);
    }
  }
}

/** Gives what can be read, and reports a failing read or damaged compression as damage. */
export async function* untilDamaged(chunks: ByteStream, file: TraceFile, builder: PartBuilder): ByteStream {
  try {
    yield* chunks;
  } catch (error) {
    if (endsReading(error)) throw error;
    builder.damage('truncated-file', `it cannot be read whole (${messageOf(error)})`, { file: file.path }, 0);
  }
}

export async function collect(chunks: ByteStream, maxBytes = Infinity): Promise<Uint8Array> {
  const copies: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    const wanted = chunk.subarray(0, maxBytes - length);
    copies.push(new Uint8Array(wanted));
    length += wanted.length;
    if (length >= maxBytes) break;
  }
  return concatenate(copies);
}

export function concatenate(pieces: Uint8Array[]): Uint8Array {
  if (pieces.length === 1) return pieces[0];
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
