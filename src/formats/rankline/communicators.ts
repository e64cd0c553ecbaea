import { LIMITS } from '../../base/limits.ts';
import { entryOf } from '../../base/maps.ts';
import { mpiVerbOf } from '../../model/call-kind.ts';
import { type Communicator, UNKNOWN_COMM, WORLD_COMM } from '../../model/ops.ts';
import { BadRecord } from './cursor.ts';
import { CommId } from './format.ts';

/** The model's id for a stored one. */
export function commOf(storedId: number): number {
  return storedId - CommId.world + WORLD_COMM;
}

/** Members as stored: first rank, stride and count of each run, one run after another. */
export type Runs = number[];

export interface Definition {
  parent: number;
  ordinal: number;
  /** It has its parent's members. */
  isDuplicate: boolean;
  /** The name of the call that made it. */
  maker: string;
  local: Runs;
  remote: Runs;
  /** Its neighbours that this process receives from, as its own ranks; a negative one is none. */
  sources: Runs;
}

/** One array for each distinct list of members, or every rank would hold a copy of every communicator. */
export class MemberLists {
  private readonly byRuns = new Map<string, Int32Array>();

  of(runs: Runs): Int32Array | undefined {
    if (runs.length === 0) return undefined;
    const key = runs.join();
    return entryOf(this.byRuns, key, () => expand(runs));
  }
}

export function checkRuns(runs: Runs): void {
  if (sizeOf(runs) > LIMITS.ranks) throw new BadRecord();
}

function sizeOf(runs: Runs): number {
  return runs.reduce((sum, value, i) => (i % 3 === 2 ? sum + value : sum), 0);
}

function expand(runs: Runs): Int32Array {
  const members = new Int32Array(sizeOf(runs));
  for (let run = 0, at = 0; run < runs.length; run += 3) {
    for (let i = 0; i < runs[run + 2]; i++) members[at++] = runs[run] + i * runs[run + 1];
  }
  return members;
}

function labelOf(id: number, maker: string): string {
  const verb = mpiVerbOf(maker) ?? '';
  if (verb.startsWith('win_')) return `window ${id}`;
  if (verb === 'file_open') return `file ${id}`;
  return `${verb.endsWith('_init') ? 'persistent collective' : 'communicator'} ${id} (${maker})`;
}

/** Works once the whole file is read: a thread may use what another, later in the file, has made. */
export function resolveCommunicators(
  definitions: Map<number, Definition>,
  names: Map<number, string>,
  self: { rank: number; worldSize: number },
  lists: MemberLists,
): Map<number, Communicator> {
  const resolved = new Map<number, Communicator>();
  const predefined = (id: number): Runs => {
    if (id === commOf(CommId.self)) return [self.rank, 0, 1];
    return id === WORLD_COMM && self.worldSize > 0 ? [0, 1, self.worldSize] : [];
  };
  // A parent is made before its children, and so has a lower id.
  for (const [id, { parent, ordinal, isDuplicate, maker, local, remote, sources: runs }] of [...definitions].sort(
    ([a], [b]) => a - b,
  )) {
    const model = isDuplicate ? resolved.get(parent) : undefined;
    const members = model ? model.members : lists.of(isDuplicate ? predefined(parent) : local);
    const remoteMembers = model ? model.remoteMembers : lists.of(remote);
    // The two sides of an intercommunicator may have made it by different calls, such as accept and connect.
    const verb = parent === UNKNOWN_COMM && remoteMembers ? 'intercomm_create' : (mpiVerbOf(maker) ?? '');
    const label = names.get(id) || labelOf(id, maker);
    if (!members) continue;
    const sources =
      runs.length > 0
        ? expand(runs)
            .filter((rank) => rank >= 0)
            .map((rank) => members[rank])
        : model?.sources;
    resolved.set(id, { label, members, remoteMembers, sources, origin: { parent, verb, ordinal } });
  }
  return resolved;
}
