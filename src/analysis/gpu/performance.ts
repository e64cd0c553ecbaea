import { isMpiKind, mpiVerbOf } from '../../model/call-kind.ts';
import type { Axis } from '../../model/clock.ts';
import type { Finding } from '../../model/findings.ts';
import type { Trace } from '../../model/trace.ts';
import { type Efficiency, type Performance, UNKNOWN_EFFICIENCY } from '../../protocol/efficiency.ts';
import type { GpuTimes } from '../../protocol/gpu.ts';
import type { Context } from '../base/context.ts';
import { noEfficiency } from '../caveats.ts';
import { percent } from '../efficiency/factors.ts';
import { hasHostCollectives } from './host-collectives.ts';
import { stragglerFindings } from './straggler.ts';
import { gpuEfficiencyOf, gpuTimesOf, hasGpu, recordedNsOf } from './times.ts';

const SMALL_LOSS = 0.05;

/** Its time is judged by its GPUs. A program that calls MPI is judged by those calls, even if it has kernels. */
export function isGpuJob({ processes, names }: Trace): boolean {
  return processes.some(hasGpu) && !names.some(({ text, kind }) => isMpiKind(kind) && mpiVerbOf(text) !== null);
}

function headlineOf(rows: GpuTimes[], { parallel }: Efficiency, [straggler]: Finding[]): string {
  if (parallel === null) return 'No GPU computed in this trace.';
  const totalNs = rows.reduce((sum, row) => sum + recordedNsOf(row), 0);
  const shareOf = (nsOf: (row: GpuTimes) => number): number => rows.reduce((sum, row) => sum + nsOf(row), 0) / totalNs;
  const exposedAdvice = straggler
    ? `rank ${straggler.ranks[0]} keeps the others waiting in collectives`
    : 'try to overlap it with compute, or to send less';
  const [[share, loss, advice]] = (
    [
      [shareOf((row) => row.idleNs - row.unrecordedNs), 'idle time', 'look at what the host does in the gaps'],
      [shareOf((row) => row.exposedNs), 'communication with no compute beside it', exposedAdvice],
      [
        shareOf((row) => row.copyNs),
        'copies with no kernel beside them',
        'try pinned memory and a stream of their own',
      ],
    ] as const
  ).toSorted((a, b) => b[0] - a[0]);
  const computed = `The ${rows.length > 1 ? 'GPUs' : 'GPU'} computed for ${percent(parallel)} of the time.`;
  return share < SMALL_LOSS ? computed : `${computed} The largest loss is ${loss}, ${percent(share)}: ${advice}.`;
}

/** The trace does not say whether the main thread works or waits during a collective, so there is no efficiency. */
async function hostPerformance(context: Context, axis: Axis): Promise<Performance> {
  const findings = await stragglerFindings(context, axis, null);
  const unknown = `Efficiency is unknown: ${noEfficiency(context)?.cannotTell}`;
  return { efficiency: UNKNOWN_EFFICIENCY, headline: `${unknown} ${findings.at(0)?.message ?? ''}`.trim(), findings };
}

/** Null for a trace that is no GPU job, and has no collectives of PyTorch either. */
export async function gpuPerformance(context: Context, axis: Axis): Promise<Performance | null> {
  const { trace } = context;
  if (!isGpuJob(trace)) return hasHostCollectives(trace) ? hostPerformance(context, axis) : null;
  const times: GpuTimes[] = [];
  for (const process of trace.processes) times.push(await gpuTimesOf(context, process));
  const rows = times.filter(({ spanNs }) => spanNs > 0);
  const efficiency = gpuEfficiencyOf(rows);
  const findings = await stragglerFindings(context, axis, times);
  return { efficiency, headline: headlineOf(rows, efficiency, findings), findings };
}
