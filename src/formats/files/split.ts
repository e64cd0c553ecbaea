import type { SeenFile } from '../reader.ts';
import { collect, type Files } from './files.ts';
import type { ByteStream, TraceFile } from './trace-file.ts';

const SEARCH_BYTES = 1 << 16;

/** A run of whole records of a file. */
export interface Piece {
  file: TraceFile;
  from: number;
  to: number;
}

/**
 * Cuts a file about every `pieceBytes`. `recordStartIn` gives the index at which a record starts within some bytes
 * from the middle of the file, or -1. A file that can only be read from its start stays whole.
 */
export async function splitFile(
  { file, isSeekable }: SeenFile,
  files: Files,
  pieceBytes: number,
  recordStartIn: (bytes: Uint8Array) => number,
): Promise<Piece[]> {
  const starts = [0];
  for (let near = pieceBytes; isSeekable && near + pieceBytes / 2 < file.size; near += pieceBytes) {
    if (near <= starts[starts.length - 1]) continue;
    const found = recordStartIn(await collect(files.range(file, near, near + SEARCH_BYTES)));
    if (found >= 0 && near + found < file.size) starts.push(near + found);
  }
  return starts.map((from, index) => ({ file, from, to: starts[index + 1] ?? file.size }));
}

export function textOfPiece({ file, from, to }: Piece, files: Files): ByteStream {
  return from === 0 && to === file.size ? files.text(file) : files.range(file, from, to);
}
