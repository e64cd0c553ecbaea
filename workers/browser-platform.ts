import { proxy, transfer, wrap } from 'comlink';
import { type Batch, buffersOfLanes } from '../src/engine/load/batch.ts';
import type { Platform, ReaderPool } from '../src/engine/load/pool.ts';
import type { ReadingThread } from '../src/engine/load/reading-thread.ts';
import { blobStorage } from './blob-storage.ts';
import Reader from './reader.ts?worker&inline';

const WORKER_COUNT = Math.max(1, Math.min(8, navigator.hardwareConcurrency || 2));
const GIB = 1 << 30;
/** A tab holds at most 16 GiB of buffers, and the machine has other uses for its memory. */
const MAX_MEMORY_BYTES = 12 * GIB;
const MEMORY_SHARE = 0.6;
/** Firefox and Safari do not tell. A small laptop has this much, and the user can open a larger trace all the same. */
const ASSUMED_DEVICE_GIB = 4;

/** Started ahead, so that a drop does not wait for them. */
let idle: Worker[] = [];

function startWorkers(): void {
  while (idle.length < WORKER_COUNT) idle.push(new Reader());
}

function startPool(batches: Batch[]): ReaderPool {
  startWorkers();
  const workers = idle.slice(0, Math.max(1, batches.length));
  idle = idle.slice(workers.length);
  const remotes = workers.map((worker) => wrap<ReadingThread>(worker));
  const failure = new Promise<never>((_, reject) => {
    for (const worker of workers) worker.onerror = (event) => reject(new Error(event.message || 'a worker failed'));
  });
  return {
    size: workers.length,
    read: (thread, batch, onProgress) => Promise.race([failure, remotes[thread].read(batch, proxy(onProgress))]),
    seal: (thread, lanes) => Promise.race([failure, remotes[thread].seal(transfer(lanes, buffersOfLanes(lanes)))]),
    stop() {
      // Ending them gives their scratch memory back.
      for (const worker of workers) worker.terminate();
    },
  };
}

/** Unlike a timer, a message is not delayed by the browser, not even in a hidden tab. */
function messageTurns(): () => Promise<void> {
  const channel = new MessageChannel();
  const waiting: (() => void)[] = [];
  channel.port1.onmessage = () => waiting.shift()?.();
  return () =>
    new Promise((resolve) => {
      waiting.push(resolve);
      channel.port2.postMessage(null);
    });
}

export function browserPlatform(): Platform {
  const deviceGib = (navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_DEVICE_GIB;
  startWorkers();
  return {
    storage: blobStorage,
    startPool,
    nextTurn: messageTurns(),
    memoryBytes: Math.min(MAX_MEMORY_BYTES, MEMORY_SHARE * deviceGib * GIB),
  };
}
