// What each of Extrae's event types means. A type that is not listed here is the user's own, and becomes a marker.

import { perKey } from '../../base/maps.ts';
import { CallKind } from '../../model/call-kind.ts';
import { fileOpOf, type OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { IO_NAMES, MPI_NAMES } from './extrae-names.ts';
import type { TypeLabels } from './labels.ts';
import { isRenumbered, LOCK_PHASES, OPENMP_PHASES, RENUMBERED_CALLS, RENUMBERED_PHASES } from './openmp.ts';

export const Meaning = {
  /** A value enters a call, and 0 leaves it. */
  call: 0,
  /** An argument of the call that its line enters. */
  detail: 1,
  counter: 2,
  marker: 3,
  housekeeping: 4,
  /** Each value ends the phase before it, as when a lock is asked for, held and released. */
  phase: 5,
} as const;
type Meaning = (typeof Meaning)[keyof typeof Meaning];

export const Type = {
  application: 40000001,
  flush: 40000003,
  io: 40000004,
  ioSize: 40000011,
  tracing: 40000012,
  tracedTasks: 40000014,
  tracingMode: 40000018,
  fileName: 40000059,
  mpiIoSize: 50000110,
  sendSize: 50100001,
  receiveSize: 50100002,
  isRoot: 50100003,
  communicator: 50100004,
} as const;

const FIRST_MPI_TYPE = 50000001;
const LAST_MPI_TYPE = 50000005;
const COUNTER_GRADIENT = 7;

const CALL_TYPES = new Map<number, [string, CallKind]>([
  [Type.flush, ['Flushing Traces', CallKind.runtime]],
  [Type.io, ['I/O call', CallKind.fileIo]],
  [40000005, ['I/O Write', CallKind.fileIo]],
  [40000040, ['Dynamic memory call', CallKind.runtime]],
  [52000000, ['OpenSHMEM call', CallKind.runtime]],
  [60000001, ['OpenMP parallel', CallKind.runtime]],
  [60000002, ['OpenMP worksharing', CallKind.runtime]],
  [60000005, ['OpenMP barrier', CallKind.runtime]],
  [60000016, ['OpenMP join', CallKind.runtime]],
  [60000018, ['OpenMP function', CallKind.region]],
  [60000019, ['User function', CallKind.region]],
  [60000020, ['pthread function', CallKind.region]],
  [60000022, ['OpenMP taskwait', CallKind.runtime]],
  [60000023, ['OpenMP task', CallKind.region]],
  [61000000, ['pthread call', CallKind.runtime]],
  [63000000, ['CUDA call', CallKind.runtime]],
  [63000001, ['CUDA memory transfer', CallKind.runtime]],
  [63000006, ['CUDA kernel', CallKind.region]],
  [63500000, ['HIP call', CallKind.runtime]],
  [63500001, ['HIP memory transfer', CallKind.runtime]],
  [63500006, ['HIP kernel', CallKind.region]],
  [64000000, ['OpenCL call', CallKind.runtime]],
  [64100000, ['OpenCL device call', CallKind.runtime]],
  [66000000, ['OpenACC call', CallKind.runtime]],
  [69000000, ['GASPI call', CallKind.runtime]],
]);

/** The CUDA types were renumbered between versions of Extrae, so there the label decides. */
const CUDA_CALL_LABEL = /^CUDA (library call|memory transfer|kernel( execution)?)$/i;

/** The first range that holds a type gives its meaning. */
const RANGES: [first: number, last: number, Meaning][] = [
  [30000000, 30000199, Meaning.housekeeping],
  [31000000, 31000000, Meaning.housekeeping],
  [32000000, 32000199, Meaning.housekeeping],
  [40000010, 40000011, Meaning.detail],
  [Type.fileName, Type.fileName, Meaning.detail],
  [40000000, 40001000, Meaning.housekeeping],
  [41000000, 41000000, Meaning.housekeeping],
  [41999999, 41999999, Meaning.housekeeping],
  [42000000, 47999999, Meaning.counter],
  [50000300, 50000307, Meaning.counter],
  [Type.mpiIoSize, Type.mpiIoSize, Meaning.detail],
  [50001000, 50001003, Meaning.detail],
  [Type.sendSize, Type.communicator, Meaning.detail],
  [50000000, 50000299, Meaning.housekeeping],
  [54000000, 54000199, Meaning.counter],
  [60000000, 60000299, Meaning.detail],
  [63000000, 63000199, Meaning.detail],
  [63500000, 63500199, Meaning.detail],
  [64099999, 64099999, Meaning.detail],
  [64200000, 64200000, Meaning.detail],
  [65000000, 65000099, Meaning.counter],
  [70000000, 70000199, Meaning.detail],
  [80000000, 80000199, Meaning.detail],
];

export interface CallName {
  id: StringId;
  isNonBlocking: boolean;
  /** Extrae marks the root of a gather or a scatter on the process whose world rank is the root argument. */
  marksRootByWorldRank: boolean;
  /** For calls that work on files. */
  fileOp: OpKind | null;
}

function meaningOf(type: number, labels: TypeLabels | undefined, hasRenumberedOpenMp: boolean): Meaning {
  if (hasRenumberedOpenMp && isRenumbered(type))
    return RENUMBERED_CALLS.has(type) ? Meaning.call : RENUMBERED_PHASES.has(type) ? Meaning.phase : Meaning.detail;
  if (OPENMP_PHASES.has(type)) return Meaning.phase;
  if (type >= FIRST_MPI_TYPE && type <= LAST_MPI_TYPE) return Meaning.call;
  if (labels && type > 63000000 && type < 63000200)
    return CUDA_CALL_LABEL.test(labels.label) ? Meaning.call : Meaning.detail;
  if (CALL_TYPES.has(type)) return Meaning.call;
  const listed = RANGES.find(([first, last]) => type >= first && type <= last)?.[2];
  return listed ?? (type > 41000000 && labels?.gradient === COUNTER_GRADIENT ? Meaning.counter : Meaning.marker);
}

function formerMeaningOf(type: number, labels: TypeLabels | undefined): Meaning {
  const isCopy =
    type === 63500001 || (type === 63000001 && !labels) || /^CUDA memory transfer$/i.test(labels?.label ?? '');
  return isCopy || OPENMP_PHASES.has(type) ? Meaning.detail : meaningOf(type, labels, false);
}

function callTypeOf(type: number): [string, CallKind] | undefined {
  return CALL_TYPES.get(type) ?? RENUMBERED_CALLS.get(type);
}

function defaultLabelOf(type: number, meaning: Meaning): string {
  if (meaning === Meaning.phase) return OPENMP_PHASES.get(type) ?? (RENUMBERED_PHASES.get(type) as string);
  if (type > 70000000 && type < 70000200) return `Caller at level ${type - 70000000}`;
  if (type > 80000000 && type < 80000200) return `Caller line at level ${type - 80000000}`;
  return (meaning === Meaning.marker ? undefined : callTypeOf(type)?.[0]) ?? String(type);
}

export class EventType {
  readonly type: number;
  readonly meaning: Meaning;
  /** In version 0.1; see `first-reading.ts`. */
  readonly formerMeaning: Meaning;
  readonly isMpi: boolean;
  readonly name: StringId;
  /** Values are written multiplied by this. */
  readonly divisor: number;
  /** By value. */
  readonly calls = perKey((value: number) => this.callOf(value));
  private readonly label: string;
  private readonly valueLabels = new Map<number, StringId>();

  constructor(
    type: number,
    private readonly labels: TypeLabels | undefined,
    private readonly strings: StringTable,
    hasRenumberedOpenMp: boolean,
  ) {
    this.type = type;
    this.meaning = meaningOf(type, labels, hasRenumberedOpenMp);
    this.formerMeaning = formerMeaningOf(type, labels);
    this.isMpi = type >= FIRST_MPI_TYPE && type <= LAST_MPI_TYPE;
    this.label = labels?.label || defaultLabelOf(type, this.meaning);
    this.name = strings.idOf(this.label);
    this.divisor = 10 ** (labels?.precision ?? 0);
  }

  /** 0 for a value without a label. */
  labelOf(value: number): StringId {
    if (!this.labels?.values.size) return 0;
    let id = this.valueLabels.get(value);
    if (id === undefined) {
      const label = this.labels.values.get(value);
      if (label === undefined) return 0;
      id = this.strings.idOf(label);
      this.valueLabels.set(value, id);
    }
    return id;
  }

  private callOf(value: number): CallName {
    const text = this.callTextOf(value);
    const fallback = this.isMpi ? CallKind.otherMpi : (callTypeOf(this.type)?.[1] ?? CallKind.runtime);
    const id = this.strings.nameOf(text, text.startsWith('MPI_') ? CallKind.region : fallback);
    const fileOp = this.strings.kinds[id] === CallKind.fileIo ? fileOpOf(text) : null;
    return {
      id,
      marksRootByWorldRank: /^MPI_I?(gather|scatter)v?$/i.test(text),
      isNonBlocking: /^MPI_I(?!ntercomm)/i.test(text),
      fileOp,
    };
  }

  private callTextOf(value: number): string {
    const label = this.labels?.values.get(value) ?? LOCK_PHASES.get(this.type)?.get(value);
    if (label && /^begin$/i.test(label)) return this.label;
    // The values of OpenMP's constructs, such as `DO (open)`, mean little without their type.
    const isConstruct = (this.type >= 60000001 && this.type <= 60000016) || (this.type >= 60002 && this.type <= 60010);
    if (label) return isConstruct || this.meaning === Meaning.phase ? `${this.label}: ${label}` : label;
    const fixed = this.isMpi ? MPI_NAMES.get(value) : this.type === Type.io ? IO_NAMES.get(value) : undefined;
    return fixed ?? (value === 1 ? this.label : `${this.label} ${value}`);
  }
}
