import { Cancelled } from '../../base/pacer.ts';
import type { Storage } from '../../formats/files/files.ts';
import type { JoinedLane } from '../../model/seal/join-parts.ts';
import { type Batch, type BatchResult, type OnProgress, readBatch } from './batch.ts';
import { type SealResult, sealJob } from './seal-job.ts';

/** Reading threads for one load. */
export interface ReaderPool {
  readonly size: number;
  read(thread: number, batch: Batch, onProgress: OnProgress): Promise<BatchResult>;
  /** The thread takes over the lanes' rows. */
  seal(thread: number, lanes: JoinedLane[]): Promise<SealResult>;
  /** Ends the threads, and with them any work under way, which then never answers or throws. */
  stop(): void;
}

/** What an engine needs from the place where it runs. */
export interface Platform {
  storage: Storage;
  startPool(batches: Batch[]): ReaderPool;
  /** Resolves once waiting messages have been handled. */
  nextTurn(): Promise<void>;
  /** A trace that would take more is not opened unasked. */
  memoryBytes: number;
  /** The size at which one large file is split between threads. */
  pieceBytes?: number;
}

/** Reads in the calling thread. For a trace too small to be worth starting threads. */
export function inlinePool(storage: Storage): ReaderPool {
  let isStopped = false;
  return {
    size: 1,
    read: (_thread, batch, onProgress) =>
      readBatch(batch, { storage }, (readBytes, heldBytes) => {
        if (isStopped) throw new Cancelled('cancelled');
        onProgress(readBytes, heldBytes);
      }),
    seal: async (_thread, lanes) => sealJob(lanes),
    stop() {
      isStopped = true;
    },
  };
}
