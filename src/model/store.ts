export type PageId = number;

/**
 * Holds immutable pages of bytes, in memory or on disk. Reads are synchronous, since a paged store reads a local file.
 * Use a page and let it go: only the store knows how many fit in memory.
 */
export interface PageStore {
  put(page: Uint8Array): PageId;
  /** The decoded page. The result is cached beside the bytes, so one page must always have the same `decode`. */
  read<T>(id: PageId, decode: (page: Uint8Array) => T): T;
  bytesOf(id: PageId): Uint8Array;
  readonly totalBytes: number;
}

export class MemoryStore implements PageStore {
  totalBytes = 0;
  private readonly pages: Uint8Array[] = [];
  private readonly decoded: unknown[] = [];

  put(page: Uint8Array): PageId {
    this.totalBytes += page.length;
    this.decoded.push(undefined);
    return this.pages.push(page) - 1;
  }

  read<T>(id: PageId, decode: (page: Uint8Array) => T): T {
    this.decoded[id] ??= decode(this.pages[id]);
    return this.decoded[id] as T;
  }

  bytesOf(id: PageId): Uint8Array {
    return this.pages[id];
  }
}
