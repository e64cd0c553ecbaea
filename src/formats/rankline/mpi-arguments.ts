// The records about what MPI calls carry, and about requests. They mirror capture/src/mpi/records.h.
import { ArgWriter } from '../../model/args.ts';
import { ContentsKey, parseDatatype } from '../../model/contents.ts';
import { OpKind } from '../../model/ops.ts';
import type { StringId } from '../../model/strings.ts';
import { BadRecord } from './cursor.ts';
import type { Extension, ThreadRecords } from './extensions.ts';
import type { ProcessState } from './process-state.ts';

export const SIZES_TAG = 64;
const Tag = { sizes: SIZES_TAG, shares: 65, maybeCancelled: 66, leakedRequest: 67 } as const;
const MAX_SHARES = 4000;
const KEYS_OF_SIDE = [
  [ContentsKey.sendType, ContentsKey.sendCount, ContentsKey.sendCounts],
  [ContentsKey.receiveType, ContentsKey.receiveCount, ContentsKey.receiveCounts],
];

interface StatedSide {
  /** 0 for what is sent, and 1 for what is received. */
  index: number;
  /** Of its type, its count and its counts. */
  keys: StringId[];
  type: StringId;
  typeBytes: number;
  /** -1 where the name does not give it. */
  bytes: number;
}

interface Signature {
  sides: StatedSide[];
  operation: [key: StringId, name: StringId] | null;
  /** The arguments of a call that adds no sizes of its own. */
  encoded?: ArgWriter;
}

/** What has come ahead of an op's record, by side. */
interface Preamble {
  callStartNs: number;
  bytes: number[];
  shares: string[];
}

const NO_PREAMBLE: Preamble = { callStartNs: NaN, bytes: [-1, -1], shares: ['', ''] };

export class MpiArguments implements Extension {
  private readonly signatures: (Signature | undefined)[] = [];
  private readonly preambles = new Map<ThreadRecords, Preamble>();

  constructor(private readonly state: ProcessState) {}

  read(tag: number, thread: ThreadRecords): boolean {
    const { cursor, call } = thread;
    const { strings } = this.state;
    if (tag === Tag.sizes) {
      const { bytes } = this.preambleOf(thread);
      bytes[0] = cursor.unsigned() - 1;
      bytes[1] = cursor.unsigned() - 1;
    } else if (tag === Tag.shares) {
      const [side, length] = [cursor.unsigned() & 1, cursor.unsigned()];
      if (length > MAX_SHARES) throw new BadRecord();
      this.preambleOf(thread).shares[side] = Array.from({ length }, () => cursor.unsigned()).join(', ');
    } else if (tag === Tag.maybeCancelled) {
      call.markMaybeCancelled();
    } else if (tag === Tag.leakedRequest) {
      call.args.string(strings.idOf('leaked by'), this.state.stringOf(cursor.unsigned()));
      call.args.number(strings.idOf('leaked ns ago'), cursor.unsigned());
    } else {
      return false;
    }
    return true;
  }

  /** For a send, a receive or a collective, before its op is added to `thread.call`. */
  signed(id: number, kind: OpKind, thread: ThreadRecords): void {
    const { args } = thread.call;
    const { bytes, shares } = kind === OpKind.send ? NO_PREAMBLE : this.preambleOf(thread);
    this.encode(args, this.signatures[id] ?? this.define(id), bytes, shares);
    bytes[0] = bytes[1] = -1;
    shares[0] = shares[1] = '';
  }

  /** The sizes are -1 where the call gives none. */
  write(args: ArgWriter, id: number, sentBytes: number, receivedBytes: number): void {
    const signature = this.signatures[id] ?? this.define(id);
    if (sentBytes >= 0 || receivedBytes >= 0) {
      this.encode(args, signature, [sentBytes, receivedBytes], NO_PREAMBLE.shares);
      return;
    }
    signature.encoded ??= this.encode(new ArgWriter(), signature, NO_PREAMBLE.bytes, NO_PREAMBLE.shares);
    args.copy(signature.encoded.bytes, 0, signature.encoded.length);
  }

  private encode(args: ArgWriter, { sides, operation }: Signature, ownBytes: number[], shares: string[]): ArgWriter {
    for (const { index, keys, type, typeBytes, bytes } of sides) {
      args.string(keys[0], type);
      if (bytes >= 0 || ownBytes[index] >= 0) args.number(keys[1], (bytes >= 0 ? bytes : ownBytes[index]) / typeBytes);
      if (bytes < 0 && shares[index]) args.text(keys[2], shares[index]);
    }
    if (operation) args.string(operation[0], operation[1]);
    return args;
  }

  private preambleOf(thread: ThreadRecords): Preamble {
    let preamble = this.preambles.get(thread);
    if (!preamble) {
      preamble = { callStartNs: NaN, bytes: [-1, -1], shares: ['', ''] };
      this.preambles.set(thread, preamble);
    }
    if (preamble.callStartNs !== thread.call.startNs) {
      preamble.callStartNs = thread.call.startNs;
      preamble.bytes.fill(-1);
      preamble.shares.fill('');
    }
    return preamble;
  }

  /** A signature is the number of a name, `send type;bytes;receive type;bytes;operation`. */
  private define(id: number): Signature {
    const { strings } = this.state;
    const fields = strings.texts[this.state.stringOf(id)].split(';');
    const sides = KEYS_OF_SIDE.flatMap((keys, index) => {
      const [type = '', bytes] = fields.slice(2 * index);
      const typeBytes = parseDatatype(type)?.bytes;
      if (!typeBytes) return [];
      const keyIds = keys.map((key) => strings.idOf(key));
      return { index, keys: keyIds, type: strings.idOf(type), typeBytes, bytes: bytes ? Number(bytes) : -1 };
    });
    const operation = fields[4];
    this.signatures[id] = {
      encoded: undefined,
      sides,
      operation: operation ? [strings.idOf(ContentsKey.operation), strings.idOf(operation)] : null,
    };
    return this.signatures[id];
  }
}
