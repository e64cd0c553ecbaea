import { CallKind } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { fileOpOf, OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { ABSENT } from './layout.ts';
import type { EventRecord } from './record.ts';
import type { Thread } from './threads.ts';

const DEVICE_CATEGORY = /^(kernel|gpu_\w+|memcpy|memset|cuda_sync)$/i;
const KINDS: [category: RegExp, CallKind][] = [
  [/^(posix|stdio)$/i, CallKind.fileIo],
  [/^(cuda_(runtime|driver)|runtime)$/i, CallKind.runtime],
];
/** PyTorch's collectives, and their kernels. */
const COLLECTIVE_NAME = /^(nccl|gloo|mpi):(?!send|recv)|^nccl(Dev)?Kernel_(?!SendRecv)/;

/** What is known of a slice from its name and from the category that it first had. */
export interface SliceType {
  name: StringId;
  fileOp: OpKind | null;
  /** Its result counts items, and not bytes. */
  countsItems: boolean;
  /** The N of PyTorch's `ProfilerStep#N`. */
  step: number | null;
}

/** Names slices, and writes what they say beyond their name and time. */
export class Slices {
  /** DFTracer names each file once, and then gives its hash. */
  readonly pathsByHash = new Map<number, StringId>();
  private readonly types: (SliceType | undefined)[] = [];

  constructor(
    private readonly record: EventRecord,
    private readonly strings: StringTable,
  ) {}

  typeOfRecord(): SliceType {
    const { record, types } = this;
    const id = record.textIdOf(record.layout.own.name);
    while (types.length <= id) types.push(undefined);
    types[id] ??= this.newType(record.strings.texts[id] || '(unnamed)');
    return types[id];
  }

  /** Before a slice is written. */
  prepare(thread: Thread, lane: LaneWriter, type: SliceType, startNs: number): void {
    const { facts } = thread;
    if (!facts.hasSlices) {
      facts.hasSlices = true;
      facts.isDevice = DEVICE_CATEGORY.test(this.record.textOr(this.record.layout.own.cat));
      facts.host ??= this.record.textOr(this.record.layout.arg.hostname) || undefined;
    }
    if (type.step !== null && !facts.isDevice) lane.step(startNs, type.step);
  }

  /** After it. */
  describe(lane: LaneWriter, { fileOp, countsItems }: SliceType): void {
    const { record } = this;
    const { arg } = record.layout;
    if (arg.rankline_calls !== ABSENT) lane.repeat(Math.max(1, Math.floor(record.numberOr(arg.rankline_calls, 1))));
    const field = fileOp === null ? ABSENT : arg.fname === ABSENT ? arg.fhash : arg.fname;
    const path =
      field === ABSENT
        ? undefined
        : field === arg.fname
          ? record.sharedIdOf(field)
          : this.pathsByHash.get(record.textIdOf(field));
    record.writeArgs(lane, path === undefined ? ABSENT : field);
    if (fileOp === null || path === undefined) return;
    const result = fileOp === OpKind.fileOther ? 0 : record.numberOr(arg.ret, 0);
    const bytes = result * (countsItems ? record.numberOr(arg.size, 1) : 1);
    lane.op(fileOp, 0, 0, path, bytes > 0 && bytes <= Number.MAX_SAFE_INTEGER ? bytes : 0);
  }

  private newType(text: string): SliceType {
    const category = this.record.textOr(this.record.layout.own.cat);
    const kind = COLLECTIVE_NAME.test(text)
      ? CallKind.collective
      : KINDS.find(([pattern]) => pattern.test(category))?.[1];
    const name = this.strings.nameOf(text, kind);
    const step = /^ProfilerStep#(\d{1,15})$/.exec(text)?.[1];
    return {
      name,
      fileOp: this.strings.kinds[name] === CallKind.fileIo ? fileOpOf(text) : null,
      countsItems: /^f(read|write)/.test(text),
      step: step === undefined ? null : Number(step),
    };
  }
}
