import { CallKind, mpiVerbOf } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { fileOpOf, NO_PEER, OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import type { RecordScanner } from '../json/record-scanner.ts';
import { ValueType } from '../json/templates.ts';
import type { Communicators } from './communicators.ts';
import { ABSENT, type Layout } from './layout.ts';

/** What is known of a function from its name and category. */
export interface CallType {
  name: StringId;
  kind: CallKind;
  verb: string | null;
  isExit: boolean;
  hasRoot: boolean;
  fileOp: OpKind;
  countsItems: boolean;
}

export function callTypeOf(text: string, category: string, strings: StringTable): CallType {
  const name = strings.nameOf(text, /^posix$/i.test(category) ? CallKind.fileIo : CallKind.region);
  const verb = mpiVerbOf(text);
  return {
    name,
    kind: strings.kinds[name],
    verb,
    isExit: text.toLowerCase() === 'program exit',
    hasRoot: /^i?(bcast|reduce|gatherv?|scatterv?)$/.test(verb ?? ''),
    fileOp: fileOpOf(text),
    countsItems: /^f?(read|write)$/.test(text),
  };
}

/** Writes what a record says beyond its name and time. A value that an op holds is not kept as an argument too. */
export class CallDetails {
  /** From the scanner's string ids to the builder's. */
  private readonly stringIds: StringId[] = [];

  constructor(
    private readonly scanner: RecordScanner<Layout>,
    private readonly strings: StringTable,
    private readonly communicators: Communicators,
  ) {}

  write(lane: LaneWriter, type: CallType): void {
    const { scanner } = this;
    const { layout } = scanner;
    if (type.kind === CallKind.collective && layout.comm !== ABSENT) {
      const root = type.hasRoot && layout.root !== ABSENT ? scanner.wholes[layout.root] : NO_PEER;
      const bytes = layout.bytes === ABSENT ? 0 : scanner.wholes[layout.bytes];
      this.writeArgs(lane, layout.comm, layout.root, bytes === 0 ? ABSENT : layout.size);
      lane.op(OpKind.collective, root, 0, this.communicator(), bytes);
    } else if (type.kind === CallKind.fileIo && layout.path !== ABSENT) {
      this.writeArgs(lane, layout.path, ABSENT, ABSENT);
      lane.op(type.fileOp, 0, 0, this.stringOf(layout.path), this.bytesMoved(type));
    } else {
      this.writeArgs(lane, ABSENT, ABSENT, ABSENT);
      if (type.kind === CallKind.otherMpi && layout.comm !== ABSENT) this.followCommunicators(lane, type.verb ?? '');
    }
  }

  private writeArgs(lane: LaneWriter, skipA: number, skipB: number, skipC: number): void {
    const { scanner } = this;
    const { args } = scanner.layout;
    for (let i = 0; i < args.length; i++) {
      const { field, key, type, isAddress } = args[i];
      if (field === skipA || field === skipB || field === skipC) continue;
      if (type === ValueType.number && scanner.wholes[field] <= Number.MAX_SAFE_INTEGER) {
        lane.args.number(key, scanner.numberOf(field));
      } else if (type !== ValueType.string) {
        lane.args.json(key, scanner.bytes, scanner.from[field], scanner.to[field]);
      } else if (isAddress && scanner.bytes[scanner.from[field]] === 0x30) {
        lane.args.utf8(key, scanner.bytes, scanner.from[field], scanner.to[field]);
      } else {
        lane.args.string(key, this.stringOf(field));
      }
    }
  }

  private stringOf(field: number): StringId {
    const id = this.scanner.stringIdOf(field);
    while (this.stringIds.length <= id) this.stringIds.push(-1);
    if (this.stringIds[id] < 0) this.stringIds[id] = this.strings.idOf(this.scanner.strings.texts[id]);
    return this.stringIds[id];
  }

  private communicator(): number {
    const { scanner } = this;
    const spelling = scanner.stringIdOf(scanner.layout.comm);
    return this.communicators.idOf(spelling, scanner.strings.texts[spelling], scanner.layout.hasOldKeys);
  }

  private bytesMoved(type: CallType): number {
    const { layout, wholes } = this.scanner;
    if (type.fileOp === OpKind.fileOther) return 0;
    if (layout.result === ABSENT) return layout.bytes === ABSENT ? 0 : wholes[layout.bytes];
    const result = wholes[layout.result];
    // A failed call's -1 is printed as an unsigned number.
    if (result < 0 || result > Number.MAX_SAFE_INTEGER) return 0;
    if (layout.items !== ABSENT && layout.size !== ABSENT) return result * wholes[layout.size];
    // The old dialect gives a number of items, and not their size.
    return layout.stream !== ABSENT && type.countsItems ? 0 : result;
  }

  private followCommunicators(lane: LaneWriter, verb: string): void {
    const { scanner } = this;
    const { layout } = scanner;
    if (verb === 'comm_free') this.communicators.free(scanner.textOf(layout.comm));
    if (layout.commOut === ABSENT) return;
    const parent = this.communicator();
    const numbersOf = (key: string): number[] | undefined => {
      const arg = layout.args.find(({ text }) => text === key);
      return arg && (scanner.textOf(arg.field).match(/-?\d+/g) ?? []).map(Number);
    };
    // Only the members of the new group call this one, so it is no collective of the parent.
    if (verb === 'comm_create_group') {
      this.communicators.free(scanner.textOf(layout.commOut));
      return;
    }
    lane.op(OpKind.collective, NO_PEER, 0, parent, 0);
    this.communicators.create(scanner.textOf(layout.commOut), {
      parent,
      verb,
      color: numbersOf('color')?.[0],
      key: numbersOf('key')?.[0],
      dims: numbersOf('dims'),
      remains: numbersOf('remains'),
    });
  }
}
