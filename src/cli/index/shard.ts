import { renameSync, rmSync, statSync } from 'node:fs';
import type { BatchResult } from '../../engine/load/batch.ts';
import { readChecked, unfinishedPath, writeChecked } from './checked-file.ts';
import { PageFileReader, PageFileWriter, type PageTable } from './page-file.ts';

export type ShardContent = Omit<BatchResult, 'pages'>;

/** What one batch gave: `PATH.pages`, and `PATH.meta`, which is written last and so says that the shard is whole. */
export interface Shard extends PageTable {
  path: string;
  content: ShardContent;
  pagesModifiedMs: number;
}

/** Its shard has been struck from the index, so opening the trace again rebuilds it. */
export class DamagedIndex extends Error {}

export function removeShard(path: string): void {
  for (const ending of ['meta', 'pages']) rmSync(`${path}.${ending}`, { force: true });
}

export async function writeShard(path: string, fill: (pages: PageFileWriter) => Promise<ShardContent>): Promise<void> {
  const pages = new PageFileWriter(unfinishedPath(path));
  try {
    const content = await fill(pages).finally(() => pages.close());
    renameSync(pages.path, `${path}.pages`);
    const pagesModifiedMs = statSync(`${path}.pages`).mtimeMs;
    writeChecked(`${path}.meta`, { content, offsets: pages.offsets, checksums: pages.checksums, pagesModifiedMs });
  } finally {
    rmSync(pages.path, { force: true });
  }
}

function hasSoundPages(shard: Shard): boolean {
  const reader = new PageFileReader();
  try {
    return shard.checksums.every((_, index) => reader.get(`${shard.path}.pages`, shard, index) !== null);
  } finally {
    reader.close();
  }
}

/** Null unless the shard is whole. Its pages are checked now if their file was touched or `isThorough`, else on use. */
export function readShard(path: string, isThorough = false): Shard | null {
  const meta = readChecked<Omit<Shard, 'path'>>(`${path}.meta`);
  const stats = statSync(`${path}.pages`, { throwIfNoEntry: false });
  if (!meta || !stats || stats.size !== meta.offsets.at(-1)) return null;
  const shard = { ...meta, path };
  return (!isThorough && stats.mtimeMs === meta.pagesModifiedMs) || hasSoundPages(shard) ? shard : null;
}

/** Damage seldom comes alone, so once one page has failed, all are checked. */
function strikeDamaged(shards: Shard[]): void {
  for (const shard of shards) if (!hasSoundPages(shard)) rmSync(`${shard.path}.meta`, { force: true });
}

/** `all` are the shards to check if this page is damaged. */
export function pageOfShard(
  reader: PageFileReader,
  shard: Shard,
  index: number,
  all: Shard[],
): Uint8Array<ArrayBuffer> {
  const page = reader.get(`${shard.path}.pages`, shard, index);
  if (page) return page;
  strikeDamaged(all);
  throw new DamagedIndex(`${shard.path}.pages: this part of the index is damaged, and is built again`);
}
