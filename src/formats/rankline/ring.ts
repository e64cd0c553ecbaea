// A file that has reached its bound uses its chunks again, so they lie in any order. Their headers are listed first;
// then each thread's chunks are read in turn, with its part of the summary in place of those that were dropped.
import { groupBy } from '../../base/maps.ts';
import { type ChunkHeader, parseChunkHeader, wordsAt } from './chunk.ts';
import { CHUNK_HEADER_BYTES, HEADER_BYTES, SUMMARY_CHUNK } from './format.ts';
import { type Header, parseHeader } from './header.ts';
import type { RankFile } from './rank-file.ts';

/** Gives fewer bytes at the end of the file. */
export type ReadRange = (from: number, to: number) => Promise<Uint8Array>;

interface SummedUp {
  headChunks: number;
  nextChunk: number;
  records: Uint8Array;
}

const PART_HEADER_BYTES = 8;
const GAP_HEADER_BYTES = 16;
/** A running job may replace its summary while the headers are listed. */
const LIVE_TRIES = 5;

async function listChunks(read: ReadRange, header: Header, file: RankFile): Promise<ChunkHeader[]> {
  const chunks: ChunkHeader[] = [];
  for (let offset = header.firstChunkOffset; ; offset += (chunks.at(-1) as ChunkHeader).size) {
    const bytes = await read(offset, offset + CHUNK_HEADER_BYTES);
    const chunk = parseChunkHeader(bytes, offset);
    if (typeof chunk !== 'string') chunks.push(chunk);
    else if (bytes.length > 0) file.stopAt(chunk, offset);
    if (typeof chunk === 'string') return chunks;
  }
}

/** Null if the chunk has been put to another use since it was listed. */
async function readChunk(read: ReadRange, { offset, size, thread, sequence }: ChunkHeader): Promise<Uint8Array | null> {
  const bytes = await read(offset + CHUNK_HEADER_BYTES, offset + size);
  const now = parseChunkHeader(await read(offset, offset + CHUNK_HEADER_BYTES), offset);
  return typeof now !== 'string' && now.thread === thread && now.sequence === sequence ? bytes : null;
}

async function readSummary(read: ReadRange, chunks: ChunkHeader[], number: number): Promise<Uint8Array | null> {
  const own = chunks.filter(({ thread, sequence }) => thread === SUMMARY_CHUNK && sequence === number);
  const room = own.reduce((sum, { size }) => sum + size, 0);
  let summary: Uint8Array | null = null;
  let filled = 0;
  for (const chunk of own) {
    const bytes = await readChunk(read, chunk);
    if (!bytes || bytes.length < PART_HEADER_BYTES) return null;
    const [offset, totalBytes] = wordsAt(bytes, 0, 2);
    summary ??= new Uint8Array(Math.min(totalBytes, room));
    if (totalBytes !== summary.length || offset >= totalBytes) return null;
    const part = bytes.subarray(PART_HEADER_BYTES, PART_HEADER_BYTES + totalBytes - offset);
    summary.set(part, offset);
    filled += part.length;
  }
  return filled === summary?.length ? summary : null;
}

function threadsIn(summary: Uint8Array): Map<number, SummedUp> {
  const threads = new Map<number, SummedUp>();
  for (let at = 0; at + GAP_HEADER_BYTES <= summary.length; ) {
    const [size, thread, headChunks, nextChunk] = wordsAt(summary, at, 4);
    threads.set(thread, { headChunks, nextChunk, records: summary.subarray(at + GAP_HEADER_BYTES, at + size) });
    at += Math.max(size, GAP_HEADER_BYTES);
  }
  return threads;
}

export async function readRing(read: ReadRange, first: Header, file: RankFile): Promise<void> {
  let chunks: ChunkHeader[] = [];
  let summary: Uint8Array | null = null;
  for (let tries = file.isRunning() ? LIVE_TRIES : 1; tries > 0 && !summary; tries--) {
    const header = parseHeader(await read(0, HEADER_BYTES), file.path) ?? first;
    chunks = await listChunks(read, header, file);
    summary = await readSummary(read, chunks, header.summary);
  }
  if (!summary) file.stopAt('no-summary', first.firstChunkOffset);
  const gaps = summary ? threadsIn(summary) : new Map<number, SummedUp>();
  const take = async (own: ChunkHeader[]): Promise<void> => {
    for (const chunk of own) {
      const records = await readChunk(read, chunk);
      if (records) file.takeChunk(chunk, records);
    }
  };
  const ofThreads = chunks.filter(({ thread }) => thread < SUMMARY_CHUNK);
  ofThreads.sort((a, b) => a.thread - b.thread || a.sequence - b.sequence);
  for (const own of groupBy(ofThreads, ({ thread }) => String(thread)).values()) {
    const { thread } = own[0];
    const gap = gaps.get(thread);
    await take(own.filter(({ sequence }) => !gap || sequence < gap.headChunks));
    if (!gap) continue;
    gaps.delete(thread);
    file.takeGap(thread, gap.headChunks, gap.nextChunk, gap.records);
    await take(own.filter(({ sequence }) => sequence >= gap.nextChunk));
  }
  for (const [thread, gap] of gaps) file.takeGap(thread, gap.headChunks, gap.nextChunk, gap.records);
}
