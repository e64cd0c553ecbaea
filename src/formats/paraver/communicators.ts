import { type Communicator, FIRST_OWN_COMM, NO_PEER, UNKNOWN_COMM, WORLD_COMM } from '../../model/ops.ts';
import type { ProcessRecord } from '../../model/records.ts';
import type { Header } from './header.ts';

/** Numbers the header's communicators in the same way in every piece of the file. */
export class Communicators {
  private readonly ids = new Map<number, number>();
  private readonly places = new Map<number, Map<number, number>>();

  constructor(private readonly header: Header) {
    for (const [traceId, members] of header.groups) {
      const isWorld = members.length === header.nodes.length && members.every((rank, index) => rank === index);
      this.ids.set(traceId, isWorld ? WORLD_COMM : FIRST_OWN_COMM + this.ids.size);
    }
    for (const traceId of header.intercommunicators.keys()) this.ids.set(traceId, FIRST_OWN_COMM + this.ids.size);
  }

  idOf(traceId: number): number {
    return this.ids.get(traceId) ?? UNKNOWN_COMM;
  }

  sizeOf(traceId: number): number {
    return this.header.groups.get(traceId)?.length ?? 0;
  }

  /** The rank within the communicator of a world rank. */
  placeOf(traceId: number, rank: number): number {
    let places = this.places.get(traceId);
    if (!places) {
      places = new Map([...(this.header.groups.get(traceId) ?? [])].map((member, index) => [member, index]));
      this.places.set(traceId, places);
    }
    return places.get(rank) ?? NO_PEER;
  }

  /** Those that are the same for every rank. */
  table(): Map<number, Communicator> {
    const table = new Map<number, Communicator>();
    for (const [traceId, members] of this.header.groups) {
      if (this.idOf(traceId) !== WORLD_COMM)
        table.set(this.idOf(traceId), { label: `communicator ${traceId}`, members });
    }
    return table;
  }

  /** Which group of an intercommunicator is the remote one depends on the rank. */
  addIntercommunicators(processes: ProcessRecord[]): void {
    const byRank = new Map(processes.map((process) => [process.rank, process]));
    for (const [traceId, groupIds] of this.header.intercommunicators) {
      const sides = groupIds.map((id) => this.header.groups.get(id));
      sides.forEach((members, side) => {
        const intercommunicator = { label: `intercommunicator ${traceId}`, members, remoteMembers: sides[1 - side] };
        for (const rank of members ?? []) byRank.get(rank)?.communicators.set(this.idOf(traceId), intercommunicator);
      });
    }
  }
}
