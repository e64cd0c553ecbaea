/** What a call is for. It picks the colour family, and says whose time it is. */
export const CallKind = {
  region: 0,
  /** A state of the runtime or the tracer, which is neither the program's own work nor an MPI call. */
  runtime: 1,
  /** Work on a GPU: a kernel that computes, a copy or a fill of memory, and a kernel of NCCL or RCCL. */
  gpuCompute: 2,
  gpuCopy: 3,
  gpuCommunication: 4,
  fileIo: 5,
  otherMpi: 6,
  pointToPoint: 7,
  waiting: 8,
  collective: 9,
} as const;
export type CallKind = (typeof CallKind)[keyof typeof CallKind];

export const SHADES_PER_KIND = 8;
export const SHADE_COUNT = Object.keys(CallKind).length * SHADES_PER_KIND;

const KINDS_OF_MPI_NAMES: [RegExp, CallKind][] = [
  [/^file_/, CallKind.fileIo],
  [/^(wait|test)(all|any|some)?$|^i?m?probe$|^win_(wait|test|fence|flush\w*)$/, CallKind.waiting],
  [/^[ip]?[bsrm]?(send|recv|sendrecv)(_replace|_init)?$|^start(all)?$/, CallKind.pointToPoint],
  [/^r?(put|get|accumulate|get_accumulate)$|^fetch_and_op$|^compare_and_swap$/, CallKind.pointToPoint],
  [
    /^i?(neighbor_)?(barrier|bcast|(all)?gatherv?|scatterv?|alltoall[vw]?|(all)?reduce(_scatter(_block)?)?|(ex)?scan)(_init)?$/,
    CallKind.collective,
  ],
];

/** `MPI_Send`, `MPI_SEND`, `MPI_Send_c`, `mpi_send_` and `MPI_Send()` all give `send`; other names give null. */
export function mpiVerbOf(name: string): string | null {
  const match = /^p?mpi_([a-z0-9_]+?)(_c)?_*(\(\))?\s*$/i.exec(name);
  return match ? match[1].toLowerCase() : null;
}

export function callKindOf(name: string, fallback: CallKind = CallKind.region): CallKind {
  const verb = mpiVerbOf(name);
  if (verb === null) return fallback;
  const known = KINDS_OF_MPI_NAMES.find(([pattern]) => pattern.test(verb))?.[1];
  // A user's own `mpi_setup` is a region, unlike `MPI_Comm_split` or Fortran's `mpi_init_`.
  return known ?? (/^P?MPI_|_$/.test(name) ? CallKind.otherMpi : fallback);
}

export function isMpiKind(kind: number): boolean {
  return kind >= CallKind.otherMpi;
}

export function isGpuKind(kind: number): boolean {
  return kind >= CallKind.gpuCompute && kind <= CallKind.gpuCommunication;
}

// Calls that often appear together get different shades; any other name is hashed.
const FIXED_SHADES = new Map<string, number>(
  [
    'send recv isend irecv sendrecv ssend startall put',
    'waitall wait waitany probe test testall testany iprobe',
    'allreduce barrier bcast reduce alltoall allgather gatherv scan',
    'write read fwrite fread open close fopen fclose',
    'init finalize comm_split comm_dup cart_create comm_free comm_rank comm_size',
  ].flatMap((family) => family.split(' ').map((verb, shade): [string, number] => [verb, shade])),
);

/** An index below `SHADE_COUNT` that depends on the name alone, so a call has one colour in every trace. */
export function shadeOf(name: string, kind: CallKind): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  const fixed = kind === CallKind.region ? undefined : FIXED_SHADES.get(mpiVerbOf(name) ?? name);
  return kind * SHADES_PER_KIND + (fixed ?? (hash >>> 13) % SHADES_PER_KIND);
}
