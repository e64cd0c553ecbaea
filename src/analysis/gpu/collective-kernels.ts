import { CallKind } from '../../model/call-kind.ts';
import type { CallId } from '../../model/findings.ts';
import type { Process } from '../../model/trace.ts';
import { hasHostCollectives } from './host-collectives.ts';
import {
  correlationIn,
  type GpuReading,
  type Kernel,
  launchesOf,
  visitHostCollectives,
  visitKernels,
} from './kernels.ts';
import { profilerStepsOf, stepAt } from './profiler-steps.ts';

/** What the matching and the bandwidth need to know of an operation. */
export interface CollectiveKind {
  name: string;
  /** No member can end before all have begun. */
  isBarrier: boolean;
  /** Members may give different sizes. */
  isUneven?: boolean;
  /** The size by which nccl-tests reckons, over that of one rank's input. */
  sizeFactor?(groupSize: number): number;
  /** nccl-tests' bus bandwidth over the plain one, which makes it comparable with the speed of a link. */
  busFactor?(groupSize: number): number;
}

const othersShare = (groupSize: number): number => (groupSize - 1) / groupSize;

/** The first that fits a name without its underscores. Those with no operation are messages between two ranks. */
const OPERATIONS: [RegExp, CollectiveKind | null][] = [
  [/allreduce/, { name: 'all_reduce', isBarrier: true, busFactor: (size) => 2 * othersShare(size) }],
  [/allgather/, { name: 'all_gather', isBarrier: true, sizeFactor: (size) => size, busFactor: othersShare }],
  [/reducescatter/, { name: 'reduce_scatter', isBarrier: true, busFactor: othersShare }],
  [/alltoall/, { name: 'all_to_all', isBarrier: true, isUneven: true, busFactor: othersShare }],
  [/barrier/, { name: 'barrier', isBarrier: true }],
  [/broadcast/, { name: 'broadcast', isBarrier: false, busFactor: () => 1 }],
  [/send|recv|coalesced|permute/, null],
  [/reduce/, { name: 'reduce', isBarrier: false, busFactor: () => 1 }],
  [/gather/, { name: 'gather', isBarrier: false, isUneven: true }],
  [/scatter/, { name: 'scatter', isBarrier: false, isUneven: true }],
];
/** RCCL runs every operation in one generic kernel. */
const UNKNOWN_OPERATION: CollectiveKind = { name: 'collective', isBarrier: true, isUneven: true };

/** One rank's part in a collective. Times are recorded times. */
export interface CollectiveKernel {
  id: CallId;
  process: number;
  startNs: number;
  endNs: number;
  operation: CollectiveKind;
  bytes: number;
  /** The same on all members. Empty before PyTorch 2.2, which does not record process groups. */
  group: string;
  groupName: string;
  groupSize: number | null;
  /** The step that launched it, or NaN. */
  step: number;
}

/** The names go from the most to the least telling: old NCCL runs all its collectives in a kernel named SendRecv. */
function operationOf(names: (string | number | undefined)[]): CollectiveKind | null {
  for (const name of names) {
    const plain = String(name ?? '')
      .split('(')[0]
      .toLowerCase()
      .replace(/[-_]/g, '');
    const known = OPERATIONS.find(([pattern]) => pattern.test(plain));
    if (known) return known[1];
  }
  return UNKNOWN_OPERATION;
}

/** By start. */
export async function collectiveKernelsOf(reading: GpuReading, process: Process): Promise<CollectiveKernel[]> {
  const kernels: (Omit<Kernel, 'args'> & { args: ReturnType<Kernel['args']> })[] = [];
  await visitKernels(reading, process, (kernel) => {
    if (kernel.kind === CallKind.gpuCommunication) kernels.push({ ...kernel, args: kernel.args() });
  });
  const isOnHost = kernels.length === 0 && hasHostCollectives(reading.trace);
  if (isOnHost) await visitHostCollectives(reading, process, (call) => kernels.push({ ...call, args: [] }));
  if (kernels.length === 0) return [];
  const launches = isOnHost ? null : await launchesOf(reading, process);
  const steps = profilerStepsOf(reading.trace, process);
  const collectives = kernels.flatMap(({ id, name, startNs, endNs, bytes, args }): CollectiveKernel[] => {
    const arg = (wanted: string): string | number | undefined => args.find(({ key }) => key === wanted)?.value;
    const launch = launches?.get(correlationIn(args) ?? NaN);
    const operation = operationOf([arg('Collective name'), launch?.collective, name]);
    if (!operation) return [];
    const groupId = arg('Process Group Name') ?? arg('Process Group ID');
    const description = arg('Process Group Description');
    const ranks = arg('Process Group Ranks');
    return [
      {
        id,
        process: process.index,
        startNs,
        endNs,
        operation,
        bytes: bytes || (launch?.bytes ?? 0),
        group: `${groupId ?? ''} ${ranks ?? ''}`.trim(),
        groupName:
          description && description !== 'undefined' ? `${description} (${groupId})` : String(groupId ?? ranks ?? ''),
        groupSize: Number(arg('Group size')) || null,
        // Ranks do not agree on the step in which a kernel ran, but only on the one that launched it.
        step: stepAt(steps, isOnHost ? startNs : (launch?.startNs ?? -Infinity)),
      },
    ];
  });
  return collectives.sort((a, b) => a.startNs - b.startNs);
}
