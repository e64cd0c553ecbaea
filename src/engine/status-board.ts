import type { Status } from '../protocol/info.ts';

/** Below the idle limits of proxies and tunnels. */
const LONGEST_WAIT_MS = 15_000;

/** Holds the status, and those who wait for its next change. */
export class StatusBoard {
  status: Status = { revision: 0, traceRevision: 0, phase: 'loading', progress: null, isAnalysing: false };
  private readonly waiting = new Set<() => void>();

  post(change: Partial<Status>): void {
    this.status = { ...this.status, ...change, revision: this.status.revision + 1 };
    for (const wake of [...this.waiting]) wake();
  }

  async after(revision: number): Promise<Status> {
    // A revision from the future comes from a page that outlived an earlier server.
    if (revision !== this.status.revision) return this.status;
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.waiting.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, LONGEST_WAIT_MS);
      this.waiting.add(wake);
    });
    return this.status;
  }
}
