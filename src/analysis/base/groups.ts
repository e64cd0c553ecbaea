import { addTo, append } from '../../base/maps.ts';
import { type Communicator, type CommunicatorOrigin, SELF_COMM, WORLD_COMM } from '../../model/ops.ts';
import type { Process, Trace } from '../../model/trace.ts';
import { dimsOf, membershipKey, resultKey } from './group-keys.ts';

/** A communicator, as all of its members see it. */
export interface Group {
  index: number;
  label: string;
  /** One for each member that is in the trace and knows of it. */
  members: Member[];
  /** World ranks, both sides of an intercommunicator; null when only those in the trace are known. */
  ranks: Int32Array | null;
  isInter: boolean;
  /** False when it stands for every communicator with these members, as in formats that do not tell duplicates apart. */
  isExact: boolean;
  /** The trace lists its members, where otherwise they follow from its parent's. */
  isListed: boolean;
  dims?: number[];
}

/** One process's place in a group. */
export interface Member {
  /** Counts over all groups. */
  index: number;
  /** Its place in `group.members`. */
  place: number;
  group: Group;
  process: Process;
  /** The world rank of each peer; null when unknown. */
  peers: Int32Array | null;
  /** The world ranks that it receives from in a neighbourhood collective, where the trace says. */
  sources?: Int32Array;
}

/** A peer that is not in the trace, or that cannot be told. */
export const ABSENT = -1;

interface Unlisted {
  process: Process;
  id: number;
  label: string;
  origin: CommunicatorOrigin;
}

/** Rebuilds communicators across processes, from their members or from the calls that made them. */
export class Groups {
  readonly all: Group[] = [];
  readonly world: Group;
  memberCount = 0;
  /** By world rank. Only the first process of a rank takes part, and none of another job. */
  private readonly processOfRank: Int32Array;
  private readonly membersById: Map<number, Member>[];
  private readonly byKey = new Map<string, Group>();
  private readonly lastMemberOfGroup = new Map<Group, Member>();

  constructor(private readonly trace: Trace) {
    const { processes } = trace;
    const rankCount = Math.max(trace.worldSize ?? 0, (processes.at(-1)?.rank ?? -1) + 1);
    this.processOfRank = new Int32Array(rankCount).fill(ABSENT);
    for (const { rank, index, isForeign } of processes.toReversed()) if (!isForeign) this.processOfRank[rank] = index;
    this.membersById = processes.map(() => new Map());
    const ranks = this.processOfRank.map((_, rank) => rank);
    this.world = this.groupFor('world', 'MPI_COMM_WORLD', ranks);
    const unlisted: Unlisted[] = [];
    for (const process of processes) {
      if (this.processOf(process.rank) !== process.index) continue;
      this.join(process, WORLD_COMM, this.world, ranks);
      this.joinOwn(process, unlisted);
    }
    for (const [id, communicator] of trace.communicators) this.joinShared(id, communicator);
    this.rebuild(unlisted);
    // A reader lists the world without members when the ranks' calls on it cannot be paired by their order.
    const listed = trace.communicators.get(WORLD_COMM);
    if (listed && !listed.members) for (const members of this.membersById) members.delete(WORLD_COMM);
  }

  processOf(rank: number): number {
    return rank >= 0 && rank < this.processOfRank.length ? this.processOfRank[rank] : ABSENT;
  }

  memberOf(process: number, id: number): Member | undefined {
    const member = this.membersById[process].get(id);
    if (member || id !== SELF_COMM) return member;
    const owner = this.trace.processes[process];
    const members = Int32Array.of(owner.rank);
    if (this.processOf(owner.rank) !== process) return undefined;
    return this.join(owner, id, this.groupFor(`self ${process}`, 'MPI_COMM_SELF', members), members);
  }

  /** The process's place in each communicator that it knows of. */
  membershipsOf(process: number): Set<Member> {
    return new Set(this.membersById[process].values());
  }

  private groupFor(key: string, label: string, members: Int32Array | null, remote?: Int32Array): Group {
    let group = this.byKey.get(key);
    if (!group) {
      const everyone = members && remote ? Int32Array.from([...members, ...remote]) : members;
      group = {
        index: this.all.length,
        label,
        members: [],
        ranks: everyone,
        isInter: !!remote,
        isExact: true,
        isListed: true,
      };
      this.all.push(group);
      this.byKey.set(key, group);
    }
    return group;
  }

  private join(process: Process, id: number, group: Group, peers: Int32Array | null): Member {
    let member = this.lastMemberOfGroup.get(group);
    if (member?.process !== process) {
      member = { index: this.memberCount++, place: group.members.length, group, process, peers };
      group.members.push(member);
      this.lastMemberOfGroup.set(group, member);
    }
    this.membersById[process.index].set(id, member);
    return member;
  }

  /** Members make their common communicators in the same order, so a count tells those with equal members apart. */
  private joinOwn(process: Process, unlisted: Unlisted[]): void {
    const madeBefore = new Map<string, number>();
    for (const [id, communicator] of [...process.communicators].sort(([a], [b]) => a - b)) {
      const { label, members, remoteMembers, origin } = communicator;
      if (id === WORLD_COMM || id === SELF_COMM) continue;
      if (!members) {
        if (origin) unlisted.push({ process, id, label, origin });
        continue;
      }
      let key = membershipKey(members, communicator);
      if (origin) {
        const parent = origin.verb.startsWith('intercomm_create') ? null : this.memberOf(process.index, origin.parent);
        key += ` ${origin.verb} ${parent?.group.index}`;
        addTo(madeBefore, key, 1);
        key += ` ${madeBefore.get(key)}`;
      }
      const group = this.groupFor(key, label, members, remoteMembers);
      group.isExact = !!origin;
      this.join(process, id, group, remoteMembers ?? members).sources = communicator.sources;
    }
  }

  private joinShared(id: number, { label, members, remoteMembers }: Communicator): void {
    if (!members || id === WORLD_COMM || id === SELF_COMM) return;
    const group = this.groupFor(`shared ${id}`, label, members, remoteMembers);
    const sides = remoteMembers ? [members, remoteMembers] : [members];
    for (const [side, ranks] of sides.entries()) {
      for (const rank of ranks) {
        const process = this.trace.processes[this.processOf(rank)];
        if (!process || this.membersById[process.index].has(id)) continue;
        this.join(process, id, group, sides[sides.length - 1 - side]);
      }
    }
  }

  /** Works down from the world: a group's members and their order follow from those of its parent. */
  private rebuild(unlisted: Unlisted[]): void {
    const childrenOf = new Map<string, Unlisted[]>();
    for (const child of unlisted) append(childrenOf, `${child.process.index} ${child.origin.parent}`, child);
    const childrenOfMember = new Map<Member, Unlisted[]>();
    const adopt = (process: number, id: number): void => {
      const member = this.memberOf(process, id);
      for (const child of childrenOf.get(`${process} ${id}`) ?? []) if (member) append(childrenOfMember, member, child);
      childrenOf.delete(`${process} ${id}`);
    };
    for (const { process, origin } of unlisted) {
      if (this.memberOf(process.index, origin.parent)) adopt(process.index, origin.parent);
    }
    // Groups are appended as they are rebuilt, and so get their turn as parents.
    for (let next = 0; next < this.all.length && childrenOfMember.size > 0; next++) {
      for (const [key, made] of resultsOf(this.all[next], childrenOfMember)) {
        this.joinRebuilt(key, this.all[next], made);
        for (const { process, id } of made) adopt(process.index, id);
      }
    }
  }

  private joinRebuilt(key: string, parent: Group, made: Unlisted[]): void {
    made.sort((a, b) => (a.origin.key ?? 0) - (b.origin.key ?? 0));
    const isWhole = parent.ranks?.length === parent.members.length;
    const members = isWhole ? Int32Array.from(made, ({ process }) => process.rank) : null;
    const group = this.groupFor(key, made[0].label, members);
    group.isListed = false;
    group.dims = dimsOf(made[0].origin, parent.dims);
    for (const { process, id } of made) this.join(process, id, group, members);
  }
}

/** What the creating calls on `parent` gave, each result's members in the parent's order. */
function resultsOf(parent: Group, childrenOfMember: Map<Member, Unlisted[]>): Map<string, Unlisted[]> {
  const results = new Map<string, Unlisted[]>();
  const members = parent.members.filter((member) => childrenOfMember.has(member));
  if (members.length === 0) return results;
  const places = new Map(Array.from(parent.ranks ?? [], (rank, place) => [rank, place]));
  const placeOf = (member: Member): number => places.get(member.process.rank) ?? member.process.rank;
  for (const member of members.sort((a, b) => placeOf(a) - placeOf(b))) {
    for (const child of childrenOfMember.get(member) ?? []) {
      const result = resultKey(child.origin, placeOf(member), parent.ranks ? parent.dims : undefined);
      if (result !== null) append(results, `made ${parent.index} ${child.origin.ordinal} ${result}`, child);
    }
  }
  return results;
}

/** The world rank of a peer; `ABSENT` when the trace does not say. */
export function worldRankOf(member: Member | undefined, peer: number): number {
  const peers = member?.peers;
  return peers && peer >= 0 && peer < peers.length ? peers[peer] : ABSENT;
}
