import { InputError } from '../../base/errors.ts';
import { parseRanks } from '../../base/units.ts';
import { catalogOf, titleOf } from '../../formats/catalog.ts';
import type { Files } from '../../formats/files/files.ts';
import type { TraceFile } from '../../formats/files/trace-file.ts';
import { readSymbols } from '../../formats/rankline/symbols-file.ts';
import type { Candidate, ReadPlan } from '../../formats/reader.ts';
import { labelOf, readerOf } from '../../formats/registry.ts';
import type { Damage } from '../../model/findings.ts';
import type { Symbols } from '../../model/stacks/symbols.ts';
import type { OpenOptions, TraceChoice } from '../../protocol/info.ts';
import { explained } from './batch.ts';

const PIECE_BYTES = 16 << 20;

/** One trace, found and planned, and not yet read. */
export interface Prepared {
  title: string;
  candidate: Candidate;
  /** Without the tasks of ranks that are not wanted. */
  plan: ReadPlan;
  /** The stored names of its code addresses. */
  symbols: Symbols;
  damage: Damage[];
  isWanted(rank: number): boolean;
}

function choiceOf({ format, path, files }: Candidate): TraceChoice {
  return {
    format,
    formatLabel: labelOf(format),
    path,
    fileCount: files.length,
    bytes: files.reduce((sum, { file }) => sum + file.size, 0),
  };
}

/** Gives the choices instead, when there are several traces and none is chosen. */
export async function prepare(
  given: TraceFile[],
  files: Files,
  { choice, ranks = '' }: OpenOptions,
  pieceBytes = PIECE_BYTES,
): Promise<Prepared | TraceChoice[]> {
  const { candidates, beside, damage } = await catalogOf(given, files);
  const candidate = choice
    ? candidates.find(({ format, path }) => format === choice.format && path === choice.path)
    : candidates[0];
  if (!candidate || (!choice && candidates.length > 1)) return candidates.map(choiceOf);
  const title = candidate.path || titleOf(candidate.files.map(({ file }) => file));
  const isWanted = parseRanks(ranks);
  const plan = await readerOf(candidate.format)
    .plan(candidate, files, pieceBytes)
    .catch((error) => {
      throw explained(error, title);
    });
  const tasks = plan.tasks.filter(({ rank }) => rank === undefined || isWanted(rank));
  if (tasks.length === 0 && plan.tasks.length > 0) throw new InputError(`${title}: it has none of the ranks ${ranks}`);
  const symbols = await readSymbols(candidate, beside, files, damage);
  return { title, symbols, candidate: { ...candidate, path: title }, plan: { ...plan, tasks }, damage, isWanted };
}
