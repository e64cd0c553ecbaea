import { InputError } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import { isMpiKind } from '../../model/call-kind.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { NO_FACTS, type ProcessRecord } from '../../model/records.ts';
import { untilDamaged } from '../files/files.ts';
import type { TraceFile } from '../files/trace-file.ts';
import type { Candidate, Reader, SeenFile } from '../reader.ts';
import { compareNaturally, pathOfRun, rankInName, runsByName } from '../runs.ts';
import { BLIND_SPOTS, type BlindSpot } from './blind-spots.ts';
import { RecordParser } from './records.ts';

const NO_EVENTS =
  'it holds no events, so it is a profile or an empty trace. Record a trace with CALI_CONFIG="event-trace(trace.mpi)", ' +
  'and give no output name, since all ranks would write the same file';
/** The ranks of one run write their files at about the same time. */
const RUN_GAP_SECONDS = 120;

interface Tally {
  messages: number;
  collectives: number;
  blindSpots: Set<BlindSpot>;
}

function isCaliper({ headText }: SeenFile): boolean {
  return /^\s*__rec=/i.test(headText);
}

function isProfile({ headText }: SeenFile): boolean {
  return /data=(aggregate\.slot|(sum|avg|min|max)#)/.test(headText) && !headText.includes('data=time.offset');
}

/** Caliper's own file names start with the date and time: `261225-101537_31348_gfTcP7N7tUev.cali`. */
function writtenSecondsOf({ name }: SeenFile): number {
  const parts = /^(\d\d)(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)_\d+_/.exec(name)?.slice(1).map(Number);
  return parts ? Date.UTC(2000 + parts[0], parts[1] - 1, parts[2], parts[3], parts[4], parts[5]) / 1000 : NaN;
}

function runsOf(files: SeenFile[]): SeenFile[][] {
  const dated = files.map((seen) => ({ seen, seconds: writtenSecondsOf(seen) }));
  if (dated.some(({ seconds }) => Number.isNaN(seconds))) return runsByName(files);
  dated.sort((a, b) => a.seconds - b.seconds);
  const runs: SeenFile[][] = [];
  dated.forEach(({ seen, seconds }, index) => {
    if (index === 0 || seconds - dated[index - 1].seconds > RUN_GAP_SECONDS) runs.push([]);
    runs[runs.length - 1].push(seen);
  });
  return runs;
}

function candidatesIn(folder: SeenFile[]): Candidate[] {
  const runs = runsOf(folder.filter((seen) => !isProfile(seen))).filter((run) => run.length > 0);
  const traces = runs.map(
    (files): Candidate => ({ format: 'caliper', path: pathOfRun(files, runs.length === 1), files }),
  );
  const profiles = folder.filter(isProfile);
  if (profiles.length === 0) return traces;
  const { path } = profiles[0].file;
  return [...traces, { format: 'caliper', path, files: profiles, refusal: `${path}: ${NO_EVENTS}` }];
}

/** Gives ranks to the processes that state none. */
function guessRanks(processes: ProcessRecord[]): Finding[] {
  const unranked = processes.filter((process) => process.rank === undefined);
  if (unranked.length === 0) return [];
  const taken = new Set(processes.map((process) => process.rank));
  let next = 0;
  for (const process of unranked.sort((a, b) => compareNaturally(a.key, b.key))) {
    while (taken.has(next)) next++;
    process.rank = rankInName(process.key) ?? next;
    taken.add(process.rank);
  }
  const ranks = unranked.map((process) => process.rank ?? 0);
  const message = 'The events do not state mpi.rank, so ranks follow the names of the files.';
  return [finding('rank-guessed', ranks, message, { advice: "Enable Caliper's mpi service to record it." })];
}

/** A file that lost its start time would otherwise lie decades before the others. */
function shareClockBase(processes: ProcessRecord[]): void {
  const known = processes.flatMap((process) => process.clockBaseNs ?? []);
  if (known.length === 0) return;
  const [earliest] = known.sort((a, b) => Number(a - b));
  for (const process of processes) process.clockBaseNs ??= earliest;
}

function mpiFindings(processes: ProcessRecord[]): Finding[] {
  if (processes.length > 1 && processes.every((process) => process.worldSize === 1)) {
    const message = `All ${processes.length} processes ran as rank 0 of a world of one, or the files are from several runs.`;
    const advice = 'Start the program with the mpirun of the MPI library that it was built with.';
    return [finding('ranks-collapsed', [0], message, { advice })];
  }
  const lanes = processes.flatMap((process) => process.lanes);
  const hasMpi = lanes.some((lane) => lane.totals.some(({ name }) => isMpiKind(lane.strings.kinds[name])));
  if (hasMpi || !processes.some((process) => (process.worldSize ?? 1) > 1)) return [];
  const advice = 'Record them with CALI_CONFIG="event-trace(trace.mpi)".';
  return [finding('no-mpi-calls', [], 'The trace holds regions, but no MPI calls.', { advice })];
}

export const caliperReader: Reader<TraceFile, null, Tally> = {
  description: 'Caliper event traces (.cali)',

  find(files) {
    const ours = files.filter((seen) => isCaliper(seen) || seen.name.endsWith('.cali'));
    return [...groupBy(ours, (seen) => seen.folder).values()].flatMap(candidatesIn);
  },

  plan: async (candidate) => ({
    tasks: candidate.files.map(({ file }) => ({ spec: file, bytes: file.size })),
    shared: null,
  }),

  async read(file, _shared, files, builder) {
    const parser = new RecordParser(file.path, builder);
    await parser.parse(untilDamaged(files.text(file), file, builder));
    const { hasEvents, messages, collectives, blindSpots, untimed } = parser.events;
    const place = { file: file.path };
    if (!hasEvents)
      builder.damage(untimed > 0 ? 'skipped-records' : 'truncated-file', 'it holds no events', place, untimed);
    else if (untimed > 0) builder.damage('skipped-records', 'it has no time.offset', place, untimed);
    if (hasEvents && !parser.hasGlobals && !parser.isTorn) {
      builder.damage('truncated-file', 'it lacks its last record, which holds the start time', place, 0);
    }
    return { messages, collectives, blindSpots };
  },

  conclude(processes, tallies, _shared, candidate) {
    if (processes.length === 0) throw new InputError(`${candidate.files[0].file.path}: ${NO_EVENTS}`);
    shareClockBase(processes);
    const hasMessages = tallies.some((tally) => tally.messages > 0);
    const hasCollectives = tallies.some((tally) => tally.collectives > 0);
    const met = new Set(hasMessages || hasCollectives ? tallies.flatMap((tally) => [...tally.blindSpots]) : []);
    const knowsMembers = !met.has('freed') && !met.has('inter');
    const notes = [...met].map((spot) =>
      finding('capture-note', [], `${BLIND_SPOTS[spot]}, so the calls in doubt are not matched.`),
    );
    return {
      facts: {
        ...NO_FACTS,
        sends: hasMessages && knowsMembers && !met.has('transfers'),
        receives: hasMessages && met.size === 0,
        collectives: hasCollectives && knowsMembers,
      },
      processes,
      findings: [...guessRanks(processes), ...mpiFindings(processes), ...notes],
    };
  },
};
