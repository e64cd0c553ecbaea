// The records about what MPI calls carry, and about requests. They mirror capture/src/mpi/records.h.
import type { ArgWriter } from '../../model/args.ts';
import { ContentsKey, parseDatatype } from '../../model/contents.ts';
import { OpKind } from '../../model/ops.ts';
import type { StringId } from '../../model/strings.ts';
import { BadRecord } from './cursor.ts';
import type { Signatures, ThreadRecords } from './extensions.ts';
import type { ProcessState } from './process-state.ts';

const Tag = { sizes: 64, shares: 65, maybeCancelled: 66, leakedRequest: 67 } as const;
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
}

/** What has come ahead of an op's record, by side. */
interface Preamble {
  callStartNs: number;
  bytes: number[];
  shares: string[];
}

export class MpiArguments implements Signatures {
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

  signed(id: number, kind: OpKind, thread: ThreadRecords): void {
    const { args } = thread.call;
    const { sides, operation } = this.signatures[id] ?? this.define(id);
    for (const side of sides) {
      args.string(side.keys[0], side.type);
      if (side.bytes >= 0) args.number(side.keys[1], side.bytes / side.typeBytes);
      else if (kind !== OpKind.send) this.writeOwnCounts(args, side, this.preambleOf(thread));
    }
    if (operation) args.string(operation[0], operation[1]);
  }

  private writeOwnCounts(args: ArgWriter, { index, keys, typeBytes }: StatedSide, { bytes, shares }: Preamble): void {
    if (bytes[index] >= 0) args.number(keys[1], bytes[index] / typeBytes);
    if (shares[index]) args.text(keys[2], shares[index]);
    bytes[index] = -1;
    shares[index] = '';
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
      sides,
      operation: operation ? [strings.idOf(ContentsKey.operation), strings.idOf(operation)] : null,
    };
    return this.signatures[id];
  }
}
