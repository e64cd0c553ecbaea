import type { Storage } from '../../formats/files/files.ts';
import type { JoinedLane } from '../../model/seal/join-parts.ts';
import { type Batch, type BatchResult, buffersOf, buffersOfPages, type OnProgress, readBatch } from './batch.ts';
import { type SealResult, sealJob } from './seal-job.ts';

/** What a thread of a pool does, in the page and on the command line. */
export interface ReadingThread {
  read(batch: Batch, onProgress: OnProgress): Promise<BatchResult>;
  seal(lanes: JoinedLane[]): SealResult;
}

/** `transfer` marks the buffers that move with a reply. */
export function readingThread(
  storage: Storage,
  transfer: <Reply>(reply: Reply, buffers: ArrayBuffer[]) => Reply,
): ReadingThread {
  return {
    async read(batch, onProgress) {
      const result = await readBatch(batch, { storage }, onProgress);
      return transfer(result, buffersOf(result));
    },
    seal(lanes) {
      const result = sealJob(lanes);
      return transfer(result, buffersOfPages(result.pages));
    },
  };
}
