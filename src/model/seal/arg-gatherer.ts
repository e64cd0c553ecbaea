import { ArgWriter } from '../args.ts';

const NOTHING = new Uint8Array(0);

/** Gathers the arguments of a block's calls. They mostly lie back to back already, and are then copied in one go. */
export class ArgGatherer {
  length = 0;
  private readonly writer = new ArgWriter();
  private source: Uint8Array = NOTHING;
  private from = 0;
  private to = 0;

  /** Gives the number of bytes. */
  take(source: Uint8Array, from: number, to: number): number {
    if (from !== this.to || source !== this.source) this.startRun(source, from);
    this.to = to;
    this.length += to - from;
    return to - from;
  }

  gathered(): Uint8Array {
    this.startRun(NOTHING, 0);
    return this.writer.bytes.subarray(0, this.length);
  }

  clear(): void {
    this.startRun(NOTHING, 0);
    this.length = this.writer.length = 0;
  }

  private startRun(source: Uint8Array, from: number): void {
    this.writer.copy(this.source, this.from, this.to);
    this.source = source;
    this.from = this.to = from;
  }
}
