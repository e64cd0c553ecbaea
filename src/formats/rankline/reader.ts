import { LIMITS } from '../../base/limits.ts';
import { entryOf, groupBy } from '../../base/maps.ts';
import { CallKind } from '../../model/call-kind.ts';
import { finding } from '../../model/findings.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import type { Facts, ProcessRecord } from '../../model/records.ts';
import type { Strings } from '../../model/strings.ts';
import { feed } from '../files/feed.ts';
import { collect, type Files, untilDamaged } from '../files/files.ts';
import type { TraceFile } from '../files/trace-file.ts';
import type { Candidate, Reader, SeenFile } from '../reader.ts';
import { type Recorded, recordingFindings } from './findings.ts';
import { addToTotals } from './gap.ts';
import { hasMagic } from './header.ts';
import { checkLiveness, type Liveness } from './liveness.ts';
import { separateRuns } from './mixed-runs.ts';
import { type FileNote, RankFile } from './rank-file.ts';
import { type ReadRange, readRing } from './ring.ts';

interface Spec {
  file: TraceFile;
  isSeekable: boolean;
  rank: number | undefined;
}

function rankInName({ name }: SeenFile): number | undefined {
  const rank = Number(/^rank-(\d+)\.rkl$/.exec(name)?.[1]);
  return rank < LIMITS.ranks ? rank : undefined;
}

function candidatesIn(folder: string, files: SeenFile[]): Candidate[] {
  // An empty or damaged file is known by its name.
  const own = files.filter(({ head, name }) => hasMagic(head) || name.endsWith('.rkl'));
  if (own.length === 0) return [];
  const cause = own[0].file.size === 0 ? 'is empty; the disk may have been full' : 'is not a Rankline trace file';
  const refusal = own.some(({ head }) => hasMagic(head)) ? undefined : `${own[0].file.path}: ${cause}`;
  return [{ format: 'rankline', path: folder || own[0].file.path, files: own, refusal }];
}

/** A type may be named after its first event, or on one rank only; a rank's own name for it comes first. */
function nameMarkers(files: Recorded[]): void {
  const anyNames = new Map(files.toReversed().flatMap(({ eventNames }) => [...eventNames]));
  if (anyNames.size === 0) return;
  const addedByTable = new Map<Strings, Map<string, number>>();
  for (const { process, eventNames } of files) {
    for (const { strings, series: all } of process.lanes) {
      const added = entryOf(addedByTable, strings, () => new Map<string, number>());
      for (const series of all.filter(({ kind }) => kind === 'marker')) {
        const name = eventNames.get(strings.texts[series.name]) || anyNames.get(strings.texts[series.name]);
        if (!name) continue;
        if (!added.has(name)) {
          added.set(name, strings.texts.push(name) - 1);
          strings.kinds.push(CallKind.region);
        }
        series.name = added.get(name) as number;
      }
    }
  }
}

/** A program that was started without a launcher, and never called MPI, has no rank. */
function guessRanks(processes: ProcessRecord[]): number[] {
  let next = processes.reduce((most, { rank = -1 }) => Math.max(most, rank), -1) + 1;
  return processes
    .filter(({ rank }) => rank === undefined)
    .map((process) => {
      process.rank = next++;
      return process.rank;
    });
}

function factsOf(files: Recorded[]): Facts {
  const hasMpi = files.some(({ info }) => info.has('mpi'));
  // The end of a file that lost records says nothing of where its process stopped.
  const knowsEnds = hasMpi && files.every(({ isWhole }) => isWhole);
  return {
    sends: hasMpi,
    receives: hasMpi,
    collectives: hasMpi,
    openCalls: knowsEnds,
    finalize: knowsEnds,
  };
}

async function rangesOf({ file, isSeekable }: Spec, files: Files, builder: PartBuilder): Promise<ReadRange> {
  if (isSeekable) return (from, to) => collect(untilDamaged(files.range(file, from, to), file, builder));
  const whole = await collect(untilDamaged(files.content(file), file, builder));
  return async (from, to) => whole.subarray(from, to);
}

function countGaps({ process, gaps }: Recorded): void {
  for (const gap of gaps) {
    const lane = process.lanes.find(({ key }) => key === gap.lane);
    if (lane) addToTotals(lane, gap);
  }
}

export const ranklineReader: Reader<Spec, Liveness, FileNote> = {
  description: 'Rankline (rank-0.rkl, ...)',

  find: (files) => [...groupBy(files, ({ folder }) => folder)].flatMap(([folder, own]) => candidatesIn(folder, own)),

  async plan(candidate, files) {
    const tasks = candidate.files.map((seen) => {
      const rank = rankInName(seen);
      return { spec: { file: seen.file, isSeekable: seen.isSeekable, rank }, bytes: seen.file.size, rank };
    });
    return { tasks, shared: await checkLiveness(candidate.files, files) };
  },

  async read(spec, liveness, files, builder) {
    const { file, rank } = spec;
    const rankFile = new RankFile(builder, file.path, liveness);
    await feed(untilDamaged(files.content(file), file, builder), file.path, (bytes, offset, isLast) =>
      rankFile.parse(bytes, offset, isLast),
    );
    if (rankFile.header?.summary) await readRing(await rangesOf(spec, files, builder), rankFile.header, rankFile);
    return rankFile.finish(rank);
  },

  conclude(all, notes) {
    const processes = all.filter(({ rank, lanes }) => rank !== undefined || lanes.length > 0);
    const byKey = new Map(processes.map((process) => [process.key, process]));
    const files = notes.flatMap((note): Recorded[] => {
      const process = byKey.get(note.key);
      return process ? [{ ...note, process }] : [];
    });
    const guessed = guessRanks(processes);
    files.forEach(countGaps);
    nameMarkers(files);
    const mixed = separateRuns(files);
    const findings = [...mixed, ...recordingFindings(files)];
    if (guessed.length > 0 && processes.length > 1) {
      const message =
        'Some processes had no rank from MPI or from a launcher, so they follow the others in file order.';
      findings.push(finding('rank-guessed', guessed, message));
    }
    const own = files.filter(({ process }) => !process.isForeign);
    const worldSize = mixed.length > 0 ? own.find(({ process }) => process.worldSize)?.process.worldSize : undefined;
    return { facts: factsOf(own), worldSize, processes, findings };
  },
};
