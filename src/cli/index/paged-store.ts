import { rmSync } from 'node:fs';
import { lowerBound } from '../../base/search.ts';
import type { PageId, PageStore } from '../../model/store.ts';
import { PageFileReader, PageFileWriter } from './page-file.ts';
import { pageOfShard, type Shard } from './shard.ts';

/** What a cached page costs beyond its bytes: its entry and its column views. */
const ENTRY_BYTES = 2048;

interface Entry {
  id: PageId;
  bytes: Uint8Array;
  decoded: unknown;
  isUsed: boolean;
}

/** Serves the pages of an index from disk, and keeps at most `capBytes` of them in memory. */
export class PagedStore implements PageStore {
  totalBytes = 0;
  cachedBytes = 0;
  private readonly shards: Shard[] = [];
  /** The id of each shard's first page, and then the first id of the pages that the analyses add. */
  private readonly firstIds = [0];
  private readonly reader = new PageFileReader();
  private added: PageFileWriter | undefined;
  /** In the order in which eviction considers them. */
  private readonly cache = new Map<PageId, Entry>();

  constructor(
    private readonly capBytes: number,
    private readonly scratchPath: () => string,
  ) {}

  /** Gives the id of the shard's first page. All shards come before the first `put`. */
  addShard(shard: Shard): PageId {
    const firstId = this.firstIds[this.shards.length];
    this.shards.push(shard);
    this.firstIds.push(firstId + shard.checksums.length);
    this.totalBytes += shard.offsets[shard.checksums.length];
    return firstId;
  }

  put(page: Uint8Array): PageId {
    if (!this.added) {
      this.added = new PageFileWriter(this.scratchPath());
      // An open file needs no name, and so nothing is left behind however this process ends.
      rmSync(this.added.path);
    }
    this.totalBytes += page.length;
    return this.firstIds[this.shards.length] + this.added.put(page);
  }

  read<T>(id: PageId, decode: (page: Uint8Array) => T): T {
    const entry = this.entryOf(id);
    entry.decoded ??= decode(entry.bytes);
    return entry.decoded as T;
  }

  bytesOf(id: PageId): Uint8Array {
    return this.entryOf(id).bytes;
  }

  private entryOf(id: PageId): Entry {
    const cached = this.cache.get(id);
    if (cached) {
      cached.isUsed = true;
      return cached;
    }
    const entry = { id, bytes: this.fetch(id), decoded: undefined, isUsed: false };
    this.cachedBytes += entry.bytes.length + ENTRY_BYTES;
    if (this.cachedBytes > this.capBytes) this.evict();
    this.cache.set(id, entry);
    return entry;
  }

  private fetch(id: PageId): Uint8Array {
    const place = lowerBound(this.firstIds, id + 1) - 1;
    const index = id - this.firstIds[place];
    return place < this.shards.length
      ? pageOfShard(this.reader, this.shards[place], index, this.shards)
      : (this.added as PageFileWriter).get(index);
  }

  /** A page that was read again gets a second chance, so a scan of the whole trace does not push out the view's pages. */
  private evict(): void {
    for (const entry of this.cache.values()) {
      if (this.cachedBytes <= 0.95 * this.capBytes) return;
      this.cache.delete(entry.id);
      if (entry.isUsed) this.cache.set(entry.id, entry);
      else this.cachedBytes -= entry.bytes.length + ENTRY_BYTES;
      entry.isUsed = false;
    }
  }
}
