import { InputError } from '../../base/errors.ts';
import { LIMITS } from '../../base/limits.ts';
import { countOf, formatCount, nameRanks } from '../../base/units.ts';
import { type Finding, finding } from '../../model/findings.ts';
import type { PartBuilder } from '../../model/part-builder.ts';
import { type Files, untilDamaged } from '../files/files.ts';
import { asByteStream, type TraceFile } from '../files/trace-file.ts';
import type { Candidate, Reader, Task } from '../reader.ts';
import { parseAnchor } from './anchor.ts';
import { type Archive, archiveOf } from './archive.ts';
import type { ChunkParser } from './chunks.ts';
import { communicatorsOf, factsOf, mpiFindings, type Tally, tallyOf } from './conclude.ts';
import { EventParser } from './events.ts';
import { findArchives } from './find.ts';
import { GlobalDefinitions } from './global-definitions.ts';
import { commsOf, ownerOf, type ProcessLayout, processesOf, worldOf } from './layout.ts';
import { LocalDefinitions } from './local-definitions.ts';
import { withCounterModes } from './metric-modes.ts';

const CPU_THREAD = 1;

interface LocationSpec extends ProcessLayout {
  id: string;
  label: string;
  order: number;
  events: TraceFile;
  definitions: TraceFile | undefined;
}

interface Shared extends Archive {
  /** What planning found. */
  findings: Finding[];
}

async function readDefinitions(file: TraceFile, chunkBytes: number, files: Files): Promise<GlobalDefinitions> {
  const definitions = new GlobalDefinitions(chunkBytes);
  const bytes = await files.whole(file);
  await definitions.parse(asByteStream(bytes), file.path);
  const { ticksPerSecond, locations } = definitions;
  if (locations.size === 0 || ticksPerSecond === 0n || ticksPerSecond >= 2n ** 63n) {
    throw new InputError(`${file.path}: it is damaged or cut short, and does not define the clock and the locations`);
  }
  if (worldOf(definitions).length > LIMITS.ranks) {
    throw new InputError(`${file.path}: it defines more than ${formatCount(LIMITS.ranks)} ranks, which is the limit`);
  }
  return definitions;
}

/** The locations that have an event file, and the ranks of those that should have one and have not. */
function locate(
  candidate: Candidate,
  definitions: GlobalDefinitions,
  processes: Map<number, ProcessLayout>,
): { specs: LocationSpec[]; lacking: number[] } {
  const byName = new Map(candidate.files.slice(2).map((seen) => [seen.name, seen.file]));
  const world = new Set(worldOf(definitions));
  const specs: LocationSpec[] = [];
  const lacking: number[] = [];
  for (const [id, { name, type, eventCount, group }] of definitions.locations) {
    const process = processes.get(group) ?? processes.get(ownerOf(definitions, group));
    const events = byName.get(`${id}.evt`);
    if (!process) continue;
    if (!events) {
      if (eventCount > 0) lacking.push(process.rank);
      continue;
    }
    // The thread that MPI knows comes first, then other threads, then devices and metrics.
    const order = (world.has(id) ? 0 : type === CPU_THREAD ? 1 : 2) * definitions.locations.size + specs.length;
    const label = definitions.textOf(name) || `location ${id}`;
    specs.push({ ...process, id, label, order, events, definitions: byName.get(`${id}.def`) });
  }
  return { specs, lacking };
}

function planFindings(
  path: string,
  definitions: GlobalDefinitions,
  specs: LocationSpec[],
  lacking: number[],
): Finding[] {
  const findings: Finding[] = [];
  const report = (kind: Finding['kind'], ranks: number[], message: string): void => {
    findings.push(
      finding(
        kind,
        [...new Set(ranks)].sort((a, b) => a - b),
        message,
        { file: path },
      ),
    );
  };
  if (!definitions.isComplete || definitions.brokenAt.length > 0) {
    report('truncated-file', [], `${path} is damaged or ends early, so some names and ranks may be missing.`);
  }
  const present = new Set(specs.map((spec) => spec.rank));
  const partial = lacking.filter((rank) => present.has(rank));
  if (partial.length > 0) {
    report(
      'truncated-file',
      partial,
      `The .evt file is missing for ${countOf(partial.length, 'thread')} of ${nameRanks(partial)}.`,
    );
  }
  const unmapped = specs.filter((spec) => !spec.definitions).map((spec) => spec.rank);
  if (unmapped.length > 0 && unmapped.length < specs.length) {
    const message = `The local .def file is missing for ${nameRanks(unmapped)}, so names and times there may be wrong.`;
    report('truncated-file', unmapped, message);
  }
  const guessed = specs.filter((spec) => spec.isGuessed).map((spec) => spec.rank);
  if (guessed.length > 0) {
    report('rank-guessed', guessed, 'Processes that are in no MPI group were numbered in the order of their ids.');
  }
  return findings;
}

async function parseFile(parser: ChunkParser, file: TraceFile, files: Files, builder: PartBuilder): Promise<void> {
  await parser.parse(untilDamaged(files.content(file), file, builder), file.path);
  for (const byte of parser.brokenAt) {
    builder.damage('skipped-records', 'the rest of its chunk is damaged', { file: file.path, byte });
  }
  if (!parser.isComplete) builder.damage('truncated-file', 'it ends before its end mark', { file: file.path }, 0);
}

export const otf2Reader: Reader<LocationSpec, Shared, Tally> = {
  description: 'OTF2 from Score-P or EZTrace (the .otf2 and .def files and their folder)',
  find: findArchives,

  async plan(candidate, files) {
    const [anchorFile, globalFile] = candidate.files.map((seen) => seen.file);
    const anchor = parseAnchor(await files.whole(anchorFile), anchorFile.path);
    const definitions = await readDefinitions(globalFile, anchor.definitionChunkBytes, files);
    const processes = processesOf(definitions);
    const { specs, lacking } = locate(candidate, definitions, processes);
    if (specs.length === 0) {
      throw new InputError(`${anchorFile.path}: the folder with its .evt files is missing; open it with this file`);
    }
    const findings = planFindings(globalFile.path, definitions, specs, lacking);
    const tasks = specs.map(
      (spec): Task<LocationSpec> => ({
        spec,
        rank: spec.rank,
        bytes: spec.events.size + (spec.definitions?.size ?? 0),
      }),
    );
    const shared = { ...archiveOf(anchor, definitions, commsOf(definitions, processes)), findings };
    return { tasks, shared, worldSize: Math.max(worldOf(definitions).length, processes.size) };
  },

  async read(spec, archive, files, builder) {
    const { rank, host, label, order, events } = spec;
    const process = Object.assign(builder.process(String(rank)), { rank, host, file: events.path });
    const lane = Object.assign(builder.lane(process, spec.id), { label, order });
    const local = new LocalDefinitions(archive.definitionChunkBytes);
    if (spec.definitions) await parseFile(local, spec.definitions, files, builder);
    const parser = new EventParser(events.path, lane, archive, local, builder);
    await parseFile(parser, events, files, builder);
    lane.originNs = parser.originNs;
    return tallyOf(rank, parser);
  },

  conclude: (processes, tallies, shared) => ({
    facts: factsOf(tallies),
    processes: withCounterModes(processes, shared.metrics),
    communicators: communicatorsOf(shared, processes),
    findings: [...shared.findings, ...mpiFindings(tallies, processes)],
  }),
};
