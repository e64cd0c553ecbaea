import { type Column, exact, narrow, packColumns, unpackColumns } from '../columns.ts';
import type { PageId } from '../store.ts';
import type { StackId } from './stack-table.ts';

const BLOCK_SAMPLES = 4096;

/** A run of one lane's samples, in time order. Times are the lane's own. */
export interface SampleBlock {
  count: number;
  timeNs: Float64Array;
  stack: Column;
  /** The time that a sample stands for, which ends at `timeNs`. */
  weightNs: Column;
}

export interface SampleBlockMeta {
  page: PageId;
  count: number;
  /** The times of the first and the last sample. */
  fromNs: number;
  toNs: number;
}

export function decodeSampleBlock(page: Uint8Array): SampleBlock {
  const [timeNs, stack, weightNs] = unpackColumns(page) as [Float64Array, Column, Column];
  return { count: timeNs.length, timeNs, stack, weightNs };
}

/** Cuts a lane's samples, given in time order, into blocks. */
export class SampleBuilder {
  private readonly blocks: SampleBlockMeta[] = [];
  private columns: [number[], number[], number[]] = [[], [], []];
  private usualGapNs = 0;

  constructor(private readonly put: (page: Uint8Array) => PageId) {}

  add(timeNs: number, stack: StackId, weightNs: number): void {
    this.columns[1].push(stack);
    this.columns[2].push(weightNs);
    if (this.columns[0].push(timeNs) === BLOCK_SAMPLES) this.emit();
  }

  finish(): SampleBlockMeta[] {
    if (this.columns[0].length > 0) this.emit();
    return this.blocks;
  }

  private emit(): void {
    const [timeNs, stack, weightNs] = this.columns.map((values) => new Float64Array(values));
    const gapsNs = timeNs
      .subarray(1)
      .map((ns, i) => ns - timeNs[i])
      .sort();
    this.usualGapNs = gapsNs[gapsNs.length >> 1] ?? this.usualGapNs;
    for (const [i, ns] of weightNs.entries()) if (Number.isNaN(ns)) weightNs[i] = this.usualGapNs;
    const page = this.put(packColumns([exact(timeNs), narrow(stack), narrow(weightNs)]));
    this.blocks.push({ page, count: timeNs.length, fromNs: timeNs[0], toNs: timeNs[timeNs.length - 1] });
    this.columns = [[], [], []];
  }
}
