import { addTo } from '../../base/maps.ts';
import { formatDuration, nameRanks } from '../../base/units.ts';
import { isMpiKind } from '../../model/call-kind.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { NO_FACTS, type ProcessRecord } from '../../model/records.ts';
import type { Conclusion } from '../reader.ts';
import { Communicators } from './communicators.ts';
import { setCounterModes } from './counter-modes.ts';
import { formerLanesOf } from './first-reading.ts';
import type { Header } from './header.ts';
import { stateTextOf } from './labels.ts';
import { allowForPauses } from './pauses.ts';
import { type Definitions, STATES_SUFFIX, type Tally } from './records.ts';

const USE_THE_MPI_LIBRARY =
  'Link or preload libmpitrace (libmpitracef for Fortran), not libseqtrace, and load it before the MPI library, ' +
  'so that the MPI calls and the user events go through the same Extrae library.';

/** OpenMP's parallel regions, and pthread and CUDA calls. A program with these need not use MPI. */
const THREADING_TYPES = [60002, 60000001, 61000000, 63000000];

/** The states that Extrae sets during an MPI call: waiting, sending, a barrier, a collective, file I/O, and so on. */
const STATES_OF_CALLS = [3, 4, 5, 6, 8, 10, 11, 12, 13, 15, 16, 20, 21, 22, 23, 25];

function markRestatedStates(processes: ProcessRecord[], { labels }: Definitions): void {
  const texts = new Set(STATES_OF_CALLS.map((state) => stateTextOf(state, labels)));
  for (const { lanes } of processes) {
    if (!lanes.some(({ totals, strings }) => totals.some(({ name }) => isMpiKind(strings.kinds[name])))) continue;
    for (const { totals, strings } of lanes.filter(({ key }) => key.endsWith(STATES_SUFFIX)))
      for (const total of totals) if (texts.has(strings.texts[total.name])) total.isRestated = true;
  }
}

/** Labels rows from the .row, where its counts agree with the header. */
function labelRows(processes: ProcessRecord[], { header, levels }: Definitions): void {
  const firstThreads = new Float64Array(header.threadCounts.length + 1);
  header.threadCounts.forEach((count, rank) => {
    firstThreads[rank + 1] = firstThreads[rank] + count;
  });
  for (const process of processes) {
    const rank = process.rank ?? 0;
    process.host = levels.get('NODE')?.[header.nodes[rank] - 1];
    const taskLabel = levels.get('TASK')?.[rank];
    if (taskLabel && !/^TASK \d/i.test(taskLabel)) process.label = taskLabel;
    for (const lane of process.lanes) {
      const thread = Number.parseInt(lane.key, 10);
      const given = thread <= header.threadCounts[rank] ? levels.get('THREAD')?.[firstThreads[rank] + thread - 1] : '';
      const label = given && !/^THREAD \d/i.test(given) ? given : `thread ${thread}`;
      lane.label = lane.key.endsWith(STATES_SUFFIX) ? label + STATES_SUFFIX : label;
    }
  }
}

function piledFindings(tallies: Tally[], file: string): Finding[] {
  const beginnings = new Map<number, number>();
  for (const [rank, count] of tallies.flatMap((tally) => [...tally.beginnings])) {
    addTo(beginnings, rank, count);
  }
  const piled = [...beginnings].filter(([, count]) => count > 1);
  if (piled.length === 0) return [];
  const ranks = piled.map(([rank]) => rank).sort((a, b) => a - b);
  const total = piled.reduce((sum, [, count]) => sum + count, 0);
  const message = `${total} processes were recorded as ${nameRanks(ranks)}, so their events are piled up there.`;
  const evidence = [`The program begins ${total} times there (event type 40000001).`];
  const advice = `Extrae did not learn their ranks from MPI. ${USE_THE_MPI_LIBRARY}`;
  return [finding('ranks-collapsed', ranks, message, { evidence, advice, file })];
}

function emptyTaskFindings(header: Header, processes: ProcessRecord[], file: string): Finding[] {
  const ranks = processes.flatMap(({ rank = 0, lanes }) =>
    lanes.length + header.threadCounts[rank] === 0 ? [rank] : [],
  );
  if (ranks.length === 0) return [];
  const advice =
    'The merger (mpi2prv) was not given their .mpit files. Check that TRACE.mpits lists one for every rank.';
  return [finding('missing-ranks', ranks, `${file} holds no threads for ${nameRanks(ranks)}.`, { advice, file })];
}

export function concludeParaver(
  processes: ProcessRecord[],
  tallies: Tally[],
  definitions: Definitions,
  file: string,
): Conclusion {
  const { header } = definitions;
  const communicators = new Communicators(header);
  communicators.addIntercommunicators(processes);
  labelRows(processes, definitions);
  setCounterModes(processes, definitions.labels);
  markRestatedStates(processes, definitions);
  const table = communicators.table();
  const pauses = allowForPauses(tallies, table, header, file);
  const findings = [...piledFindings(tallies, file), ...emptyTaskFindings(header, processes, file), ...pauses];

  const isThreadsOnly =
    header.threadCounts.length === 1 &&
    (header.threadCounts[0] > 1 || THREADING_TYPES.some((type) => definitions.labels.types.has(type)));
  const hasMessages = tallies.some((tally) => tally.messages > 0);
  if (!tallies.some((tally) => tally.mpiCalls > 0) && !hasMessages && !isThreadsOnly && !header.isExcerpt) {
    const message = `${file} holds no MPI calls. If the program uses MPI, its calls went past Extrae.`;
    findings.push(finding('no-mpi-calls', [], message, { advice: USE_THE_MPI_LIBRARY, file }));
  }
  const lastNs = tallies.reduce((last, tally) => Math.max(last, tally.lastNs), 0);
  const endsEarly = header.endNs - lastNs > (header.originNs === 0n ? header.endNs / 1000 : 1e6);
  if (endsEarly && !header.isExcerpt && !tallies.some((tally) => tally.isTorn)) {
    const message = `${file} ends ${formatDuration(header.endNs - lastNs)} before the end that its header states.`;
    findings.push(finding('truncated-file', [], message, { advice: 'Copy or merge the trace again.', file }));
  }
  const isWhole = !header.isExcerpt && pauses.length === 0;
  const collectives = isWhole && tallies.some((tally) => tally.collectives.size > 0);
  const former = formerLanesOf(
    processes,
    tallies.map((tally) => tally.former),
  );
  const facts = { ...NO_FACTS, sends: hasMessages, receives: hasMessages, collectives };
  return { facts, processes, communicators: table, findings, former };
}
