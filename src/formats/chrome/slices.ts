import { CallKind } from '../../model/call-kind.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { fileOpOf, OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { type Category, categoryOf, gpuKindOf } from './categories.ts';
import { CollectiveSizes } from './collective-sizes.ts';
import { ABSENT } from './layout.ts';
import type { EventRecord } from './record.ts';
import type { Thread } from './threads.ts';

const COLLECTIVE_NAME = /^(nccl|gloo|mpi):(?!send|recv)/;
const HOROVOD_NAME = /^(NEGOTIATE_[A-Z]+|WAIT_FOR_DATA|MEMCPY_IN_FUSION_BUFFER)$/;
/** The copy has a name of its own, so that it is no second call of the annotation. */
const COPY_SUFFIX = ' (GPU)';

/** What is known of a slice from its name and its category. */
export interface SliceType {
  name: StringId;
  fileOp: OpKind | null;
  /** Its result counts items, and not bytes. */
  countsItems: boolean;
  /** The N of PyTorch's `ProfilerStep#N`. */
  step: number | null;
  /** It is a collective of PyTorch, or states the size of the one inside it. */
  sizing: 'collective' | 'parameters' | null;
  isOnStream: boolean;
  isAnnotationCopy: boolean;
  isProfilerSpan: boolean;
  isHorovod: boolean;
}

/** Names slices, and writes what they say beyond their name and time. */
export class Slices {
  /** DFTracer names each file once, and then gives its hash. */
  readonly pathsByHash = new Map<number, StringId>();
  /** By the scanner's id of the name. Most names have one category, but Triton's are both an operator and a kernel. */
  private readonly types: ({ category: number; type: SliceType }[] | undefined)[] = [];
  private readonly sizes: CollectiveSizes;

  constructor(
    private readonly record: EventRecord,
    private readonly strings: StringTable,
  ) {
    this.sizes = new CollectiveSizes(record);
  }

  typeOfRecord(): SliceType {
    const { record, types } = this;
    const { own } = record.layout;
    const id = record.textIdOf(own.name);
    const category = own.cat === ABSENT ? ABSENT : record.textIdOf(own.cat);
    while (types.length <= id) types.push(undefined);
    types[id] ??= [];
    const known = types[id];
    for (let i = 0; i < known.length; i++) if (known[i].category === category) return known[i].type;
    const type = this.newType(record.strings.texts[id] || '(unnamed)', categoryOf(record.textOr(own.cat)));
    known.unshift({ category, type });
    known.length = Math.min(known.length, 4);
    return type;
  }

  /** Before a slice is written. */
  prepare(thread: Thread, lane: LaneWriter, type: SliceType, startNs: number): void {
    const { facts } = thread;
    if (!facts.hasSlices) {
      facts.hasSlices = true;
      facts.host ??= this.record.textOr(this.record.layout.arg.hostname) || undefined;
    }
    if (type.isOnStream) facts.streams.add(thread.tid);
    if (type.isHorovod) facts.isTensor = true;
    if (type.step !== null) lane.step(startNs, type.step);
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

  /** Last of all, for a type with `sizing`. */
  addSize(lane: LaneWriter, { sizing }: SliceType, startNs: number, endNs: number): void {
    if (sizing === 'collective') this.sizes.collective(lane, startNs, endNs);
    else this.sizes.parametersOf(lane, startNs, endNs);
  }

  private newType(given: string, category: Category): SliceType {
    const isAnnotationCopy = category.isAnnotationCopy && !given.endsWith(COPY_SUFFIX);
    const text = isAnnotationCopy ? given + COPY_SUFFIX : given;
    const isCollective = COLLECTIVE_NAME.test(text) && !category.isAnnotationCopy;
    // NCCL's calls only put a kernel in a queue. Those of Gloo and MPI do the work.
    const libraryKind =
      text.startsWith('nccl:') && !category.isAnnotationCopy
        ? CallKind.runtime
        : isCollective
          ? CallKind.collective
          : null;
    const kind = libraryKind ?? category.kind ?? gpuKindOf(text);
    const name = this.strings.nameOf(text, kind);
    const step = /^ProfilerStep#(\d{1,15})$/.exec(text)?.[1];
    const isSized = isCollective || kind === CallKind.gpuCommunication;
    return {
      name,
      fileOp: this.strings.kinds[name] === CallKind.fileIo ? fileOpOf(text) : null,
      countsItems: /^f(read|write)/.test(text),
      step: step === undefined ? null : Number(step),
      sizing: isSized ? 'collective' : text === 'record_param_comms' ? 'parameters' : null,
      isOnStream: category.isOnStream,
      isAnnotationCopy,
      isProfilerSpan: category.isProfilerSpan && /^PyTorch Profiler|\(-1\)$/.test(text),
      isHorovod: HOROVOD_NAME.test(text),
    };
  }
}
