import { type MessagePort, parentPort } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { type Batch, type BatchResult, buffersOf, type OnProgress, readBatch } from '../engine/load/batch.ts';
import { writeBatch } from './index/write-batch.ts';
import { nodeStorage } from './node-storage.ts';

const readerThread = {
  writeBatch,

  async read(batch: Batch, onProgress: OnProgress): Promise<BatchResult> {
    const result = await readBatch(batch, { storage: nodeStorage }, onProgress);
    return transfer(result, buffersOf(result));
  },
};

export type ReaderThread = typeof readerThread;

expose(readerThread, nodeEndpoint(parentPort as MessagePort));
