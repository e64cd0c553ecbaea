// Communicator ids are private to a process. These keys are equal exactly where two processes mean the same one.
import { perObject } from '../../base/maps.ts';
import type { Communicator, CommunicatorOrigin } from '../../model/ops.ts';

const digestOf = perObject((members: Int32Array): string => {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < members.length; i++) {
    low = Math.imul(low ^ members[i], 0x01000193);
    high = Math.imul((high ^ (high >>> 15)) + members[i], 0x85ebca6b);
  }
  return `${members.length}:${low}:${high}`;
});

/** The same on both sides of an intercommunicator. */
export function membershipKey(members: Int32Array, { remoteMembers }: Communicator): string {
  return remoteMembers ? [digestOf(members), digestOf(remoteMembers)].sort().join('|') : digestOf(members);
}

/** Calls that make one communicator, so that all who get one from them are its members. */
const ONE_RESULT = /^(comm_i?dup(_with_info)?|(cart|graph|dist_graph)_create(_adjacent)?)$/;

/** The coordinates that `MPI_Cart_sub` drops, which name the subgrid that a rank falls in. */
function subgridOf(rank: number, dims: number[], remains: number[]): string {
  const dropped: number[] = [];
  for (let axis = dims.length - 1, rest = rank; axis >= 0; rest = Math.floor(rest / dims[axis--])) {
    if (!remains[axis]) dropped.push(rest % dims[axis]);
  }
  return dropped.join();
}

/** Which of a creating call's results a process got; null when the trace does not say. */
export function resultKey(origin: CommunicatorOrigin, rankInParent: number, parentDims?: number[]): string | null {
  if (ONE_RESULT.test(origin.verb)) return '';
  if (origin.verb === 'comm_split' && origin.color !== undefined) return String(origin.color);
  if (origin.verb === 'cart_sub' && origin.remains && parentDims) {
    return subgridOf(rankInParent, parentDims, origin.remains);
  }
  return null;
}

/** The grid that the new communicator has, if any. */
export function dimsOf(origin: CommunicatorOrigin, parentDims?: number[]): number[] | undefined {
  if (origin.verb === 'cart_sub') return parentDims?.filter((_, axis) => origin.remains?.[axis]);
  return origin.verb.includes('dup') ? parentDims : origin.dims;
}
