// Gloo's collectives, and those of PyTorch's MPI backend, run on threads of the host as NCCL's run on a stream.
import { perObject } from '../../base/maps.ts';
import { CallKind, mpiVerbOf } from '../../model/call-kind.ts';
import type { Trace } from '../../model/trace.ts';

export function isHostCollective(name: string, kind: number): boolean {
  return kind === CallKind.collective && /^(gloo|mpi):/.test(name);
}

/** Unless the program calls MPI itself, these are what holds its ranks together. */
export const hasHostCollectives = perObject(
  ({ names }: Trace): boolean =>
    names.some(({ text, kind }) => isHostCollective(text, kind)) &&
    !names.some(({ text, kind }) => kind !== CallKind.region && mpiVerbOf(text) !== null),
);
