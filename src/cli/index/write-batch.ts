import { rmSync } from 'node:fs';
import { type Batch, readBatch, sealParts, summarisingSink } from '../../engine/load/batch.ts';
import type { Part } from '../../model/part-builder.ts';
import { type ChunkData, recycleRows, type Spool } from '../../model/rows.ts';
import { nodeStorage } from '../node-storage.ts';
import { unfinishedPath } from './checked-file.ts';
import { PageFileReader, PageFileWriter } from './page-file.ts';
import { pageOfShard, type Shard, writeShard } from './shard.ts';

/** A thread's unsealed rows beyond this wait on disk. */
const HELD_BYTES = 48 << 20;

/** On disk a chunk is two pages, its rows and its arguments; the handle is the number of the first. */
function putChunk(pages: PageFileWriter, { rows, args }: ChunkData): number {
  const first = pages.put(new Uint8Array(rows));
  pages.put(args);
  recycleRows(rows);
  return first;
}

class OverflowSpool implements Spool {
  private heldBytes = 0;
  private overflow: PageFileWriter | undefined;

  constructor(private readonly shardPath: string) {}

  put(data: ChunkData): ChunkData | number {
    if (this.heldBytes < HELD_BYTES) {
      this.heldBytes += data.rows.byteLength + data.args.length;
      return data;
    }
    // Beside the index, since a node's /tmp is often memory.
    this.overflow ??= new PageFileWriter(unfinishedPath(this.shardPath));
    return putChunk(this.overflow, data);
  }

  take(handle: unknown): ChunkData {
    if (typeof handle === 'number' && this.overflow) {
      return { rows: this.overflow.get(handle).buffer, args: this.overflow.get(handle + 1) };
    }
    const data = handle as ChunkData;
    this.heldBytes -= data.rows.byteLength + data.args.length;
    return data;
  }

  close(): void {
    if (!this.overflow) return;
    this.overflow.close();
    rmSync(this.overflow.path, { force: true });
  }
}

/** Reads a batch into a shard, in bounded memory. The shard of a piece holds its rows, unsealed. */
export async function writeBatch(batch: Batch, path: string): Promise<void> {
  const overflow = new OverflowSpool(path);
  await writeShard(path, async (pages) => {
    const pieceSpool: Spool = { put: (data) => putChunk(pages, data), take: (handle) => overflow.take(handle) };
    const workspace = {
      storage: nodeStorage,
      spool: batch.isPiece ? pieceSpool : overflow,
      putPage: (page: Uint8Array) => pages.put(page),
    };
    const { notes, damage, processes, piece } = await readBatch(batch, workspace, () => {});
    return { notes, damage, processes, piece };
  }).finally(() => overflow.close());
}

/** Seals the shards of a split file's pieces into one. */
export async function joinPieces(pieces: Shard[], path: string): Promise<void> {
  const parts = pieces.map((shard) => {
    const part = shard.content.piece as Part;
    for (const { lanes } of part.processes) {
      for (const chunk of lanes.flatMap((lane) => lane.chunks)) chunk.handle = [shard, chunk.handle];
    }
    return part;
  });
  const reader = new PageFileReader();
  const source = {
    take(handle: unknown): ChunkData {
      const [shard, first] = handle as [Shard, number];
      return {
        rows: pageOfShard(reader, shard, first, pieces).buffer,
        args: pageOfShard(reader, shard, first + 1, pieces),
      };
    },
  };
  await writeShard(path, async (pages) => ({
    notes: pieces.flatMap(({ content }) => content.notes),
    damage: pieces.flatMap(({ content }) => content.damage),
    processes: sealParts(
      parts,
      source,
      summarisingSink((page) => pages.put(page)),
    ),
    piece: null,
  })).finally(() => reader.close());
}
