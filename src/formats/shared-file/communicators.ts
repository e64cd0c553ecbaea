import type { Communicator } from '../../model/ops.ts';
import type { Disguise } from './disguise.ts';
import type { StoredCommunicator } from './format.ts';
import { itemOf } from './read-events.ts';

/** Every member lists the same members, so each list is stored once. */
export class MemberLists {
  private readonly placeOfList = new Map<string, number>();
  private readonly placeOfMembers = new WeakMap<Int32Array, number>();

  get all(): number[][] {
    return [...this.placeOfList.keys()].map((list) => JSON.parse(`[${list}]`));
  }

  stored(communicators: Map<number, Communicator>, disguise: Disguise): StoredCommunicator[] {
    return [...communicators].map(([id, { label, members, remoteMembers, sources, origin }]) => ({
      id,
      label: disguise.term(label),
      members: members && this.placeOf(members),
      remoteMembers: remoteMembers && this.placeOf(remoteMembers),
      sources: sources && this.placeOf(sources),
      origin: origin && { ...origin, verb: disguise.name(`MPI_${origin.verb}`).replace(/^MPI_/, '') },
    }));
  }

  private placeOf(members: Int32Array): number {
    let place = this.placeOfMembers.get(members);
    if (place === undefined) {
      const key = members.join();
      place = this.placeOfList.get(key) ?? this.placeOfList.size;
      this.placeOfList.set(key, place);
      this.placeOfMembers.set(members, place);
    }
    return place;
  }
}

export function communicatorsOf(stored: StoredCommunicator[], memberLists: Int32Array[]): Map<number, Communicator> {
  const listOf = (list?: number): Int32Array | undefined => (list === undefined ? list : itemOf(memberLists, list));
  return new Map(
    stored.map(({ id, members, remoteMembers, sources, ...rest }) => [
      id,
      { ...rest, members: listOf(members), remoteMembers: listOf(remoteMembers), sources: listOf(sources) },
    ]),
  );
}
