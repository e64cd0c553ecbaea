// The work on a rank's GPU streams, and the calls on the host that launched it. Times are recorded times.
import type { Pacer } from '../../base/pacer.ts';
import { type Arg, argOffsets, decodeArgs } from '../../model/args.ts';
import { rowOf } from '../../model/block.ts';
import { CallKind, isGpuKind } from '../../model/call-kind.ts';
import type { CallId } from '../../model/findings.ts';
import { gpuStreamsOf, hostThreadsOf } from '../../model/gpu-streams.ts';
import { OpKind } from '../../model/ops.ts';
import { blocksOf, ENDLESS, type ScannedBlock, type Stretch } from '../../model/scan.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import { isHostCollective } from './host-collectives.ts';

/** A kernel, a copy or a fill. */
export interface Kernel {
  id: CallId;
  name: string;
  kind: CallKind;
  startNs: number;
  endNs: number;
  /** Of a collective's input; 0 where the kernel does not say. */
  bytes: number;
  args(): Arg[];
}

/** A call of CUDA or HIP. */
export interface Launch {
  id: CallId;
  startNs: number;
  /** The innermost operator or annotation around it. */
  operator: string | undefined;
  /** The annotation around it that names a collective, such as `nccl:all_reduce`, and its bytes. */
  collective: string | undefined;
  bytes: number;
}

export interface GpuReading {
  trace: Trace;
  pacer: Pacer;
}

/** CUPTI and roctracer give a launch and its kernels one number. */
export function correlationIn(args: Arg[]): number | undefined {
  const value = args.find(({ key }) => key === 'correlation')?.value;
  return value === undefined ? undefined : Number(value);
}

/** Also gives the bytes of the lane's collectives so far, by row. */
async function scanLanes(
  { trace, pacer }: GpuReading,
  lanes: Lane[],
  { fromNs, toNs }: Stretch,
  visit: (scanned: ScannedBlock, argsOf: (call: number) => Arg[], bytesByRow: Map<number, number>) => void,
): Promise<void> {
  for (const lane of lanes) {
    const bytesByRow = new Map<number, number>();
    for (const scanned of blocksOf(trace, lane, { fromNs: fromNs - lane.shiftNs, toNs: toNs - lane.shiftNs })) {
      const { block, meta } = scanned;
      const { ops } = block;
      for (let op = 0; op < ops.count; op++) {
        if (ops.kind[op] === OpKind.collective && ops.call[op] >= 0)
          bytesByRow.set(rowOf(meta, block, ops.call[op]), ops.bytes[op]);
      }
      const offsets = argOffsets(block.argLength);
      visit(
        scanned,
        (call) => decodeArgs(block.args, offsets[call], offsets[call + 1], lane.strings.texts),
        bytesByRow,
      );
      if (pacer.isDue()) await pacer.pause();
    }
  }
}

/** Stream by stream. With a stretch, some kernels near it come too. */
export function visitKernels(
  reading: GpuReading,
  process: Process,
  visit: (kernel: Kernel) => void,
  stretch = ENDLESS,
): Promise<void> {
  return visitWork(reading, gpuStreamsOf(process), (_name, kind) => isGpuKind(kind), visit, stretch);
}

/** Thread by thread, in the form of kernels. */
export function visitHostCollectives(
  reading: GpuReading,
  process: Process,
  visit: (call: Kernel) => void,
): Promise<void> {
  return visitWork(reading, hostThreadsOf(process), isHostCollective, visit, ENDLESS);
}

function visitWork(
  reading: GpuReading,
  lanes: Lane[],
  isWanted: (name: string, kind: CallKind) => boolean,
  visit: (kernel: Kernel) => void,
  stretch: Stretch,
): Promise<void> {
  return scanLanes(reading, lanes, stretch, ({ lane, meta, block, isFirst }, argsOf, bytesByRow) => {
    const { texts, kinds } = lane.strings;
    for (let call = isFirst ? 0 : block.carried; call < block.count; call++) {
      const kind = kinds[block.name[call]];
      if (!isWanted(texts[block.name[call]], kind)) continue;
      const row = rowOf(meta, block, call);
      const startNs = block.startNs[call] + lane.shiftNs;
      visit({
        id: { lane: lane.index, row },
        name: texts[block.name[call]],
        kind,
        startNs,
        endNs: startNs + block.durationNs[call],
        bytes: bytesByRow.get(row) ?? 0,
        args: () => argsOf(call),
      });
    }
  });
}

/** By correlation number. */
export async function launchesOf(
  reading: GpuReading,
  process: Process,
  stretch = ENDLESS,
): Promise<Map<number, Launch>> {
  const launches = new Map<number, Launch>();
  await scanLanes(reading, hostThreadsOf(process), stretch, ({ lane, meta, block }, argsOf, bytesByRow) => {
    const { texts, kinds } = lane.strings;
    for (let call = block.carried; call < block.count; call++) {
      const correlation = kinds[block.name[call]] === CallKind.runtime ? correlationIn(argsOf(call)) : undefined;
      if (correlation === undefined) continue;
      const id = { lane: lane.index, row: rowOf(meta, block, call) };
      const startNs = block.startNs[call] + lane.shiftNs;
      const launch: Launch = { id, startNs, operator: undefined, collective: undefined, bytes: 0 };
      for (let outer = block.enclosing[call] - 1, level = 0; outer >= 0 && level < 4; level++) {
        const name = texts[block.name[outer]];
        if (name.startsWith('nccl:')) {
          launch.collective = name;
          launch.bytes = bytesByRow.get(rowOf(meta, block, outer)) ?? 0;
        }
        if (launch.collective || kinds[block.name[outer]] !== CallKind.runtime) launch.operator ??= name;
        outer = launch.collective ? -1 : block.enclosing[outer] - 1;
      }
      launches.set(correlation, launch);
    }
  });
  return launches;
}
