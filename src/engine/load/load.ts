import { Cancelled, type Pacer } from '../../base/pacer.ts';
import { MemoryStore, type PageId, type PageStore } from '../../model/store.ts';
import type { Trace } from '../../model/trace.ts';
import type { Status } from '../../protocol/info.ts';
import { type Batch, buffersOf, explained } from './batch.ts';
import { batchesOf, bytesOf } from './batches.ts';
import { Collector } from './collector.ts';
import { checkMemory, TooLarge } from './memory-watch.ts';
import type { Platform, ReaderPool } from './pool.ts';
import type { Prepared } from './prepare.ts';
import { sealJobsOf } from './seal-job.ts';

const JOBS_IN_HAND = 2;
/** What a thread takes beside its pages. */
const LANE_BYTES = 4 << 10;
/** A thread that read two files this large side by side would hold the rows of both. */
const LARGE_BATCH_BYTES = 8 << 20;

export interface LoadListener {
  onProgress(progress: NonNullable<Status['progress']>): void;
  /** More ranks have been read. A snapshot takes time in proportion to them. */
  onRanks(snapshot: () => Trace): void;
}

/** Reads one trace into a store, through a pool of threads. */
export class Load {
  private readonly collector: Collector;
  private readonly batches: Batch[];
  private readonly pool: ReaderPool;
  private readonly underWay = new Map<Batch, { readBytes: number; heldBytes: number }>();
  private readonly use = { doneBytes: 0, keptBytes: 0, heldBytes: 0, totalBytes: 0 };
  private isOver = false;
  private fail: (error: unknown) => void = () => {};

  constructor(
    private readonly prepared: Prepared,
    private readonly platform: Platform,
    private readonly listener: LoadListener,
    private readonly store: PageStore = new MemoryStore(),
  ) {
    this.collector = new Collector(prepared, store);
    this.batches = batchesOf(prepared.candidate, prepared.plan);
    this.use.totalBytes = this.batches.reduce((sum, batch) => sum + bytesOf(batch), 0);
    this.pool = platform.startPool(this.batches);
  }

  async run(pacer: Pacer): Promise<Trace> {
    try {
      await new Promise((resolve, reject) => {
        this.fail = reject;
        this.readAndSeal(pacer).then(resolve, reject);
      }).finally(() => {
        this.isOver = true;
        this.pool.stop();
      });
      return this.collector.finish();
    } catch (error) {
      throw error instanceof TooLarge ? error : explained(error, this.prepared.title);
    }
  }

  cancel(): void {
    this.fail(new Cancelled('cancelled'));
  }

  private async readAndSeal(pacer: Pacer): Promise<void> {
    const isLarge = this.batches.some((batch) => !batch.isPiece && bytesOf(batch) > LARGE_BATCH_BYTES);
    await this.shareOut(this.batches, isLarge ? 1 : JOBS_IN_HAND, (thread, batch) => this.read(thread, batch));
    if (this.isOver) return;
    await this.shareOut(sealJobsOf(this.collector.joinPieces()), JOBS_IN_HAND, async (thread, joined) => {
      const { lanes, pages } = await this.pool.seal(thread, joined);
      this.collector.addSealed(joined, lanes, this.keep(pages));
      if (pacer.isDue()) await pacer.pause();
    });
  }

  /** A thread has its next job before it ends the last, so it waits neither for the disk nor for a busy engine. */
  private async shareOut<Job>(
    jobs: Job[],
    inHand: number,
    work: (thread: number, job: Job) => Promise<void>,
  ): Promise<void> {
    const waiting = jobs.toReversed();
    const { size } = this.pool;
    const takeTurns = async (thread: number): Promise<void> => {
      for (let job = waiting.pop(); job && !this.isOver; job = waiting.pop()) await work(thread, job);
    };
    await Promise.all(Array.from({ length: inHand * size }, (_, turn) => takeTurns(turn % size)));
  }

  private async read(thread: number, batch: Batch): Promise<void> {
    this.underWay.set(batch, { readBytes: 0, heldBytes: 0 });
    const result = await this.pool.read(thread, batch, (readBytes, heldBytes) => {
      if (!this.underWay.has(batch)) return;
      this.underWay.set(batch, { readBytes: Math.min(readBytes, bytesOf(batch)), heldBytes });
      this.report();
    });
    if (this.isOver) return;
    this.underWay.delete(batch);
    this.use.doneBytes += bytesOf(batch);
    for (const buffer of buffersOf(result)) this.use.keptBytes += buffer.byteLength;
    const { laneCount } = this.collector;
    this.collector.add(batch, result, this.keep(result.pages));
    this.use.keptBytes += LANE_BYTES * (this.collector.laneCount - laneCount);
    this.report();
    if (result.processes.some(({ rank }) => rank !== undefined)) this.listener.onRanks(() => this.collector.snapshot());
  }

  /** Gives the id of the first. */
  private keep(pages: Uint8Array[]): PageId {
    return pages.map((page) => this.store.put(page))[0] ?? 0;
  }

  private report(): void {
    if (this.isOver) return;
    const { use } = this;
    let readBytes = use.doneBytes;
    use.heldBytes = 0;
    for (const batch of this.underWay.values()) {
      readBytes += batch.readBytes;
      use.heldBytes += batch.heldBytes;
    }
    try {
      checkMemory(this.prepared, use, this.platform.memoryBytes);
    } catch (error) {
      this.fail(error);
    }
    this.listener.onProgress({ readBytes, totalBytes: use.totalBytes });
  }
}
