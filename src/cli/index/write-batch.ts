import { type Batch, readBatch, sealParts, summarisingSink } from '../../engine/load/batch.ts';
import type { Part } from '../../model/part-builder.ts';
import { type RowChunkData, recycleRows, type Spool } from '../../model/rows.ts';
import { nodeStorage } from '../node-storage.ts';
import { OverflowSpool } from './overflow-spool.ts';
import { PageFileReader, type PageFileWriter } from './page-file.ts';
import { pageOfShard, type Shard, writeShard } from './shard.ts';

/** On disk a chunk is two pages, its rows and its arguments; the handle is the number of the first. */
function putChunk(pages: PageFileWriter, { rows, args }: RowChunkData): number {
  const first = pages.put(new Uint8Array(rows));
  pages.put(args);
  recycleRows(rows);
  return first;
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
    take(handle: unknown): RowChunkData {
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
