import { addTo } from '../../base/maps.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Communicator, FIRST_OWN_COMM } from '../../model/ops.ts';
import { type Facts, NO_FACTS, type ProcessRecord } from '../../model/records.ts';
import type { Archive } from './archive.ts';
import type { EventParser } from './events.ts';

/** What one location's events held. Tracers differ in what they record, so the facts are judged from this. */
export interface Tally {
  rank: number;
  messages: number;
  collectives: number;
  openReceives: number;
  switches: number;
  /** The MPI calls that it made, and those of them that held the record of a send or of a receive. */
  verbs: string[];
  sendingVerbs: string[];
  receivingVerbs: string[];
}

export function tallyOf(rank: number, { mpi, location, switches }: EventParser): Tally {
  const regions = [...location.regions.values()].filter(({ verb }) => verb !== '');
  return {
    rank,
    messages: mpi.messages,
    collectives: mpi.collectives,
    openReceives: mpi.openReceives,
    switches,
    verbs: regions.map(({ verb }) => verb),
    sendingVerbs: regions.filter((region) => region.hasSent).map(({ verb }) => verb),
    receivingVerbs: regions.filter((region) => region.hasReceived).map(({ verb }) => verb),
  };
}

function totalOf(tallies: Tally[], field: 'messages' | 'collectives' | 'openReceives'): number {
  return tallies.reduce((sum, tally) => sum + tally[field], 0);
}

export function factsOf(tallies: Tally[]): Facts {
  const made = [...new Set(tallies.flatMap((tally) => tally.verbs))];
  const allHold = (pattern: RegExp, field: 'sendingVerbs' | 'receivingVerbs'): boolean => {
    const holding = new Set(tallies.flatMap((tally) => tally[field]));
    return totalOf(tallies, 'messages') > 0 && made.every((verb) => !pattern.test(verb) || holding.has(verb));
  };
  const switchesByRank = new Map<number, number>();
  for (const { rank, switches } of tallies) addTo(switchesByRank, rank, switches);
  // Where the recording was turned off on some ranks only, the others hold calls that seem to have no partner.
  const isEven = new Set(switchesByRank.values()).size === 1;
  const sends = isEven && allHold(/^i?[bsr]?send(recv(_replace)?)?$|^start(all)?$/, 'sendingVerbs');
  const receives =
    isEven && allHold(/^(m|send)?recv(_replace)?$/, 'receivingVerbs') && totalOf(tallies, 'openReceives') <= 0;
  return {
    ...NO_FACTS,
    sends,
    receives,
    collectives: isEven && totalOf(tallies, 'collectives') > 0,
  };
}

/** Gives the shared table. An intercommunicator goes to its processes, since each side sees the other as remote. */
export function communicatorsOf(archive: Archive, processes: ProcessRecord[]): Map<number, Communicator> {
  const table = new Map<number, Communicator>();
  const byRank = new Map(processes.map((process) => [process.rank, process]));
  for (const { id, label, members, remoteMembers } of archive.comms.values()) {
    if (!remoteMembers) {
      if (id >= FIRST_OWN_COMM) table.set(id, { label, members });
      continue;
    }
    for (const side of [
      { label, members, remoteMembers },
      { label, members: remoteMembers, remoteMembers: members },
    ]) {
      for (const rank of side.members ?? []) byRank.get(rank)?.communicators.set(id, side);
    }
  }
  return table;
}

export function mpiFindings(tallies: Tally[], processes: ProcessRecord[]): Finding[] {
  if (processes.length < 2 || tallies.some((tally) => tally.verbs.length + tally.messages > 0)) return [];
  const advice =
    'With EZTrace, choose the module of your MPI (-t openmpi or -t mpich). ' +
    'With Score-P, build with --mpp=mpi and check SCOREP_MPI_ENABLE_GROUPS.';
  return [finding('no-mpi-calls', [], 'The archive holds several processes, but no MPI calls.', { advice })];
}
