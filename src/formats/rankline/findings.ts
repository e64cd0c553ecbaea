import { groupBy } from '../../base/maps.ts';
import { countOf, formatDuration, nameRanks } from '../../base/units.ts';
import { isMpiKind } from '../../model/call-kind.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { Gap } from '../../model/gap.ts';
import type { ProcessRecord } from '../../model/records.ts';
import { GapCause } from './format.ts';
import { eventCountOf } from './gap.ts';
import { isWorldOfOne } from './header.ts';
import type { FileNote } from './rank-file.ts';

export interface Recorded extends FileNote {
  process: ProcessRecord;
}

const MAX_EVIDENCE = 4;

/** By Linux's errno. */
const STOP_CAUSES = new Map([
  [4, 'a signal handler jumped out of the recorder'],
  [12, 'memory ran out'],
  [27, 'its threads, names and communicators alone filled its size limit (--max-size, ulimit -f or the disk)'],
  [28, 'the disk was full'],
  [116, 'the file was replaced'],
  [122, 'the disk quota was used up'],
]);

export function ranksOf(files: Recorded[]): number[] {
  return [...new Set(files.map(({ process }) => process.rank as number))].sort((a, b) => a - b);
}

function lostCount(files: Recorded[], countIn: (file: Recorded) => number): number {
  return files.reduce((sum, file) => sum + countIn(file), 0);
}

function losses(files: Recorded[]): Finding[] {
  const lossy = files.filter(({ header }) => header && (header.stopErrno !== 0 || header.droppedEvents > 0));
  return [...groupBy(lossy, ({ header }) => String(header?.stopErrno))].map(([errno, group]) => {
    const ranks = ranksOf(group);
    const count = lostCount(group, ({ header }) => header?.droppedEvents ?? 0);
    if (errno === '0') {
      const message = `The recorder could not keep ${countOf(count, 'event')} on ${nameRanks(ranks)}: file I/O beyond its buffer before MPI started, or events from signal handlers.`;
      return finding('dropped-events', ranks, message, { count, isCounted: true });
    }
    const cause = STOP_CAUSES.get(Number(errno)) ?? `the file could not be written (errno ${errno})`;
    const message = `Recording stopped early on ${nameRanks(ranks)} because ${cause}. The job went on, and about ${countOf(count, 'later event')} went unrecorded.`;
    const advice = 'Record to a folder with more room, or leave out file I/O with --no-io.';
    return finding('dropped-events', ranks, message, { count, advice });
  });
}

const GAP_CAUSES = new Map<number, [cause: string, advice: string]>([
  [GapCause.maxSize, ['To stay within --max-size', 'Raise --max-size to keep more.']],
  [GapCause.ulimit, ['To stay within the limit on file size (ulimit -f)', 'Raise that limit to keep more.']],
  [GapCause.disk, ['To leave the job room on its disk', 'Record to a folder with more room to keep more.']],
]);

function gaps(files: Recorded[]): Finding[] {
  const bounded = files.filter(({ gaps }) => gaps.length > 0);
  return [...groupBy(bounded, ({ header }) => String(header?.gapCause))].map(([stored, group]) => {
    const [cause, advice] = GAP_CAUSES.get(Number(stored)) ?? ['To bound its files', undefined];
    const ranks = ranksOf(group);
    const countIn = (file: Recorded): number => file.gaps.reduce((sum, gap) => sum + eventCountOf(gap), 0);
    const count = lostCount(group, countIn);
    const message = `${cause}, the recorder dropped ${countOf(count, 'event')} from the middle of the run on ${nameRanks(ranks)}. The start and the latest calls are kept, and the summary's counts and times include the dropped ones; waits, arrows and file sizes do not.`;
    const evidence = group.slice(0, MAX_EVIDENCE).map((file) => {
      const { fromNs, toNs } = file.process.gap as Gap;
      return `rank ${file.process.rank}: ${countOf(countIn(file), 'event')} over ${formatDuration(toNs - fromNs)}`;
    });
    return finding('dropped-events', ranks, message, { count, isCounted: true, evidence, advice });
  });
}

function toolLosses(files: Recorded[]): Finding[] {
  const lossy = files.filter(({ droppedToolEvents }) => droppedToolEvents > 0);
  if (lossy.length === 0) return [];
  const count = lostCount(lossy, ({ droppedToolEvents }) => droppedToolEvents);
  const message = `The MPI library dropped ${countOf(count, 'MPI_T event')} on ${nameRanks(ranksOf(lossy))}.`;
  return [finding('dropped-events', ranksOf(lossy), message, { count })];
}

function worldsOfOne(files: Recorded[]): Finding[] {
  const alone = files.filter(({ header }) => header && isWorldOfOne(header));
  if (alone.length === 0) return [];
  const mpi = alone[0].info.get('mpi');
  const message = `The launcher started several processes, but each ran as rank 0 of a world of one; the rows are the launcher's ranks.`;
  const advice = `Start the program with the launcher of the MPI that it was built with${mpi ? ` (${mpi})` : ''}. Under Slurm, check srun's --mpi option.`;
  return [finding('ranks-collapsed', ranksOf(alone), message, { advice })];
}

function toolSupport(files: Recorded[]): Finding[] {
  const info = files.find((file) => file.info.has('mpi_t.events'))?.info;
  if (info?.get('mpi_t.events') !== '0' || info.get('mpi_t.queues') !== '0') return [];
  const message = `This MPI library (${info.get('mpi')}) offers neither MPI_T events nor queue-length variables, so the trace has none.`;
  return [finding('capture-note', [], message)];
}

function missingMpi(files: Recorded[]): Finding[] {
  const lanes = files.flatMap(({ process }) => process.lanes);
  const hasMpi = lanes.some(({ totals, strings }) => totals.some(({ name }) => isMpiKind(strings.kinds[name])));
  if (hasMpi || lanes.length === 0 || files.some(({ isWhole }) => !isWhole)) return [];
  const message =
    'This trace holds no MPI calls. The program made none, has MPI linked in statically, uses an MPI that Rankline does not know, or looks its functions up by library handle.';
  const advice = 'Link MPI dynamically. For ccall or ctypes on a library handle, record with --hook-dlsym.';
  return [finding('no-mpi-calls', [], message, { advice })];
}

export function recordingFindings(files: Recorded[]): Finding[] {
  return [gaps, losses, toolLosses, worldsOfOne, missingMpi, toolSupport].flatMap((find) => find(files));
}
