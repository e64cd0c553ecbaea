import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../base/maps.ts';
import type { Batch } from '../../engine/load/batch.ts';
import { batchesOf, bytesOf } from '../../engine/load/batches.ts';
import { Collector } from '../../engine/load/collector.ts';
import type { Prepared } from '../../engine/load/prepare.ts';
import type { ResultCache } from '../../engine/open-trace.ts';
import type { Trace } from '../../model/trace.ts';
import { Thread } from '../threads.ts';
import { readChecked, UNFINISHED_ENDING, unfinishedPath, writeChecked } from './checked-file.ts';
import type { Share } from './launcher-share.ts';
import { PagedStore } from './paged-store.ts';
import { DamagedIndex, readShard, removeShard, type Shard } from './shard.ts';
import { joinPieces, writeBatch } from './write-batch.ts';

/** The rest of the memory is for metadata, the analyses, pictures, and garbage not yet collected. */
const CACHE_SHARE = 0.55;

export interface BuildOptions {
  share: Share;
  threads: number;
  /** Check every page of the shards that are there already. */
  isThorough: boolean;
  onProgress(progress: { readBytes: number; totalBytes: number }): void;
}

/** A trace's shards on disk. The plan alone decides what they are, so any number of tasks can build them, in any runs. */
export class TraceIndex {
  /** The batches of each shard: one, or all the pieces of a split file. */
  private readonly units: Batch[][];
  private readonly known = new Map<string, Shard>();

  constructor(
    private readonly prepared: Prepared,
    readonly folder: string,
  ) {
    const batches = batchesOf(prepared.candidate, prepared.plan);
    this.units = [
      ...groupBy(batches, (batch) => (batch.isPiece ? `file ${batch.tasks[0].group}` : `${batch.firstTask}`)).values(),
    ];
  }

  /** Builds what is missing of this task's share, and gives the number of batches that it read and that were its own. */
  async build(options: BuildOptions): Promise<{ read: number; own: number }> {
    const startMs = Date.now();
    const own = this.shareOf(options.share);
    const isThere = (path: string): boolean => {
      // A running job writes through a memory map, which changes neither its file's size nor its time.
      if (this.shardAt(path, options.isThorough)?.content.processes.some(({ ending }) => ending === 'running'))
        this.known.delete(path);
      return this.known.has(path);
    };
    const unfinished = this.units.filter(
      (unit) => unit.some((batch) => own.has(batch)) && !isThere(this.pathOfUnit(unit)),
    );
    const missing = unfinished
      .flat()
      .filter((batch) => own.has(batch) && !(batch.isPiece && isThere(this.pathOf(batch))));
    if (missing.length > 0) rmSync(this.resultsPath, { force: true });
    await this.read(missing, options);
    for (const unit of unfinished) if (unit[0].isPiece) await this.joinIfWhole(unit);
    if (options.share.tasks === 1 && missing.length > 0) this.removeLeftovers(startMs);
    return { read: missing.length, own: own.size };
  }

  /** Every shard must have been built. */
  open(memoryBytes: number): Trace {
    const store = new PagedStore(CACHE_SHARE * memoryBytes, () => unfinishedPath(join(this.folder, 'analysis')));
    const collector = new Collector(this.prepared, store);
    for (const unit of this.units) {
      const shard = this.shardAt(this.pathOfUnit(unit));
      if (!shard) throw new DamagedIndex(`${this.pathOfUnit(unit)}.meta: this part of the index is missing`);
      collector.add(unit[0], shard.content, store.addShard(shard));
    }
    this.known.clear();
    return collector.finish();
  }

  resultCache(): ResultCache {
    const path = this.resultsPath;
    return {
      recall: () => readChecked(path),
      keep(results) {
        try {
          writeChecked(path, results);
        } catch {
          // An index that can only be read still serves; the analyses just run again next time.
        }
      },
    };
  }

  private get resultsPath(): string {
    return join(this.folder, 'analyses');
  }

  private pathOf({ isPiece, firstTask }: Batch): string {
    return join(this.folder, `${isPiece ? 'piece' : 'shard'}-${firstTask}`);
  }

  private pathOfUnit([first]: Batch[]): string {
    return this.pathOf({ ...first, isPiece: false });
  }

  private shardAt(path: string, isThorough = false): Shard | null {
    const shard = this.known.get(path) ?? readShard(path, isThorough);
    if (shard) this.known.set(path, shard);
    return shard;
  }

  /** The largest batch goes to the task with the least so far. Every task works out the same. */
  private shareOf({ task, tasks }: Share): Set<Batch> {
    const batches = this.units.flat().sort((a, b) => bytesOf(b) - bytesOf(a));
    const loads = new Float64Array(Math.min(tasks, batches.length));
    return new Set(
      batches.filter((batch) => {
        const idlest = loads.reduce((least, load, i) => (load < loads[least] ? i : least), 0);
        loads[idlest] += bytesOf(batch) + 1;
        return idlest === task;
      }),
    );
  }

  private async read(batches: Batch[], { threads, onProgress }: BuildOptions): Promise<void> {
    const progress = { readBytes: 0, totalBytes: batches.reduce((sum, batch) => sum + bytesOf(batch), 0) };
    const waiting = batches.toReversed();
    const count = Math.min(threads, batches.length);
    const pool = count > 1 ? Array.from({ length: count }, () => new Thread()) : [null];
    const work = async (thread: Thread | null): Promise<void> => {
      for (let batch = waiting.pop(); batch; batch = waiting.pop()) {
        const job = [batch, this.pathOf(batch)] as const;
        await (thread ? thread.call((remote) => remote.writeBatch(...job)) : writeBatch(...job));
        progress.readBytes += bytesOf(batch);
        onProgress({ ...progress });
      }
    };
    await Promise.all(pool.map(work)).finally(() => {
      for (const thread of pool) thread?.stop();
    });
  }

  /** Whichever task finds all the pieces there joins them. If two do, both write the same shard. */
  private async joinIfWhole(unit: Batch[]): Promise<void> {
    const pieces = unit.map((batch) => this.shardAt(this.pathOf(batch)));
    if (!pieces.every((piece) => piece !== null)) return;
    for (const { path } of pieces) this.known.delete(path);
    try {
      await joinPieces(pieces, this.pathOfUnit(unit));
    } catch (error) {
      if (!this.shardAt(this.pathOfUnit(unit))) throw error;
    }
    for (const { path } of pieces) removeShard(path);
  }

  /** The half-written files of runs that were killed. */
  private removeLeftovers(beforeMs: number): void {
    for (const name of readdirSync(this.folder).filter((file) => file.endsWith(UNFINISHED_ENDING))) {
      const path = join(this.folder, name);
      if ((statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < beforeMs) rmSync(path, { force: true });
    }
  }
}
