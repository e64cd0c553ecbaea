import { sum } from '../../base/numbers.ts';
import type { LaneWriter } from '../../model/lane-writer.ts';
import { NO_PEER, OpKind, UNKNOWN_COMM } from '../../model/ops.ts';
import type { EventRecord } from './record.ts';

/** PyTorch names a type as in C++ (`long int`, `c10::Half`) or by its own word (`Long`, `Byte`). */
const ELEMENT_BYTES: [type: RegExp, bytes: number][] = [
  [/complex.?double/i, 16],
  [/complex.?float|double|long|int64/i, 8],
  [/half|float16|short|int16/i, 2],
  [/float8|char|byte|bool|int8/i, 1],
  [/^(float|int)(32)?$/i, 4],
];

function elementBytesOf(type: unknown): number {
  return ELEMENT_BYTES.find(([pattern]) => pattern.test(String(type)))?.[1] ?? 0;
}

function listIn(text: string): unknown[] {
  try {
    return [JSON.parse(text)].flat();
  } catch {
    return [];
  }
}

interface Sized {
  startNs: number;
  endNs: number;
  bytes: number;
}

/**
 * Gives PyTorch's collectives the bytes of their input. A kernel states them. An annotation such as `nccl:all_reduce`
 * has the shapes of its tensors if those were recorded; else the `record_param_comms` around it has the size.
 */
export class CollectiveSizes {
  /** The last of each on a thread. A file may give either first. */
  private readonly parameters = new Map<LaneWriter, Sized>();
  private readonly unsized = new Map<LaneWriter, Sized>();

  constructor(private readonly record: EventRecord) {}

  /** For the slice that was just written. */
  collective(lane: LaneWriter, startNs: number, endNs: number): void {
    const around = this.parameters.get(lane);
    const isAround = around && around.startNs <= startNs && endNs <= around.endNs;
    const bytes = this.statedBytes() || this.tensorBytes() || (isAround ? around.bytes : 0);
    if (bytes > 0) lane.op(OpKind.collective, NO_PEER, 0, UNKNOWN_COMM, bytes);
    else this.unsized.set(lane, { startNs, endNs, bytes });
  }

  parametersOf(lane: LaneWriter, startNs: number, endNs: number): void {
    const bytes = this.statedBytes();
    if (bytes === 0) return;
    this.parameters.set(lane, { startNs, endNs, bytes });
    const inside = this.unsized.get(lane);
    if (!inside || inside.startNs < startNs || inside.endNs > endNs) return;
    lane.opAt(inside.startNs, OpKind.collective, NO_PEER, 0, UNKNOWN_COMM, bytes);
    this.unsized.delete(lane);
  }

  private statedBytes(): number {
    const { record } = this;
    const { arg } = record.layout;
    return this.checked(record.numberOr(arg['in msg nelems'], 0) * elementBytesOf(record.textOr(arg.dtype)));
  }

  private tensorBytes(): number {
    const { record } = this;
    const { arg } = record.layout;
    const types = listIn(record.textOr(arg['input type']));
    const sizes = listIn(record.textOr(arg['input dims'])).map((dims, place) =>
      Array.isArray(dims) ? dims.reduce((product, size) => product * size, elementBytesOf(types[place])) : 0,
    );
    return this.checked(sum(sizes));
  }

  private checked(bytes: number): number {
    return Number.isSafeInteger(bytes) && bytes > 0 ? bytes : 0;
  }
}
