export class Cancelled extends Error {
  override name = 'Cancelled';
}

const SLICE_MS = 8;

/** Lets long work share its thread. Between blocks, write `if (pacer.isDue()) await pacer.pause()`. */
export class Pacer {
  cancelled = false;
  private sliceEndMs = performance.now() + SLICE_MS;

  /** `nextTurn` resolves once waiting messages have been handled. Timers would do, but browsers slow them down. */
  constructor(private readonly nextTurn: () => Promise<void> = () => new Promise((done) => setTimeout(done))) {}

  isDue(): boolean {
    return this.cancelled || performance.now() > this.sliceEndMs;
  }

  /** Throws `Cancelled` when the work is no longer wanted. */
  async pause(): Promise<void> {
    await this.nextTurn();
    if (this.cancelled) throw new Cancelled('cancelled');
    this.sliceEndMs = performance.now() + SLICE_MS;
  }
}
