import { endsReading, InputError, messageOf } from '../../base/errors.ts';
import { Files, type Storage } from '../../formats/files/files.ts';
import { inParallel } from '../../formats/files/in-parallel.ts';
import type { Task } from '../../formats/reader.ts';
import { readerOf } from '../../formats/registry.ts';
import type { Damage } from '../../model/findings.ts';
import { type HeldRowChunk, PackingSpool } from '../../model/packing-spool.ts';
import { type Part, PartBuilder } from '../../model/part-builder.ts';
import type { FormatName, ProcessRecord } from '../../model/records.ts';
import type { RowChunk, RowChunkSource, Spool } from '../../model/rows.ts';
import type { PageSink } from '../../model/seal/block-builder.ts';
import { joinParts } from '../../model/seal/join-parts.ts';
import { sealLane } from '../../model/seal/seal-lane.ts';
import type { PageId } from '../../model/store.ts';
import { summariseBlock } from '../../zoom/summarise.ts';

/** Small files are mostly waiting, so a thread keeps several open. */
const FILES_IN_FLIGHT = 8;
const PROGRESS_EVERY_MS = 100;

/** Tasks that go to one thread in one message. */
export interface Batch {
  format: FormatName;
  /** The trace, for messages. */
  path: string;
  shared: unknown;
  tasks: Task[];
  /** The place of its first task in the plan. */
  firstTask: number;
  /** It is one piece of a split file, whose lanes can be sealed only together with the other pieces. */
  isPiece: boolean;
}

export interface BatchResult {
  /** By task. */
  notes: unknown[];
  damage: Damage[];
  /** Their page ids count from 0, in `pages`. */
  processes: ProcessRecord[];
  pages: Uint8Array[];
  piece: Part | null;
}

/** The stored bytes that a batch has read, and the memory that its unsealed rows take. */
export type OnProgress = (readBytes: number, heldBytes: number) => void;

/** Where a thread reads from and writes to. Without a spool or `putPage`, rows and pages stay in memory. */
export interface Workspace {
  storage: Storage;
  spool?: Spool;
  putPage?(page: Uint8Array): PageId;
}

export function summarisingSink(put: (page: Uint8Array) => PageId): PageSink {
  return { put, summarise: (calls, meta) => summariseBlock(calls, meta, put) };
}

export function sealParts(parts: Part[], spool: RowChunkSource, sink: PageSink): ProcessRecord[] {
  return joinParts(parts).map(({ facts, lanes }) => ({
    ...facts,
    lanes: [...lanes.values()].map((lane) => sealLane(lane, spool, sink)),
  }));
}

/** Reads a batch, and seals it unless it is a piece. */
export async function readBatch(batch: Batch, workspace: Workspace, onProgress: OnProgress): Promise<BatchResult> {
  const reader = readerOf(batch.format);
  const pages: Uint8Array[] = [];
  const sink = summarisingSink(workspace.putPage ?? ((page) => pages.push(page) - 1));
  const inMemory = new PackingSpool(batch.isPiece);
  const { spool = inMemory } = workspace;
  let [readBytes, reportedMs] = [0, performance.now()];
  const files = new Files(workspace.storage, (bytes) => {
    readBytes += bytes;
    if (performance.now() - reportedMs < PROGRESS_EVERY_MS) return;
    reportedMs = performance.now();
    onProgress(readBytes, inMemory.heldBytes);
  });
  const outcomes = await inParallel(batch.tasks, FILES_IN_FLIGHT, async ({ spec }) => {
    const builder = new PartBuilder(spool, batch.isPiece ? undefined : sink);
    const note = await reader.read(spec, batch.shared, files, builder);
    const part = builder.finish();
    const processes = batch.isPiece ? [] : sealParts([part], spool, sink);
    return { note, damage: part.damage, processes, piece: batch.isPiece ? part : null };
  }).catch((error) => {
    throw explained(error, batch.path);
  });
  inMemory.close();
  return {
    notes: outcomes.map(({ note }) => note),
    damage: outcomes.flatMap(({ damage }) => damage),
    processes: outcomes.flatMap(({ processes }) => processes),
    pages,
    piece: outcomes[0].piece,
  };
}

/** Gives any failure the form of bad input, which names the trace. */
export function explained(error: unknown, path: string): Error {
  if (endsReading(error)) return error;
  // A full disk is the index's fault, not the trace's.
  if (/^(ENOSPC|EDQUOT)/.test(messageOf(error))) return error as Error;
  const isMemory = /allocation failed|out of memory/i.test(messageOf(error));
  const cause = isMemory ? 'there is not enough memory for it; try `rankline view --memory 1G`' : messageOf(error);
  return new InputError(`${path}: cannot be read (${cause})`, { cause: error });
}

// The memory of these can move to another thread without a copy.

export function buffersOfPages(pages: Uint8Array[]): ArrayBuffer[] {
  return pages.map((page) => page.buffer as ArrayBuffer);
}

export function buffersOfLanes(lanes: { chunks: RowChunk[] }[]): ArrayBuffer[] {
  const chunks = lanes.flatMap((lane) => lane.chunks).map(({ handle }) => handle as HeldRowChunk);
  return chunks.flatMap(({ bytes, args }) => [bytes.buffer, args.buffer] as ArrayBuffer[]);
}

export function buffersOf({ pages, piece }: BatchResult): ArrayBuffer[] {
  return [...buffersOfPages(pages), ...buffersOfLanes(piece?.processes.flatMap(({ lanes }) => lanes) ?? [])];
}
