import { append } from '../../base/maps.ts';
import { type Block, decodeBlock } from '../../model/block.ts';
import { NULL_PEER, OpKind, UNKNOWN_COMM } from '../../model/ops.ts';
import type { PageId, PageStore } from '../../model/store.ts';
import type { OpAddress } from './operations.ts';

/** A store in which some ops take part in nothing: their peer is `MPI_PROC_NULL`, and their communicator unknown. */
export class StoreWithHiddenOps implements PageStore {
  private readonly hiddenByPage = new Map<PageId, number[]>();
  private readonly copies = new WeakMap<Block, Block>();

  constructor(private readonly store: PageStore) {}

  /** Only before the first read. */
  hide({ page, op }: OpAddress): void {
    append(this.hiddenByPage, page, op);
  }

  read<T>(id: PageId, decode: (page: Uint8Array) => T): T {
    const decoded = this.store.read(id, decode);
    const hidden = this.hiddenByPage.get(id);
    if (!hidden || decode !== (decodeBlock as unknown)) return decoded;
    const block = decoded as Block;
    if (!this.copies.has(block)) this.copies.set(block, withHidden(block, hidden));
    return this.copies.get(block) as T;
  }

  put(page: Uint8Array): PageId {
    return this.store.put(page);
  }

  bytesOf(id: PageId): Uint8Array {
    return this.store.bytesOf(id);
  }

  get totalBytes(): number {
    return this.store.totalBytes;
  }
}

function withHidden(block: Block, hidden: number[]): Block {
  const { ops } = block;
  const [kind, peer, comm] = [ops.kind, ops.peer, ops.comm].map((column) => Int32Array.from(column));
  for (const op of hidden) {
    peer[op] = NULL_PEER;
    comm[op] = UNKNOWN_COMM;
    if (kind[op] === OpKind.awaited) kind[op] = OpKind.completed;
  }
  return { ...block, ops: { ...ops, kind, peer, comm } };
}
