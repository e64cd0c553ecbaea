import { CallKind, isGpuKind } from './call-kind.ts';
import type { Lane, Process } from './trace.ts';

/** A host thread may share a name with a kernel, as Triton's operators do, but it has other calls too. */
export function isGpuStream({ totals, strings: { kinds } }: Lane): boolean {
  return (
    totals.some(({ name }) => isGpuKind(kinds[name])) &&
    totals.every(({ name }) => isGpuKind(kinds[name]) || kinds[name] === CallKind.runtime)
  );
}

export function gpuStreamsOf({ lanes }: Process): Lane[] {
  return lanes.filter(isGpuStream);
}

export function hostThreadsOf({ lanes }: Process): Lane[] {
  return lanes.filter((lane) => !isGpuStream(lane));
}
