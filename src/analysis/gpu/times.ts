// How a rank's GPUs spent their time. Streams run side by side, so each figure is a union over them.
import { sum } from '../../base/numbers.ts';
import { CallKind } from '../../model/call-kind.ts';
import { gpuStreamsOf } from '../../model/gpu-streams.ts';
import { ENDLESS, type Scope, type Stretch, stretchOf } from '../../model/scan.ts';
import type { Process } from '../../model/trace.ts';
import { type Efficiency, UNKNOWN_EFFICIENCY } from '../../protocol/efficiency.ts';
import type { GpuStepRow, GpuTimes } from '../../protocol/gpu.ts';
import { correlationIn, type GpuReading, type Kernel, launchesOf, visitKernels } from './kernels.ts';
import { profilerStepsOf, stepAt } from './profiler-steps.ts';
import { Union } from './union.ts';

/** Gathers kernels, and then tells the times in any stretch. */
export class GpuActivity {
  private readonly startsNs = new Map<CallKind, number[]>();
  private readonly endsNs = new Map<CallKind, number[]>();

  add({ kind, startNs, endNs }: Kernel): void {
    if (!this.startsNs.has(kind)) for (const times of [this.startsNs, this.endsNs]) times.set(kind, []);
    this.startsNs.get(kind)?.push(startNs);
    this.endsNs.get(kind)?.push(endNs);
  }

  unionOf(...kinds: CallKind[]): Union {
    const [startsNs, endsNs] = [this.startsNs, this.endsNs].map((times) =>
      kinds.flatMap((kind) => times.get(kind) ?? []),
    );
    return new Union(startsNs, endsNs);
  }

  /** `cycleStartsNs` are the starts of the profiling cycles after the first. */
  timesIn(stretch: Stretch, cycleStartsNs: number[] = []): GpuTimes & { extent: Stretch | null } {
    const { gpuCompute, gpuCommunication, gpuCopy } = CallKind;
    const busy = this.unionOf(gpuCompute, gpuCommunication, gpuCopy);
    const extent = busy.extentIn(stretch);
    const spanNs = extent ? extent.toNs - extent.fromNs : 0;
    const computeNs = this.unionOf(gpuCompute).timeIn(stretch);
    const kernelNs = this.unionOf(gpuCompute, gpuCommunication).timeIn(stretch);
    const gapsNs = cycleStartsNs.map((toNs) => {
      const before = extent && toNs <= extent.toNs ? busy.extentIn({ fromNs: extent.fromNs, toNs }) : null;
      return before ? toNs - before.toNs : 0;
    });
    return {
      extent,
      spanNs,
      idleNs: spanNs - busy.timeIn(stretch),
      computeNs,
      communicationNs: this.unionOf(gpuCommunication).timeIn(stretch),
      exposedNs: kernelNs - computeNs,
      copyNs: busy.timeIn(stretch) - kernelNs,
      unrecordedNs: sum(gapsNs),
    };
  }
}

/** The scope's range in the recorded time of a process. */
export function recordedStretchOf(scope: Omit<Scope, 'pacer'>, { lanes: [lane] }: Process): Stretch {
  const { fromNs, toNs } = stretchOf(scope, lane);
  return { fromNs: fromNs + lane.shiftNs, toNs: toNs + lane.shiftNs };
}

export function hasGpu(process: Process): boolean {
  return gpuStreamsOf(process).length > 0;
}

export async function gpuTimesOf(reading: GpuReading, process: Process, stretch = ENDLESS): Promise<GpuTimes> {
  const activity = new GpuActivity();
  await visitKernels(reading, process, (kernel) => activity.add(kernel), stretch);
  const steps = profilerStepsOf(reading.trace, process);
  const cycleStartsNs = steps
    .filter(({ step }, at) => at > 0 && step !== steps[at - 1].step + 1)
    .map(({ startNs }) => startNs);
  const { extent, ...times } = activity.timesIn(stretch, cycleStartsNs);
  return times;
}

/** The GPU runs behind the host, so a kernel belongs to the step that launched it, whenever it ran. `range` is in recorded time. */
export async function gpuStepsOf(reading: GpuReading, process: Process, stretch: Stretch): Promise<GpuStepRow[]> {
  const steps = profilerStepsOf(reading.trace, process);
  if (steps.length === 0) return [];
  const launches = await launchesOf(reading, process);
  const activities = new Map(steps.map(({ step }) => [step, new GpuActivity()]));
  await visitKernels(reading, process, (kernel) => {
    const launch = launches.get(correlationIn(kernel.args()) ?? NaN);
    activities.get(stepAt(steps, (launch ?? kernel).startNs))?.add(kernel);
  });
  return [...activities].flatMap(([step, activity]) => {
    const { extent, ...times } = activity.timesIn(stretch);
    return extent ? [{ rank: process.rank, step, range: extent, ...times }] : [];
  });
}

export function recordedNsOf({ spanNs, unrecordedNs }: GpuTimes): number {
  return spanNs - unrecordedNs;
}

/** The POP factors, with the time in which a GPU computes as its useful time. */
export function gpuEfficiencyOf(rows: GpuTimes[]): Efficiency {
  const mostNs = rows.reduce((most, { computeNs }) => Math.max(most, computeNs), 0);
  if (mostNs === 0) return UNKNOWN_EFFICIENCY;
  const elapsedNs = rows.reduce((most, row) => Math.max(most, recordedNsOf(row)), 0);
  const meanNs = rows.reduce((sum, { computeNs }) => sum + computeNs, 0) / rows.length;
  return {
    ...UNKNOWN_EFFICIENCY,
    parallel: meanNs / elapsedNs,
    loadBalance: meanNs / mostNs,
    communication: mostNs / elapsedNs,
  };
}
