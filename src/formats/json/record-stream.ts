import type { RecordScanner } from './record-scanner.ts';
import * as Json from './syntax.ts';

export interface RecordListener {
  /** The scanner holds the record, which lies from `start` to `end` in its bytes. */
  onRecord(start: number, end: number): void;
  /** Once for each stretch of bytes that is no record. */
  onDamage(): void;
}

/** Walks a list of JSON records, with or without its brackets and commas, and steps over damage to the next record. */
export class RecordStream<Layout> {
  /** Of the record or the damage being reported, and in the end of the last byte. */
  line = 1;
  /** The last thing seen was the list's closing bracket. */
  isClosed = false;
  /** The bytes ended inside a record. */
  isTorn = false;
  private isRecovering = false;
  /** Damage that is reported once another record follows. At the very end it is a cut instead. */
  private mayBeCut = false;
  private lastSign = 0;

  constructor(
    private readonly scanner: RecordScanner<Layout>,
    private readonly listener: RecordListener,
  ) {}

  /** Gives the number of bytes used, as `feed` wants. With `stopsAtClose` it returns right after a closing bracket. */
  parse(bytes: Uint8Array, isLast: boolean, stopsAtClose = false): number {
    const { scanner } = this;
    let at = 0;
    while (at < bytes.length) {
      const byte = bytes[at];
      if (byte === Json.OPEN_OBJECT) {
        const starts = this.isRecovering ? this.resumesAt(bytes, at) : 1;
        const end = starts === 1 ? scanner.scan(bytes, at, isLast) : starts || Json.DAMAGED;
        if (end >= 0) {
          if (this.mayBeCut) this.listener.onDamage();
          this.isRecovering = this.isClosed = this.isTorn = this.mayBeCut = false;
          const { newlines } = scanner;
          this.listener.onRecord(at, end);
          this.line += newlines;
          at = end;
          continue;
        }
        if (end === Json.INCOMPLETE && !isLast) return at;
        if (starts === 1) this.startRecovery(end === Json.INCOMPLETE);
      } else if (byte === Json.NEWLINE) {
        this.line++;
      } else if (byte === Json.CLOSE_LIST) {
        this.isClosed = !this.isTorn;
        if (stopsAtClose && !this.isRecovering) return at + 1;
      } else if (byte !== Json.COMMA && byte !== Json.OPEN_LIST && !Json.isSpace(byte)) {
        this.isClosed &&= !this.isRecovering;
        if (!this.isRecovering) this.startRecovery(false);
      }
      if (this.isRecovering && (byte === Json.NEWLINE || !Json.isSpace(byte))) this.lastSign = byte;
      at++;
    }
    return at;
  }

  private startRecovery(isAtEnd: boolean): void {
    this.isRecovering = true;
    this.isTorn ||= isAtEnd;
    if (isAtEnd) this.mayBeCut = true;
    else if (!this.mayBeCut) this.listener.onDamage();
  }

  /** An object that is some key's value belongs to the damaged record. */
  private resumesAt(bytes: Uint8Array, at: number): number {
    return this.lastSign === Json.COLON ? 0 : Json.startsRecord(bytes, at);
  }
}
