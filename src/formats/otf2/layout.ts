// Which rank each location belongs to, and which ranks each communicator holds.
import { type Communicator, FIRST_OWN_COMM, NO_PEER, SELF_COMM, WORLD_COMM } from '../../model/ops.ts';
import { type GlobalDefinitions, GroupType, MPI_PARADIGM } from './global-definitions.ts';

const SHMEM_PARADIGM = 13;
/** System trees are a few levels deep; a damaged one may loop. */
const MAX_TREE_DEPTH = 16;

export interface ProcessLayout {
  rank: number;
  host: string | undefined;
  /** The archive does not place it in the world group. */
  isGuessed: boolean;
}

export interface CommLayout extends Communicator {
  id: number;
  /** Events give world ranks, which must be turned into ranks within it. */
  hasGlobalPeers: boolean;
}

/** The group of an accelerator belongs to the process that made it. */
export function ownerOf(definitions: GlobalDefinitions, group: number): number {
  const creator = definitions.locationGroups.get(group)?.creator ?? group;
  return definitions.locationGroups.has(creator) ? creator : group;
}

function hostOf(definitions: GlobalDefinitions, group: number): string | undefined {
  let node = definitions.systemNodes.get(definitions.locationGroups.get(group)?.systemNode ?? -1);
  for (let depth = 0; node && depth < MAX_TREE_DEPTH; depth++) {
    if (/^(node|host)/i.test(definitions.textOf(node.className))) return definitions.textOf(node.name);
    node = definitions.systemNodes.get(node.parent);
  }
  return undefined;
}

export function worldOf({ paradigmLocations }: GlobalDefinitions): string[] {
  return paradigmLocations.get(MPI_PARADIGM) ?? paradigmLocations.get(SHMEM_PARADIGM) ?? [];
}

/** By location group. Those outside the world group follow it in the order of their ids. */
export function processesOf(definitions: GlobalDefinitions): Map<number, ProcessLayout> {
  const processes = new Map<number, ProcessLayout>();
  const place = (group: number, rank: number, isGuessed: boolean): void => {
    processes.set(group, { rank, host: hostOf(definitions, group), isGuessed });
  };
  const world = worldOf(definitions);
  world.forEach((id, rank) => {
    const location = definitions.locations.get(id);
    if (location && !processes.has(location.group)) place(location.group, rank, false);
  });
  const owners = new Set([...definitions.locations.values()].map(({ group }) => ownerOf(definitions, group)));
  const others = [...owners].filter((group) => !processes.has(group)).sort((a, b) => a - b);
  for (const [index, group] of others.entries()) place(group, world.length + index, true);
  return processes;
}

/** By the archive's id. */
export function commsOf(
  definitions: GlobalDefinitions,
  processes: Map<number, ProcessLayout>,
): Map<number, CommLayout> {
  const ranksOf = (groupId: number): Int32Array => {
    const group = definitions.groups.get(groupId);
    const locations = definitions.paradigmLocations.get(group?.paradigm ?? -1) ?? [];
    return Int32Array.from(group?.members ?? [], (place) => {
      const location = definitions.locations.get(locations[place]);
      return (location && processes.get(ownerOf(definitions, location.group))?.rank) ?? NO_PEER;
    });
  };
  // Many communicators can share one large group.
  const ranksByGroup = new Map<number, Int32Array>();
  const comms = new Map<number, CommLayout>();
  const worldSize = worldOf(definitions).length;
  let hasWorld = false;
  for (const [archiveId, { name, groups, parent }] of definitions.comms) {
    const group = definitions.groups.get(groups[0]);
    for (const id of groups) if (!ranksByGroup.has(id)) ranksByGroup.set(id, ranksOf(id));
    const [members, remoteMembers] = groups.map((id) => ranksByGroup.get(id));
    const label = definitions.textOf(name) || `communicator ${archiveId}`;
    const isRoot = label === 'MPI_COMM_WORLD' || (parent < 0 && group?.paradigm === MPI_PARADIGM && !remoteMembers);
    const isWorld: boolean =
      !hasWorld && isRoot && members?.length === worldSize && members.every((rank, index) => rank === index);
    hasWorld ||= isWorld;
    const id = isWorld ? WORLD_COMM : group?.type === GroupType.self ? SELF_COMM : FIRST_OWN_COMM + comms.size;
    comms.set(archiveId, { id, label, members, remoteMembers, hasGlobalPeers: group?.hasGlobalPeers ?? false });
  }
  return comms;
}
