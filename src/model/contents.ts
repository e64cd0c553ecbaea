// What a send, a receive or a collective carries. A reader that knows states it in the call's arguments, op after op.
import { entryOf } from '../base/maps.ts';
import { ArgCursor } from './args.ts';
import type { Block } from './block.ts';
import { OpKind } from './ops.ts';

export const ContentsKey = {
  sendType: 'send type',
  sendCount: 'send count',
  sendCounts: 'send counts',
  receiveType: 'receive type',
  receiveCount: 'receive count',
  receiveCounts: 'receive counts',
  operation: 'operation',
} as const;

/** The period of a type signature: a vector of doubles has that of `MPI_DOUBLE`. Counts are of periods. */
export interface Datatype {
  /** Such as `MPI_INT`, or `2 MPI_INT, MPI_DOUBLE`. */
  name: string;
  bytes: number;
  /** Empty when the basic types are not known. */
  runs: { basicType: string; count: number }[];
}

/** One direction of an op. A reduction has only what it sends. */
export interface Side {
  datatype: Datatype;
  /** For a receive, what it has room for; in a collective, what one peer has. NaN where that differs between peers. */
  count: number;
  /** By peer, where they differ and were recorded. */
  counts: number[] | null;
}

export interface Contents {
  sent: Side | null;
  received: Side | null;
  operation: string | null;
}

/** From a text such as `2 MPI_INT, MPI_DOUBLE (16 B)`. */
export function parseDatatype(text: string): Datatype | null {
  const [, name, bytes] = /^(.+) \(([1-9]\d*) B\)$/.exec(text) ?? [];
  if (name === undefined) return null;
  const runs = [...name.matchAll(/(?:([1-9]\d*) )?(MPI_\w+)/g)].map(([, count = 1, basicType]) => ({
    basicType,
    count: Number(count),
  }));
  return { name, bytes: Number(bytes), runs };
}

const KEYS: string[] = Object.values(ContentsKey);
const [SEND_TYPE, SEND_COUNT, SEND_COUNTS, RECEIVE_TYPE, RECEIVE_COUNT, RECEIVE_COUNTS, OPERATION] = KEYS.keys();

/** So many bytes of arguments fit a double. */
const MAX_KEY_BYTES = 6;
const SLOT_BITS = 8;

/** Reads the contents of ops from lanes that share a string table. */
export class ContentsReader {
  readonly hasAny: boolean;
  /** By string id: one more than the key's place in `KEYS`. */
  private readonly keys: Uint8Array;
  private readonly recent = new Array<{ key: number; sentBytes: number; byOp: (Contents | null)[] }>(1 << SLOT_BITS);
  private readonly datatypes: (Datatype | null | undefined)[] = [];

  /** With one `interned` for all readers, equal datatypes are the same object. */
  constructor(
    private readonly texts: readonly string[],
    private readonly interned = new Map<string, Datatype | null>(),
  ) {
    this.keys = Uint8Array.from(texts, (text) => KEYS.indexOf(text) + 1);
    this.hasAny = this.keys.some((key) => key > 0);
  }

  /** For each op of a call from `firstOp` on, or none if they are not stated. The call's arguments start at `argsAt`. */
  ofCall(block: Block, firstOp: number, argsAt: number): (Contents | null)[] {
    const { call, kind, bytes } = block.ops;
    const length = block.argLength[call[firstOp]];
    if (length > MAX_KEY_BYTES || call[firstOp + 1] === call[firstOp] || kind[firstOp] > OpKind.receivePosted)
      return this.read(block, firstOp, argsAt);
    // Most calls post one send or receive, and repeat the contents of an earlier one.
    let key = kind[firstOp] === OpKind.send ? 1 : 2;
    for (let at = argsAt; at < argsAt + length; at++) key = key * 256 + block.args[at];
    const sentBytes = kind[firstOp] === OpKind.send ? bytes[firstOp] : 0;
    const slot = Math.imul((key | 0) ^ sentBytes, 0x9e3779b1) >>> (32 - SLOT_BITS);
    const recent = this.recent[slot];
    if (recent?.key === key && recent.sentBytes === sentBytes) return recent.byOp;
    this.recent[slot] = { key, sentBytes, byOp: this.read(block, firstOp, argsAt) };
    return this.recent[slot].byOp;
  }

  private read(block: Block, firstOp: number, argsAt: number): (Contents | null)[] {
    const { call, kind, request, bytes, count } = block.ops;
    const stated = this.decode(block.args, argsAt, argsAt + block.argLength[call[firstOp]], kind[firstOp]);
    const byOp: (Contents | null)[] = [];
    let next = 0;
    for (let op = firstOp; op < count && call[op] === call[firstOp]; op++) {
      const isWhole = kind[op] === OpKind.received && request[op] === 0;
      if (isWhole && op > firstOp && kind[op - 1] === OpKind.receivePosted) {
        byOp.push(byOp[byOp.length - 1]);
        continue;
      }
      const posts = isWhole || kind[op] <= OpKind.receivePosted || kind[op] === OpKind.collective;
      const contents = posts ? (stated[next++] ?? null) : null;
      if (kind[op] === OpKind.send && contents?.sent) contents.sent.count = bytes[op] / contents.sent.datatype.bytes;
      byOp.push(contents);
    }
    return next === stated.length ? byOp : [];
  }

  private decode(args: Uint8Array, from: number, to: number, firstKind: number): Contents[] {
    const stated: Contents[] = [];
    const cursor = new ArgCursor(args, from);
    let side: Side | null = null;
    while (cursor.at < to) {
      cursor.next();
      const key = this.keys[cursor.key] - 1;
      let last = stated[stated.length - 1];
      if (key === SEND_TYPE || key === RECEIVE_TYPE) {
        const datatype = this.datatypeOf(cursor);
        // Only a collective has both sides.
        const isOtherSide = key === RECEIVE_TYPE && firstKind === OpKind.collective && last && !last.received;
        if (!isOtherSide) {
          last = { sent: null, received: null, operation: null };
          stated.push(last);
        }
        side = datatype && { datatype, count: NaN, counts: null };
        last[key === SEND_TYPE ? 'sent' : 'received'] = side;
      } else if (side && (key === SEND_COUNT || key === RECEIVE_COUNT)) {
        side.count = cursor.value;
      } else if (side && (key === SEND_COUNTS || key === RECEIVE_COUNTS)) {
        const counts = cursor.text(this.texts).split(',').map(Number);
        side.counts = counts.every(Number.isFinite) ? counts : null;
      } else if (last && key === OPERATION) {
        last.operation = cursor.text(this.texts);
      }
    }
    return stated;
  }

  private datatypeOf(cursor: ArgCursor): Datatype | null {
    const known = cursor.isString ? this.datatypes[cursor.value] : undefined;
    if (known !== undefined) return known;
    const text = cursor.text(this.texts);
    const datatype = entryOf(this.interned, text, () => parseDatatype(text));
    if (cursor.isString) this.datatypes[cursor.value] = datatype;
    return datatype;
  }
}
