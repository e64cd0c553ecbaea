// A lane's events as a reader gave them: fixed-size rows in chunks, which `seal-lane.ts` sorts into blocks.

/** A row is 6 doubles wide; the last two hold four 32-bit fields. */
export const DOUBLES_PER_ROW = 6;
export const INTS_PER_ROW = 12;
export const BYTES_PER_ROW = 48;

// Offsets into the doubles. Fields that share an offset belong to different row types.
export const TIME = 0;
export const END = 1;
export const VALUE = 1;
export const REPEATS = 2;
export const BYTES = 2;
export const REQUEST = 3;

// Offsets into the ints. An op's TYPE also holds its kind and mode, in the second and third byte.
// A call's or a sample's TYPE holds its stack id above the first byte.
export const TYPE = 8;
export const NAME = 9;
export const ARGS_FROM = 10;
export const ARGS_TO = 11;
export const PEER = 9;
export const TAG = 10;
export const COMM = 11;

export const RowType = {
  call: 0,
  marker: 1,
  counter: 2,
  step: 3,
  /** Its VALUE is the time that it stands for. */
  sample: 4,
  /** An op that stays with the row before it. */
  attachedOp: 5,
  /** An op of the call that is open at its time. */
  opAt: 6,
  /** An op of the call that ends at its time, even if the next one starts then too. */
  opEnding: 7,
  /** An op of the first call that starts at or after its time. */
  opStarting: 8,
} as const;

export interface RowChunkData {
  rows: ArrayBuffer;
  args: Uint8Array;
}

export interface RowChunk {
  /** Whatever the spool gave for its data. */
  handle: unknown;
  rowCount: number;
  firstNs: number;
  /** Pairs of a row and its end, for calls that ended after the chunk was put away. */
  lateEnds: number[];
}

export interface RowChunkSource {
  take(handle: unknown): RowChunkData;
}

/** Keeps full chunks until their lane is sealed. Handles must survive a structured clone. */
export interface Spool extends RowChunkSource {
  put(data: RowChunkData, rowCount: number): unknown;
}

export const MEMORY_SPOOL: Spool = { put: (data) => data, take: (handle) => handle as RowChunkData };

export type CallKey = number | string;

const FULL_CHUNK_ROWS = 8192;
const MAX_SPARE_BUFFERS = 128;
const spareBuffersBySize = new Map<number, ArrayBuffer[]>();

export const FULL_CHUNK_BYTES = FULL_CHUNK_ROWS * BYTES_PER_ROW;
/** Chunks grow fourfold, and so reach the full size exactly. */
export const FIRST_CHUNK_BYTES = FULL_CHUNK_BYTES / 1024;

/** Fresh memory costs a page fault per 85 rows, so buffers are used again. They come back uncleared. */
export function allocateRows(bytes: number): ArrayBuffer {
  return spareBuffersBySize.get(bytes)?.pop() ?? new ArrayBuffer(bytes);
}

export function recycleRows(rows: ArrayBuffer): void {
  if (rows.byteLength > FULL_CHUNK_BYTES) return;
  const spares = spareBuffersBySize.get(rows.byteLength) ?? [];
  if (spares.length < MAX_SPARE_BUFFERS) spares.push(rows);
  spareBuffersBySize.set(rows.byteLength, spares);
}
