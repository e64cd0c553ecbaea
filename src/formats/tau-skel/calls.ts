import { perKey } from '../../base/maps.ts';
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

function callTypeOf(text: string, category: string, strings: StringTable): CallType {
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

/** The fields that make a call's op. Any may be absent. Its bytes are `count` times `itemBytes`. */
interface OpFields {
  kind: OpKind;
  root: number;
  peerIfNone: number;
  count: number;
  itemBytes: number;
}

/** How one file writes the records of one layout and function. */
export interface CallForm {
  type: CallType;
  op: OpFields | null;
  followsCommunicators: boolean;
  /** The arguments that its op does not hold. `value` is the string id of a fixed text, or -1. */
  args: { field: number; key: StringId; type: ValueType; isAddress: boolean; value: StringId }[];
}

function fileOpFields(type: CallType, { result, bytes, items, size, stream }: Layout): OpFields {
  const fields = (count: number, itemBytes = ABSENT): OpFields => {
    return { kind: type.fileOp, root: ABSENT, peerIfNone: 0, count, itemBytes };
  };
  if (type.fileOp === OpKind.fileOther) return fields(ABSENT);
  if (result === ABSENT) return fields(bytes);
  if (items !== ABSENT && size !== ABSENT) return fields(result, size);
  // The old dialect gives a number of items, and not their size.
  return fields(stream !== ABSENT && type.countsItems ? ABSENT : result);
}

function opOf(type: CallType, layout: Layout): OpFields | null {
  if (type.kind === CallKind.fileIo) return layout.path === ABSENT ? null : fileOpFields(type, layout);
  if (type.kind !== CallKind.collective || layout.comm === ABSENT) return null;
  const root = type.hasRoot ? layout.root : ABSENT;
  return { kind: OpKind.collective, root, peerIfNone: NO_PEER, count: layout.bytes, itemBytes: ABSENT };
}

/** Writes what a record says beyond its name and time. */
export class CallDetails {
  /** From the scanner's string ids to the builder's. */
  private readonly stringIdOf = perKey((id: number) => this.strings.idOf(this.scanner.strings.texts[id]));
  /** By layout, and then by the scanner's id of the function's name. */
  private readonly forms = perKey((_layout: number) => perKey((_name: number) => this.newForm()));

  constructor(
    private readonly scanner: RecordScanner<Layout>,
    private readonly strings: StringTable,
    private readonly communicators: Communicators,
  ) {}

  /** Of the record that was just scanned. */
  form(): CallForm {
    const { scanner } = this;
    return this.forms(scanner.layout.id)(scanner.stringIdOf(scanner.layout.name));
  }

  write(lane: LaneWriter, form: CallForm): void {
    const { op } = form;
    const { wholes } = this.scanner;
    this.writeArgs(lane, form);
    if (form.followsCommunicators) this.followCommunicators(lane, form.type.verb ?? '');
    if (op === null) return;
    const peer = op.root === ABSENT ? op.peerIfNone : wholes[op.root] | 0;
    lane.op(op.kind, peer, 0, this.commOf(op), this.bytesOf(op));
  }

  private commOf({ kind }: OpFields): number {
    return kind === OpKind.collective ? this.communicator() : this.stringOf(this.scanner.layout.path);
  }

  private stringOf(field: number): StringId {
    return this.stringIdOf(this.scanner.stringIdOf(field));
  }

  private newForm(): CallForm {
    const { scanner, strings } = this;
    const { layout } = scanner;
    const category = layout.category === ABSENT ? '' : scanner.textOf(layout.category);
    const type = callTypeOf(scanner.textOf(layout.name), category, strings);
    const op = opOf(type, layout);
    const held = !op ? [] : op.kind === OpKind.collective ? [layout.comm, layout.root, layout.size] : [layout.path];
    const shown = layout.args.filter(({ field }) => !held.includes(field));
    const args = shown.map(({ field, text, type, isAddress, fixedText }) => {
      const value = fixedText === undefined ? -1 : strings.idOf(fixedText);
      return { field, key: strings.idOf(text), type, isAddress, value };
    });
    const followsCommunicators =
      type.kind === CallKind.otherMpi &&
      layout.comm !== ABSENT &&
      (type.verb === 'comm_free' || layout.commOut !== ABSENT);
    return { type, op, followsCommunicators, args };
  }

  private writeArgs(lane: LaneWriter, { args }: CallForm): void {
    const { scanner } = this;
    for (let i = 0; i < args.length; i++) {
      const arg = args[i];
      if (arg.value >= 0) lane.args.string(arg.key, arg.value);
      else if (arg.type === ValueType.number && scanner.wholes[arg.field] <= Number.MAX_SAFE_INTEGER) {
        lane.args.number(arg.key, scanner.numberOf(arg.field));
      } else this.writeText(lane, arg);
    }
  }

  private writeText({ args }: LaneWriter, { field, key, type, isAddress }: CallForm['args'][number]): void {
    const { bytes, from, to } = this.scanner;
    if (type !== ValueType.string) args.json(key, bytes, from[field], to[field]);
    else if (isAddress && bytes[from[field]] === 0x30) args.utf8(key, bytes, from[field], to[field]);
    else args.string(key, this.stringOf(field));
  }

  private communicator(): number {
    const { scanner } = this;
    const spelling = scanner.stringIdOf(scanner.layout.comm);
    return this.communicators.idOf(spelling, scanner.strings.texts[spelling], scanner.layout.hasOldKeys);
  }

  private bytesOf({ count, itemBytes }: OpFields): number {
    const { layout, wholes } = this.scanner;
    if (count === ABSENT) return 0;
    // A failed call's -1 is printed as an unsigned number.
    if (count === layout.result && (wholes[count] < 0 || wholes[count] > Number.MAX_SAFE_INTEGER)) return 0;
    return itemBytes === ABSENT ? wholes[count] : wholes[count] * wholes[itemBytes];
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
