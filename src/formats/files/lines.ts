import type { Place } from '../../model/part-builder.ts';
import { feed, STOP } from './feed.ts';
import { concatenate } from './files.ts';
import type { ByteStream } from './trace-file.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

export function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

export function isLineEnd(byte: number): boolean {
  return byte === LINE_FEED || byte === CARRIAGE_RETURN;
}

/** The index of the first line end from `from` on. */
export function lineEndAt(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && !isLineEnd(bytes[at])) at++;
  return at;
}

/** The base of the parsers for formats with one record on each line. Any of LF, CRLF and CR ends a line. */
export abstract class LineParser {
  /** Whether the current line is the file's last and has no line end: it may be torn. */
  protected isUnterminated = false;
  /** Where the current line starts in the file. */
  protected lineOffset = 0;
  protected lineNumber = 1;
  private isStopped = false;

  /** `startOffset` is where the chunks start in the file. */
  constructor(
    protected readonly path: string,
    private readonly startOffset = 0,
  ) {}

  async parse(chunks: ByteStream): Promise<void> {
    await feed(chunks, this.path, (bytes, offset, isLast) => {
      let end = bytes.length;
      while (end > 0 && !isLineEnd(bytes[end - 1])) end--;
      // Half of a CRLF must wait for the other half, or it would count as a line.
      if (!isLast && end === bytes.length && bytes[end - 1] === CARRIAGE_RETURN) {
        for (end--; end > 0 && !isLineEnd(bytes[end - 1]); ) end--;
      }
      this.lines(bytes, 0, end, this.startOffset + offset);
      if (isLast && end < bytes.length) {
        this.isUnterminated = true;
        const rest = concatenate([bytes.subarray(end), Uint8Array.of(LINE_FEED)]);
        this.lines(rest, 0, rest.length, this.startOffset + offset + end);
      }
      return this.isStopped ? STOP : end;
    });
  }

  /** Reads the line that starts at `from`, which is not blank, and gives the index of its line end. */
  protected abstract line(bytes: Uint8Array, from: number): number;

  protected stop(): void {
    this.isStopped = true;
  }

  protected place(): Place {
    return this.startOffset === 0
      ? { file: this.path, line: this.lineNumber }
      : { file: this.path, byte: this.lineOffset };
  }

  /** `base` is where the bytes start in the file. */
  protected lines(bytes: Uint8Array, from: number, end: number, base: number): void {
    for (let at = from; at < end && !this.isStopped; ) {
      const byte = bytes[at];
      if (byte > 32) {
        this.lineOffset = base + at;
        at = this.line(bytes, at);
        continue;
      }
      at++;
      if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[at] !== LINE_FEED)) this.lineNumber++;
    }
  }
}
