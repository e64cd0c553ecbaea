import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { SPARE_ADDRESS_BYTES } from './address-space.ts';
import { packagePath } from './package-path.ts';
import type { ReaderThread } from './reader-thread.ts';

/** Login nodes are shared, and more threads than this mostly wait for the disk. */
const MAX_THREADS = 8;
/** Readers make few objects, and the default would add 40 MB to each thread. */
const YOUNG_HEAP_MB = 6;
/** A thread's code range, heap and malloc arenas, with room to spare for the trace. */
const ADDRESS_BYTES_PER_THREAD = 2 ** 31;

export function threadCount(): number {
  const affordable = Math.max(1, Math.floor(SPARE_ADDRESS_BYTES / ADDRESS_BYTES_PER_THREAD));
  return Number(process.env.RANKLINE_THREADS) || Math.min(MAX_THREADS, availableParallelism(), affordable);
}

/** A reading thread whose calls fail, and do not hang, if it dies. */
export class Thread {
  private readonly worker: Worker;
  private readonly remote: Remote<ReaderThread>;
  private readonly pending = new Set<(error: Error) => void>();

  constructor() {
    const script = packagePath('dist/cli/reader-thread.js');
    if (!existsSync(script)) throw new Error(`${script} is missing; run npm run build`);
    this.worker = new Worker(script, { execArgv: [], resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } });
    this.remote = wrap<ReaderThread>(nodeEndpoint(this.worker));
    this.worker.on('error', (error) => {
      for (const reject of this.pending) reject(error);
    });
  }

  call<Result>(ask: (remote: Remote<ReaderThread>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.pending.add(reject);
      ask(this.remote)
        .then(resolve, reject)
        .finally(() => this.pending.delete(reject));
    });
  }

  stop(): void {
    void this.worker.terminate();
  }
}
