import { totalmem } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { proxy, transfer } from 'comlink';
import { type Batch, buffersOfLanes } from '../engine/load/batch.ts';
import { bytesOf } from '../engine/load/batches.ts';
import { inlinePool, type Platform, type ReaderPool } from '../engine/load/pool.ts';
import { SPARE_ADDRESS_BYTES } from './address-space.ts';
import { nodeStorage } from './node-storage.ts';
import { Thread, threadCount } from './threads.ts';

/** Less than this is read before a thread could start. */
const THREADS_FROM_BYTES = 4 << 20;
const MEMORY_SHARE = 0.7;

function threadPool(size: number): ReaderPool {
  const threads = Array.from({ length: size }, () => new Thread());
  return {
    size,
    read: (thread, batch, onProgress) => threads[thread].call((remote) => remote.read(batch, proxy(onProgress))),
    seal: (thread, lanes) => threads[thread].call((remote) => remote.seal(transfer(lanes, buffersOfLanes(lanes)))),
    stop() {
      for (const thread of threads) thread.stop();
      // The analyses' objects die young, yet V8 would grow their space by 30 MB. Starting a thread resets this flag.
      setFlagsFromString('--semi-space-growth-factor=1');
    },
  };
}

function startPool(batches: Batch[]): ReaderPool {
  const isSmall = batches.reduce((sum, batch) => sum + bytesOf(batch), 0) < THREADS_FROM_BYTES;
  return isSmall || threadCount() === 1 ? inlinePool(nodeStorage) : threadPool(Math.min(threadCount(), batches.length));
}

export const nodePlatform: Platform = {
  storage: nodeStorage,
  startPool,
  nextTurn: () => setImmediate(),
  memoryBytes: MEMORY_SHARE * Math.min(totalmem(), process.constrainedMemory() || Infinity, SPARE_ADDRESS_BYTES / 2),
};
