import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';

const MAX_OPEN_FILES = 128;

/** Pages back to back in one file. */
export interface PageTable {
  /** Where each page starts, and where the last one ends. */
  offsets: number[];
  checksums: number[];
}

export class PageFileWriter implements PageTable {
  readonly offsets = [0];
  readonly checksums: number[] = [];
  private readonly descriptor: number;

  constructor(readonly path: string) {
    this.descriptor = openSync(path, 'wx+');
  }

  put(page: Uint8Array): number {
    writeFileSync(this.descriptor, page);
    this.offsets.push(this.offsets[this.checksums.length] + page.length);
    return this.checksums.push(crc32(page)) - 1;
  }

  /** Reads back a page that it wrote. */
  get(index: number): Uint8Array<ArrayBuffer> {
    const page = readPage(this.descriptor, this, index);
    if (!page) throw new Error(`${this.path} changed while it was in use`);
    return page;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** False when the file ends before `bytes` is full. */
export function readWhole(descriptor: number, bytes: Uint8Array, from: number): boolean {
  for (let at = 0; at < bytes.length; ) {
    const count = readSync(descriptor, bytes, at, bytes.length - at, from + at);
    if (count === 0) return false;
    at += count;
  }
  return true;
}

/** Null when the bytes are not those that were written. */
function readPage(
  descriptor: number,
  { offsets, checksums }: PageTable,
  index: number,
): Uint8Array<ArrayBuffer> | null {
  const page = new Uint8Array(offsets[index + 1] - offsets[index]);
  return readWhole(descriptor, page, offsets[index]) && crc32(page) === checksums[index] ? page : null;
}

/** Reads pages from any number of files, and keeps only some of them open. */
export class PageFileReader {
  private readonly descriptors = new Map<string, number>();

  /** Null when the page is damaged or its file is gone. */
  get(path: string, table: PageTable, index: number): Uint8Array<ArrayBuffer> | null {
    try {
      return readPage(this.descriptorOf(path), table, index);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
      throw error;
    }
  }

  close(): void {
    for (const descriptor of this.descriptors.values()) closeSync(descriptor);
    this.descriptors.clear();
  }

  private descriptorOf(path: string): number {
    let descriptor = this.descriptors.get(path);
    if (descriptor === undefined) {
      if (this.descriptors.size === MAX_OPEN_FILES) this.close();
      descriptor = openSync(path, 'r');
      this.descriptors.set(path, descriptor);
    }
    return descriptor;
  }
}
