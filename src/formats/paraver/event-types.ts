// What each of Extrae's event types means. A type that is not listed here is the user's own, and becomes a marker.

import { CallKind } from '../../model/call-kind.ts';
import { fileOpOf, type OpKind } from '../../model/ops.ts';
import type { StringId, StringTable } from '../../model/strings.ts';
import { NumberCache } from '../files/number-cache.ts';
import { IO_NAMES, MPI_NAMES } from './extrae-names.ts';
import type { TypeLabels } from './labels.ts';

export const Role = {
  /** A value enters a call, and 0 leaves it. */
  call: 0,
  /** An argument of the call that its line enters. */
  detail: 1,
  counter: 2,
  marker: 3,
  housekeeping: 4,
} as const;
type Role = (typeof Role)[keyof typeof Role];

export const Type = {
  application: 40000001,
  flush: 40000003,
  io: 40000004,
  ioSize: 40000011,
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
  [63000006, ['CUDA kernel', CallKind.region]],
  [63500000, ['HIP call', CallKind.runtime]],
  [63500006, ['HIP kernel', CallKind.region]],
  [64000000, ['OpenCL call', CallKind.runtime]],
  [64100000, ['OpenCL device call', CallKind.runtime]],
  [66000000, ['OpenACC call', CallKind.runtime]],
  [69000000, ['GASPI call', CallKind.runtime]],
]);

/** The CUDA types were renumbered between versions of Extrae, so there the label decides. */
const CUDA_CALL_LABEL = /^CUDA (library call|kernel( execution)?)$/i;

/** The first range that holds a type gives its role. */
const RANGES: [first: number, last: number, Role][] = [
  [30000000, 30000199, Role.housekeeping],
  [31000000, 31000000, Role.housekeeping],
  [32000000, 32000199, Role.housekeeping],
  [40000010, 40000011, Role.detail],
  [Type.fileName, Type.fileName, Role.detail],
  [40000000, 40001000, Role.housekeeping],
  [41000000, 41000000, Role.housekeeping],
  [41999999, 41999999, Role.housekeeping],
  [42000000, 47999999, Role.counter],
  [50000300, 50000307, Role.counter],
  [Type.mpiIoSize, Type.mpiIoSize, Role.detail],
  [50001000, 50001003, Role.detail],
  [Type.sendSize, Type.communicator, Role.detail],
  [50000000, 50000299, Role.housekeeping],
  [54000000, 54000199, Role.counter],
  [60000000, 60000299, Role.detail],
  [63000000, 63000199, Role.detail],
  [63500000, 63500199, Role.detail],
  [64099999, 64099999, Role.detail],
  [64200000, 64200000, Role.detail],
  [65000000, 65000099, Role.counter],
  [70000000, 70000199, Role.detail],
  [80000000, 80000199, Role.detail],
];

export interface CallName {
  id: StringId;
  isNonBlocking: boolean;
  /** For calls that work on files. */
  fileOp: OpKind | null;
}

function roleOf(type: number, labels: TypeLabels | undefined): Role {
  if (type >= FIRST_MPI_TYPE && type <= LAST_MPI_TYPE) return Role.call;
  if (labels && type > 63000000 && type < 63000200) return CUDA_CALL_LABEL.test(labels.label) ? Role.call : Role.detail;
  if (CALL_TYPES.has(type)) return Role.call;
  const listed = RANGES.find(([first, last]) => type >= first && type <= last)?.[2];
  return listed ?? (type > 41000000 && labels?.gradient === COUNTER_GRADIENT ? Role.counter : Role.marker);
}

function defaultLabelOf(type: number): string {
  if (type > 70000000 && type < 70000200) return `Caller at level ${type - 70000000}`;
  if (type > 80000000 && type < 80000200) return `Caller line at level ${type - 80000000}`;
  return CALL_TYPES.get(type)?.[0] ?? String(type);
}

export class EventType {
  readonly type: number;
  readonly role: Role;
  readonly isMpi: boolean;
  readonly name: StringId;
  /** Values are written multiplied by this. */
  readonly divisor: number;
  /** By value. */
  readonly calls = new NumberCache((value) => this.callOf(value));
  private readonly label: string;
  private readonly valueLabels = new Map<number, StringId>();

  constructor(
    type: number,
    private readonly labels: TypeLabels | undefined,
    private readonly strings: StringTable,
  ) {
    // As a small integer it is compared, and passed on, much sooner than as a double.
    this.type = (type | 0) === type ? type | 0 : type;
    this.role = roleOf(type, labels);
    this.isMpi = type >= FIRST_MPI_TYPE && type <= LAST_MPI_TYPE;
    this.label = labels?.label || defaultLabelOf(type);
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
    const fallback = this.isMpi ? CallKind.otherMpi : CALL_TYPES.get(this.type)?.[1];
    const id = this.strings.nameOf(text, text.startsWith('MPI_') ? CallKind.region : fallback);
    const fileOp = this.strings.kinds[id] === CallKind.fileIo ? fileOpOf(text) : null;
    return { id, isNonBlocking: /^MPI_I(?!ntercomm)/i.test(text), fileOp };
  }

  private callTextOf(value: number): string {
    const label = this.labels?.values.get(value);
    if (label && /^begin$/i.test(label)) return this.label;
    // The values of OpenMP's constructs, such as `DO (open)`, mean little without their type.
    if (label) return this.type >= 60000001 && this.type <= 60000016 ? `${this.label}: ${label}` : label;
    const fixed = this.isMpi ? MPI_NAMES.get(value) : this.type === Type.io ? IO_NAMES.get(value) : undefined;
    return fixed ?? (value === 1 ? this.label : `${this.label} ${value}`);
  }
}
