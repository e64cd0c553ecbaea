// Collectives are matched by their order. A pause in the tracing, or a cut, upsets it unless all members lost the same.
import { addTo, entryOf } from '../../base/maps.ts';
import { nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { type Communicator, WORLD_COMM } from '../../model/ops.ts';
import type { Header } from './header.ts';
import type { Tally } from './records.ts';

/** The communicators whose members hold different numbers of collectives. */
function unevenOf(tallies: Tally[], table: Map<number, Communicator>, worldSize: number): number[] {
  const countsByComm = new Map<number, Map<number, number>>();
  for (const [comm, counts] of tallies.flatMap(({ collectives }) => [...collectives])) {
    const sums = entryOf(countsByComm, comm, () => new Map<number, number>());
    for (const [rank, count] of counts) addTo(sums, rank, count);
  }
  return [...countsByComm].flatMap(([comm, sums]) => {
    const size = comm === WORLD_COMM ? worldSize : (table.get(comm)?.members?.length ?? 0);
    return comm < 0 || (sums.size >= size && new Set(sums.values()).size === 1) ? [] : comm;
  });
}

/** Takes the members from each communicator in `table` whose collectives are out of step, so that none is matched. */
export function allowForPauses(
  tallies: Tally[],
  table: Map<number, Communicator>,
  header: Header,
  file: string,
): Finding[] {
  const ranks = [...new Set(tallies.flatMap(({ pausedRanks }) => [...pausedRanks]))].sort((a, b) => a - b);
  const uneven = ranks.length > 0 || header.isExcerpt ? unevenOf(tallies, table, header.nodes.length) : [];
  for (const comm of uneven) table.set(comm, { label: table.get(comm)?.label ?? 'MPI_COMM_WORLD' });
  if (ranks.length === 0) return [];
  const paused = `Tracing was paused on ${nameRanks(ranks)}`;
  if (uneven.length === 0)
    return [finding('capture-note', ranks, `${paused}; calls made meanwhile are not in the trace.`, { file })];
  const message = `${paused}, over collectives that other ranks recorded, so those of their communicator are not matched.`;
  const advice = 'Call Extrae_shutdown and Extrae_restart at the same places on all ranks.';
  return [finding('dropped-events', ranks, message, { advice, file })];
}
