import { entryOf } from '../../base/maps.ts';
import { mpiVerbOf } from '../../model/call-kind.ts';
import { UNKNOWN_COMM, WORLD_COMM } from '../../model/ops.ts';

/** Why some of the messages or collectives that Caliper recorded cannot be believed, or are not there. */
export const BLIND_SPOTS = {
  freed: 'Caliper keeps the members of a freed communicator when MPI uses its handle again',
  inter: "Caliper lists an intercommunicator's local group, though its peers are in the remote one",
  status: 'Caliper reads the wrong status for receives that MPI_Waitsome or MPI_Testsome completes',
  receives: 'Caliper records no message for MPI_Mrecv and MPI_Imrecv',
  transfers: 'Caliper records no message for partitioned transfers and MPI_Isendrecv',
} as const;
export type BlindSpot = keyof typeof BLIND_SPOTS;

/** Caliper's own numbers for the world and for self, which are never freed. */
const LAST_FIXED_NUMBER = 1;

const EFFECTS = [
  ['frees', /^comm_(free|disconnect)$/],
  ['connects', /^(intercomm_create\w*|comm_(spawn\w*|accept|connect|join|get_parent))$/],
  [
    'creates',
    /^(comm_(i?dup\w*|split\w*|create(_group|_from_group)?)|cart_(create|sub)|\w*graph_create\w*|intercomm_merge)$/,
  ],
  ['receives', /^i?mrecv$/],
  ['transfers', /^(isendrecv\w*|p(send|recv)_init)$/],
  ['status', /^(wait|test)some$/],
] as const;
export type Effect = (typeof EFFECTS)[number][0] | null;

export function effectOf(callName: string): Effect {
  const verb = mpiVerbOf(callName) ?? '';
  return EFFECTS.find(([, pattern]) => pattern.test(verb))?.[0] ?? null;
}

/**
 * Follows one process's calls. Caliper describes a communicator when it first meets its handle, and never again. The
 * trace does not say which one a call frees, so once a new one has been made after that, any that was described
 * before may be stale.
 */
export class BlindSpots {
  /** For each communicator, its place in the order of first use. */
  private readonly places = new Map<number, number>();
  private knownAtLastFree = 0;
  private staleBelow = 0;
  private maybeInterFrom = Infinity;

  constructor(private readonly met: Set<BlindSpot>) {}

  enter(effect: Effect): void {
    if (effect === 'frees') this.knownAtLastFree = this.places.size;
    else if (effect === 'creates' || effect === 'connects') this.staleBelow = this.knownAtLastFree;
    else if (effect === 'receives' || effect === 'transfers') this.met.add(effect);
    if (effect === 'connects') this.maybeInterFrom = Math.min(this.maybeInterFrom, this.places.size);
  }

  /** Gives `comm`, or unknown where its members may be wrong. `number` is its `mpi.comm`, or NaN. */
  trusted(comm: number, number: number): number {
    const hasNumber = number >= 0;
    if (comm === UNKNOWN_COMM || (hasNumber ? number <= LAST_FIXED_NUMBER : comm === WORLD_COMM)) return comm;
    const key = hasNumber ? number : -comm;
    const place = entryOf(this.places, key, () => this.places.size);
    // Without a number, an intercommunicator looks like the local communicator that it was made from.
    const mayBeInter = comm !== WORLD_COMM && (hasNumber ? place : Number.MAX_VALUE) >= this.maybeInterFrom;
    if (!mayBeInter && place >= this.staleBelow) return comm;
    this.met.add(mayBeInter ? 'inter' : 'freed');
    return UNKNOWN_COMM;
  }
}
