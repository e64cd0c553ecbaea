import { expose, transfer } from 'comlink';
import { type Batch, type BatchResult, buffersOf, type OnProgress, readBatch } from '../src/engine/load/batch.ts';
import { blobStorage } from './blob-storage.ts';

const readerWorker = {
  async read(batch: Batch, onProgress: OnProgress): Promise<BatchResult> {
    const result = await readBatch(batch, { storage: blobStorage }, onProgress);
    return transfer(result, buffersOf(result));
  },
};

export type ReaderWorker = typeof readerWorker;

expose(readerWorker);
