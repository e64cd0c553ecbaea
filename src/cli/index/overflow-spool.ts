import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { allocateRows, type RowChunkData, recycleRows, type Spool } from '../../model/rows.ts';
import { unfinishedPath } from './checked-file.ts';
import { readWhole } from './page-file.ts';

const HELD_BYTES = 48 << 20;

interface Spilled {
  at: number;
  rowBytes: number;
  argBytes: number;
}

/** Keeps a thread's unsealed rows in memory, and those beyond `HELD_BYTES` in a file that lives only for the batch. */
export class OverflowSpool implements Spool {
  private readonly path: string;
  private heldBytes = 0;
  private spilledBytes = 0;
  private descriptor: number | undefined;

  /** The file goes beside the shard, since a node's /tmp is often memory. */
  constructor(shardPath: string) {
    this.path = unfinishedPath(shardPath);
  }

  put(data: RowChunkData): RowChunkData | Spilled {
    const { rows, args } = data;
    if (this.heldBytes < HELD_BYTES) {
      this.heldBytes += rows.byteLength + args.length;
      return data;
    }
    this.descriptor ??= openSync(this.path, 'wx+');
    const spilled = { at: this.spilledBytes, rowBytes: rows.byteLength, argBytes: args.length };
    for (const bytes of [new Uint8Array(rows), args]) writeFileSync(this.descriptor, bytes);
    this.spilledBytes += spilled.rowBytes + spilled.argBytes;
    recycleRows(rows);
    return spilled;
  }

  take(handle: unknown): RowChunkData {
    const data = handle as RowChunkData | Spilled;
    if ('rows' in data) {
      this.heldBytes -= data.rows.byteLength + data.args.length;
      return data;
    }
    const rows = allocateRows(data.rowBytes);
    const args = new Uint8Array(data.argBytes);
    this.readInto(new Uint8Array(rows), data.at);
    this.readInto(args, data.at + data.rowBytes);
    return { rows, args };
  }

  close(): void {
    if (this.descriptor === undefined) return;
    closeSync(this.descriptor);
    rmSync(this.path, { force: true });
  }

  private readInto(bytes: Uint8Array, from: number): void {
    if (!readWhole(this.descriptor as number, bytes, from)) throw new Error(`${this.path} changed while it was in use`);
  }
}
