// MPI's rules for type matching. Two signatures are each a period that repeats, so if they agree for as many basic
// elements as both periods have together, they agree for ever.
import { formatBytes, formatCount } from '../../base/units.ts';
import type { Datatype } from '../../model/contents.ts';

/** Some periods of a datatype. */
export interface Data {
  datatype: Datatype;
  count: number;
}

export interface TypeConflict {
  sent: string;
  received: string;
  /** The standard forbids it, but the same bits mean the same on both sides, so it works on like machines. */
  isBenign: boolean;
}

const FAMILIES = [
  /^MPI_(SHORT|INT|LONG|LONG_LONG(_INT)?|INT\d+_T|INTEGER\d*|AINT|OFFSET|COUNT)$/,
  /^MPI_(UNSIGNED(_SHORT|_LONG|_LONG_LONG)?|UINT(16|32|64)_T)$/,
  /^MPI_(FLOAT|DOUBLE|REAL\d*|DOUBLE_PRECISION)$/,
  /COMPLEX/,
  /^MPI_((UN)?SIGNED_CHAR|CHAR(ACTER)?|U?INT8_T)$/,
  /BOOL|LOGICAL/,
];

/** No machine converts these, and mpi4py chooses between them by itself. */
const OCTETS = /^MPI_(BYTE|UNSIGNED_CHAR)$/;

export function bytesOf({ datatype, count }: Data): number {
  return datatype.bytes * count;
}

export function isPacked({ runs }: Datatype): boolean {
  return runs.some(({ basicType }) => basicType === 'MPI_PACKED');
}

function lengthOf({ runs }: Datatype): number {
  return runs.reduce((sum, { count }) => sum + count, 0);
}

function conflictOf(sent: Data, received: Data, sentType: string, receivedType: string): TypeConflict {
  const isAlike = FAMILIES.some((family) => family.test(sentType) && family.test(receivedType));
  const elementBytes = ({ datatype }: Data): number => datatype.bytes / lengthOf(datatype);
  const isUntyped = sentType === 'MPI_BYTE' || receivedType === 'MPI_BYTE';
  const isBenign = isUntyped || (isAlike && elementBytes(sent) === elementBytes(received));
  return { sent: sentType, received: receivedType, isBenign };
}

/** The first basic types that differ, within what both sides have. `MPI_PACKED` and unknown types match any. */
export function typeConflict(sent: Data, received: Data): TypeConflict | null {
  const [a, b] = [sent.datatype, received.datatype];
  if (a === b || a.runs.length === 0 || b.runs.length === 0 || isPacked(a) || isPacked(b)) return null;
  // A period of one basic type is as good as an endless run.
  const runLength = ({ runs }: Datatype, run: number): number => (runs.length === 1 ? Infinity : runs[run].count);
  let left = Math.min(sent.count * lengthOf(a), received.count * lengthOf(b), lengthOf(a) + lengthOf(b));
  let [runA, runB, leftA, leftB] = [0, 0, runLength(a, 0), runLength(b, 0)];
  while (left > 0) {
    const [typeA, typeB] = [a.runs[runA].basicType, b.runs[runB].basicType];
    if (typeA !== typeB && !(OCTETS.test(typeA) && OCTETS.test(typeB))) return conflictOf(sent, received, typeA, typeB);
    const step = Math.min(left, leftA, leftB);
    [left, leftA, leftB] = [left - step, leftA - step, leftB - step];
    if (leftA === 0) {
      runA = (runA + 1) % a.runs.length;
      leftA = runLength(a, runA);
    }
    if (leftB === 0) {
      runB = (runB + 1) % b.runs.length;
      leftB = runLength(b, runB);
    }
  }
  return null;
}

/** `10 × MPI_INT`, or `3 × {MPI_INT, MPI_DOUBLE}`. */
export function describeData(data: Data): string {
  const { name, runs } = data.datatype;
  if (runs.length === 0) return formatBytes(bytesOf(data));
  return `${formatCount(data.count)} × ${runs.length > 1 ? `{${name}}` : name}`;
}
