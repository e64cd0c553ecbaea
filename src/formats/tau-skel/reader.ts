import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { groupBy } from '../../base/maps.ts';
import { mpiVerbOf } from '../../model/call-kind.ts';
import { type Finding, finding } from '../../model/findings.ts';
import { NO_FACTS } from '../../model/records.ts';
import { feed } from '../files/feed.ts';
import { untilDamaged } from '../files/files.ts';
import type { TraceFile } from '../files/trace-file.ts';
import type { Candidate, Reader, SeenFile } from '../reader.ts';
import { RankFile } from './rank-file.ts';

interface Spec {
  file: TraceFile;
  rank: number;
}

const TAU_NAME = /^rank\d+\.trace$/;

function holdsSkelRecords({ headText }: SeenFile): boolean {
  if (!/^\s*(\[|\{\s*"(timestamp|ts)")/i.test(headText)) return false;
  const has = (key: string): boolean => new RegExp(`"${key}"\\s*:`, 'i').test(headText);
  if (has('timestamp')) return has('function') && has('duration');
  // Chrome's traces have the same keys but for `step`, which they can only have inside `args`.
  const ownKeys = headText.replace(/"args"\s*:\s*\{[^{}]*\}?/g, '');
  return has('ts') && has('cat') && /"step"\s*:\s*\d/i.test(ownKeys);
}

function rankInName({ name }: SeenFile): number | null {
  const digits = /rank[-_ ]?(\d+)/.exec(name)?.[1];
  return digits === undefined ? null : Number(digits);
}

/** The files of one run have one name but for the rank. A copy such as `rank00001 (1).trace` belongs to it too. */
function runOf({ name }: SeenFile): string {
  return /^rank\d+.*\.trace/.test(name) ? '' : name.replace(/\d+/g, '#');
}

function candidatesIn(folder: string, files: SeenFile[]): Candidate[] {
  const isSkel = new Map<string, boolean>();
  const recognised = new Set(
    files.filter((seen) => {
      if (!isSkel.has(seen.headText)) isSkel.set(seen.headText, holdsSkelRecords(seen));
      return isSkel.get(seen.headText);
    }),
  );
  // An empty or damaged file is known by its name, and by its company.
  const isBlank = (seen: SeenFile): boolean => !/"ph"\s*:/.test(seen.headText) && seen.headText.length < 200;
  const own = files.filter(
    (seen) => recognised.has(seen) || (TAU_NAME.test(seen.name) && (recognised.size > 0 || isBlank(seen))),
  );
  const runs = [...groupBy(own, runOf)];
  return runs.map(([run, members]) => ({
    format: 'tau-skel',
    path: run === '' || runs.length === 1 ? folder : members[0].file.path,
    files: members,
    refusal:
      recognised.size > 0
        ? undefined
        : `${members[0].file.path}: the trace is empty; the job may have ended before TAU wrote any record`,
  }));
}

export const tauSkelReader: Reader<Spec, null, null> = {
  description: 'TAU skel (rank00000.trace, ...)',

  find: (files) => [...groupBy(files, ({ folder }) => folder)].flatMap(([folder, own]) => candidatesIn(folder, own)),

  async plan({ files }) {
    const tasks = files.map((seen, place) => {
      const rank = rankInName(seen) ?? place;
      if (rank >= LIMITS.ranks)
        throw new InputError(`${seen.file.path}: its rank is beyond the limit of ${LIMITS.ranks} ranks`);
      return { spec: { file: seen.file, rank }, bytes: seen.file.size, rank };
    });
    return { tasks, shared: null };
  },

  async read({ file, rank }, _shared, files, builder) {
    const process = Object.assign(builder.process(file.path), { rank, file: file.path });
    const rankFile = new RankFile(builder, process, file.path);
    await feed(untilDamaged(files.text(file), file, builder), file.path, (bytes, _offset, isLast) =>
      rankFile.stream.parse(bytes, isLast),
    );
    rankFile.finish();
    return null;
  },

  conclude(processes, _notes, _shared, { files }) {
    const lanes = processes.flatMap((process) => process.lanes);
    const hasMpi = lanes.some(({ totals, strings }) =>
      totals.some(({ name }) => mpiVerbOf(strings.texts[name]) !== null),
    );
    const findings: Finding[] = [];
    if (!hasMpi && lanes.length > 0) {
      findings.push(
        finding(
          'no-mpi-calls',
          [],
          'This TAU trace holds no MPI calls. Since August 2021, TAU writes them only when it is built with ADIOS2.',
          {
            advice: 'Configure TAU with -adios=DIR, or record the job with `rankline record`.',
          },
        ),
      );
    }
    const unnamed = files.flatMap((seen, place) => (rankInName(seen) === null ? [place] : []));
    if (unnamed.length > 0) {
      const message = `${files[unnamed[0]].file.path} has no rank in its name, so ranks follow the order of the file names.`;
      findings.push(finding('rank-guessed', unnamed, message));
    }
    return { facts: { ...NO_FACTS, collectives: hasMpi }, findings };
  },
};
