import { ArgWriter } from '../args.ts';

const NOTHING = new Uint8Array(0);

/** Gathers the arguments of a block's calls. They mostly lie back to back already, and are then copied in one go. */
export class ArgGatherer {
  length = 0;
  readonly writer = new ArgWriter();
  /** The run of bytes that is not copied yet lies in here, up to `to`. */
  source: Uint8Array = NOTHING;
  to = 0;
  private from = 0;

  /** Says where the next arguments start. */
  moveTo(source: Uint8Array, from: number): void {
    if (from === this.to && source === this.source) return;
    this.writer.copy(this.source, this.from, this.to);
    this.source = source;
    this.from = this.to = from;
  }

  extend(bytes: number): void {
    this.to += bytes;
    this.length += bytes;
  }

  gathered(): Uint8Array {
    this.moveTo(NOTHING, 0);
    return this.writer.bytes.subarray(0, this.length);
  }

  clear(): void {
    this.moveTo(NOTHING, 0);
    this.length = this.writer.length = 0;
  }
}
