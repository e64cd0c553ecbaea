import { type Column, unpackColumns } from './columns.ts';
import type { PageId } from './store.ts';

/** The ops of a block, in the order in which they happened. `ops.ts` says what the fields mean. */
export interface Ops {
  count: number;
  /** The index in this block of the call that it belongs to, or -1 when no call was open. */
  call: Column;
  /** Only for an op without a call. */
  timeNs: Column;
  kind: Column;
  mode: Column;
  peer: Column;
  tag: Column;
  comm: Column;
  bytes: Column;
  request: Column;
}

export interface Op {
  kind: number;
  mode: number;
  peer: number;
  tag: number;
  comm: number;
  bytes: number;
  request: number;
}

export function opAt(ops: Ops, i: number): Op {
  return {
    kind: ops.kind[i],
    mode: ops.mode[i],
    peer: ops.peer[i],
    tag: ops.tag[i],
    comm: ops.comm[i],
    bytes: ops.bytes[i],
    request: ops.request[i],
  };
}

/**
 * A run of one lane's calls, ordered by start, a caller before those it calls. Times are the lane's own.
 * It begins with copies of the earlier calls that are still open, so it can be read without the blocks before it.
 */
export interface Block {
  /** The number of copies. Skip them when you count: the call at index i >= carried has row firstRow + i - carried. */
  carried: number;
  /** Copies included. */
  count: number;
  carriedRow: Column;
  startNs: Float64Array;
  /** For a call that never returned, the time up to the lane's end. */
  durationNs: Column;
  /** A string id of the lane. */
  name: Column;
  /** The row that it is drawn in. Calls of one depth never overlap. */
  depth: Column;
  /** One more than the index of the last-started call that was open at its start; 0 for none. */
  enclosing: Column;
  /** How many more calls the recorder folded into this one. */
  repeats: Column;
  /** The stack of the lane that the call was made from; 0 for none. */
  stack: Column;
  argLength: Column;
  args: Uint8Array;
  ops: Ops;
}

/** All that it takes to draw a block. */
export type Calls = Pick<Block, 'carried' | 'count' | 'startNs' | 'durationNs' | 'name' | 'depth' | 'enclosing'>;

export interface BlockMeta {
  page: PageId;
  firstRow: number;
  /** Copies not included. */
  rowCount: number;
  opCount: number;
  /** Blocks tile their lane's time: each ends where the next starts. */
  fromNs: number;
  toNs: number;
  /** Some of its calls overlap without nesting. */
  hasOverlaps: boolean;
  /** Zoom summaries, finest first. */
  summaries: SummaryMeta[];
}

export interface SummaryMeta {
  page: PageId;
  /** The bin width of the page's finest level. */
  binNs: number;
}

export function decodeBlock(page: Uint8Array): Block {
  const [startNs, args, ...columns] = unpackColumns(page);
  const [carriedRow, durationNs, name, depth, enclosing, repeats, stack, argLength, ...opColumns] = columns as Column[];
  const [call, timeNs, kind, mode, peer, tag, comm, bytes, request] = opColumns;
  return {
    carried: carriedRow.length,
    count: startNs.length,
    carriedRow,
    startNs: startNs as Float64Array,
    durationNs,
    name,
    depth,
    enclosing,
    repeats,
    stack,
    argLength,
    args: args as Uint8Array,
    ops: { count: call.length, call, timeNs, kind, mode, peer, tag, comm, bytes, request },
  };
}

export function rowOf(meta: BlockMeta, block: Block, index: number): number {
  return index < block.carried ? block.carriedRow[index] : meta.firstRow + index - block.carried;
}

/** A run of the points of one series, in time order. */
export interface PointBlock {
  count: number;
  timeNs: Float64Array;
  /** NaN for a marker without a value. */
  value: Column;
  argLength: Column;
  args: Uint8Array;
}

export interface PointBlockMeta {
  page: PageId;
  firstRow: number;
  rowCount: number;
  /** The times and values of the first and the last point. */
  fromNs: number;
  toNs: number;
  firstValue: number;
  lastValue: number;
  minValue: number;
  maxValue: number;
  sum: number;
}

export function decodePointBlock(page: Uint8Array): PointBlock {
  const [timeNs, args, value, argLength] = unpackColumns(page);
  return {
    count: timeNs.length,
    timeNs: timeNs as Float64Array,
    value: value as Column,
    argLength: argLength as Column,
    args: args as Uint8Array,
  };
}
