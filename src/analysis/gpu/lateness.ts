// What a late rank was doing, in words.
import { addTo } from '../../base/maps.ts';
import { formatDuration } from '../../base/units.ts';
import { CallKind } from '../../model/call-kind.ts';
import { gpuStreamsOf, hostThreadsOf } from '../../model/gpu-streams.ts';
import { blocksOf, overlapNs, type Stretch } from '../../model/scan.ts';
import type { Lane, Process, Trace } from '../../model/trace.ts';
import type { GpuTimes } from '../../protocol/gpu.ts';
import { type GpuReading, visitKernels } from './kernels.ts';
import { GpuActivity, hasGpu } from './times.ts';

const LONGEST_NAME = 80;
const OUTER_FACTOR = 2.5;
/** Steps hold everything, and the copies of annotations on the GPU are no work of the host. */
const NOT_HOST_WORK = /^ProfilerStep#|\(GPU\)$/;

/** A kernel's name can be a thousand letters of templates. */
export function shortName(name: string): string {
  const plain = name.length > LONGEST_NAME ? name.replace(/^void /, '').replace(/(?<=\w)[<(].*/, '') : name;
  return plain.length > LONGEST_NAME ? `${plain.slice(0, LONGEST_NAME - 1)}…` : plain;
}

function longestIn(timesNs: Map<string, number>): [name: string, ns: number] {
  return [...timesNs].reduce((a, b) => (b[1] > a[1] ? b : a), ['', 0]);
}

/**
 * The innermost call that covers most of the stretch, within the outermost. With Python's stacks the outermost of all
 * would be the script itself, so it must not be much longer than the stretch.
 */
function hostWorkIn(trace: Trace, process: Process, stretch: Stretch): string {
  const lengthNs = stretch.toNs - stretch.fromNs;
  const [timesNs, wholeNs] = [new Map<string, number>(), new Map<string, number>()];
  for (const lane of hostThreadsOf(process)) {
    const own = { fromNs: stretch.fromNs - lane.shiftNs, toNs: stretch.toNs - lane.shiftNs };
    for (const { block, isFirst } of blocksOf(trace, lane, own)) {
      for (let call = isFirst ? 0 : block.carried; call < block.count; call++) {
        const ns = overlapNs(own, block.startNs[call], block.startNs[call] + block.durationNs[call]);
        const name = lane.strings.texts[block.name[call]];
        if (ns <= 0 || NOT_HOST_WORK.test(name)) continue;
        addTo(timesNs, name, ns);
        addTo(wholeNs, name, block.durationNs[call]);
      }
    }
  }
  const covering = [...timesNs].filter(([, ns]) => ns >= 0.5 * lengthNs).map(([name]) => name);
  const inner = covering.at(-1);
  if (inner === undefined) return 'was in no one call for long';
  const outer = covering.find((name) => (wholeNs.get(name) as number) <= OUTER_FACTOR * lengthNs) ?? covering.at(-2);
  return `was in ${shortName(inner)}${outer === undefined || outer === inner ? '' : `, within ${shortName(outer)}`}`;
}

/** Ends "Meanwhile …". The stretch is in the recorded time of the process. */
export async function doingIn(reading: GpuReading, process: Process, stretch: Stretch): Promise<string> {
  if (!hasGpu(process)) return `it ${hostWorkIn(reading.trace, process, stretch)}`;
  const activity = new GpuActivity();
  const timesNs = new Map<CallKind, Map<string, number>>();
  await visitKernels(
    reading,
    process,
    (kernel) => {
      activity.add(kernel);
      const own = timesNs.get(kernel.kind) ?? new Map<string, number>();
      addTo(own, kernel.name, overlapNs(stretch, kernel.startNs, kernel.endNs));
      timesNs.set(kernel.kind, own);
    },
    stretch,
  );
  const { computeNs, exposedNs, copyNs } = activity.timesIn(stretch);
  const idleNs = stretch.toNs - stretch.fromNs - computeNs - exposedNs - copyNs;
  const mostNs = Math.max(idleNs, computeNs, exposedNs, copyNs);
  if (mostNs === idleNs)
    return `its GPU was idle for ${formatDuration(idleNs)}, and the host ${hostWorkIn(reading.trace, process, stretch)}`;
  const [kind, verb] =
    mostNs === computeNs
      ? [CallKind.gpuCompute, 'computed']
      : mostNs === exposedNs
        ? [CallKind.gpuCommunication, 'communicated']
        : [CallKind.gpuCopy, 'copied'];
  const [name] = longestIn(timesNs.get(kind) ?? new Map());
  return `its GPU ${verb} for ${formatDuration(mostNs)}, longest in ${shortName(name)}`;
}

function totalsOf(lanes: Lane[], kind?: CallKind): Map<string, number> {
  const timesNs = new Map<string, number>();
  for (const { totals, strings } of lanes) {
    for (const { name, timeNs } of totals) {
      if (kind === undefined ? !NOT_HOST_WORK.test(strings.texts[name]) : strings.kinds[name] === kind)
        addTo(timesNs, strings.texts[name], timeNs);
    }
  }
  return timesNs;
}

/** The name with the most extra time. A call's callers have its extra time too, so of those near the top it is the shortest. */
function extraIn(own: Map<string, number>, other: Map<string, number>): [name: string, ns: number] {
  const extrasNs = new Map([...own].map(([name, ns]) => [name, ns - (other.get(name) ?? 0)]));
  const [, mostNs] = longestIn(extrasNs);
  const near = [...extrasNs].filter(([, ns]) => ns > 0 && ns >= 0.9 * mostNs);
  return near.sort((a, b) => (own.get(a[0]) as number) - (own.get(b[0]) as number))[0] ?? ['', 0];
}

export interface RankWork {
  process: Process;
  times: GpuTimes;
}

/** Over the whole run, how a late rank differs from one that waited `lostNs` for it. Null unless that explains a quarter of the wait. */
export function differenceOf(
  late: RankWork,
  waiting: RankWork,
  lostNs: number,
): { text: string; advice: string } | null {
  const extraNs = (field: keyof GpuTimes): number => late.times[field] - waiting.times[field];
  const mostNs = Math.max(extraNs('computeNs'), extraNs('copyNs'), extraNs('idleNs'));
  if (mostNs < lostNs / 4) return null;
  const longer = `${formatDuration(mostNs)} longer than that of rank ${waiting.process.rank}`;
  if (mostNs === extraNs('idleNs')) {
    const [name, ns] = extraIn(totalsOf(hostThreadsOf(late.process)), totalsOf(hostThreadsOf(waiting.process)));
    const where = ns >= mostNs / 4 ? `, while its host spent ${formatDuration(ns)} more in ${shortName(name)}` : '';
    return {
      text: `Its GPU was idle ${longer}${where}`,
      advice: 'Its host falls behind. Look at its input, its logging and its share of the cores.',
    };
  }
  const kind = mostNs === extraNs('computeNs') ? CallKind.gpuCompute : CallKind.gpuCopy;
  const [name, ns] = extraIn(totalsOf(gpuStreamsOf(late.process), kind), totalsOf(gpuStreamsOf(waiting.process), kind));
  return {
    text: `Its GPU ${kind === CallKind.gpuCompute ? 'computed' : 'copied'} ${longer}, ${formatDuration(ns)} of that in ${shortName(name)}`,
    advice: "Compare the sizes of its batches with the others'. If they are the same, check its GPU's clock and link.",
  };
}
