import { groupBy } from '../../base/maps.ts';
import { HEAD_BYTES } from '../files/sniff.ts';
import type { Candidate, SeenFile } from '../reader.ts';
import { pathOfRun, runsByName } from '../runs.ts';
import { distributedInfoIn } from './envelope.ts';
import { joinSiblingFolders } from './sibling-folders.ts';

const ENVELOPE_KEY =
  /"(traceEvents|displayTimeUnit|systemTraceEvents|stackFrames|deviceProperties|distributedInfo)"\s*:/i;
const PHASE = /"ph"\s*:/i;

/** An object around the list of events, and not the list alone or one event to a line. */
export function hasEnvelope({ headText }: SeenFile): boolean {
  return /^\s*\{/.test(headText) && (ENVELOPE_KEY.test(headText) || !PHASE.test(headText));
}

export function isPyTorch({ headText }: SeenFile): boolean {
  return /"(schemaVersion|distributedInfo)"\s*:/.test(headText);
}

export function isDfTracer({ name, headText }: SeenFile): boolean {
  return name.endsWith('.pfw') || /"cat"\s*:\s*"dftracer"/.test(headText);
}

function holdsEvents(seen: SeenFile): boolean {
  const { headText } = seen;
  if (!/^\s*[[{]/.test(headText)) return false;
  return ENVELOPE_KEY.test(headText) || PHASE.test(headText) || /\.(pfw|pt\.trace\.json)$/.test(seen.name);
}

function familyOf({ name }: SeenFile): string {
  return name.replace(/\d+/g, '#');
}

/** Names such as `nodea_77.json` and `nodeb_77.json` repeat their numbers, yet are one run if each states another rank. */
function statesOwnRanks(files: SeenFile[]): boolean {
  const ranks = files.map(({ headText, tailText }) => distributedInfoIn(headText, tailText)?.rank);
  return !ranks.includes(undefined) && new Set(ranks).size === files.length;
}

function isMerged({ name }: SeenFile): boolean {
  return /^(merged|combined)/.test(name);
}

/**
 * SGLang saves `merged-ID.trace.json` beside the files `ID-TP-0.trace.json` and so on, which hold the same events.
 * JAX saves `perfetto_trace.json` beside `HOST.trace.json`.
 */
function isCopyOfOthers(seen: SeenFile, files: SeenFile[]): boolean {
  if (seen.name === 'perfetto_trace.json') return files.some(({ name }) => name.endsWith('.trace.json'));
  const id = /^merged-(.+)\.trace\.json$/.exec(seen.name)?.[1];
  return id !== undefined && files.filter(({ name }) => name.startsWith(`${id}-`)).length > 1;
}

function runsIn(all: SeenFile[]): SeenFile[][] {
  const files = all.filter((seen) => !isCopyOfOthers(seen, all));
  const hasOthers = !files.every(isMerged);
  // Nothing but a number in its name, or its tool, says that a file is one of a set.
  const isAlone = (seen: SeenFile): boolean =>
    (hasOthers && isMerged(seen)) ||
    (!/\d/.test(seen.name) && !isDfTracer(seen) && !(seen.headText + seen.tailText).includes('"distributedInfo"'));
  const tools = groupBy(
    files.filter((seen) => !isAlone(seen)),
    (seen) => String(seen.name.endsWith('.pfw')),
  );
  return [
    ...[...tools.values()].flatMap((tool) => (statesOwnRanks(tool) ? [tool] : runsByName(tool))),
    ...files.filter(isAlone).map((seen) => [seen]),
  ];
}

function candidatesIn(folder: SeenFile[]): Candidate[] {
  const recognised = new Set(folder.filter(holdsEvents));
  // A file that is empty, or was cut at its very start, is known by its company.
  const families = new Set([...recognised].map(familyOf));
  const isBlank = (seen: SeenFile): boolean =>
    /^[\s[{]*("[^\]}]*)?\]?\s*$/.test(seen.headText) && seen.head.length < HEAD_BYTES;
  const runs = runsIn(folder.filter((seen) => recognised.has(seen) || (families.has(familyOf(seen)) && isBlank(seen))));
  return runs.map((files) => ({ format: 'chrome', path: pathOfRun(files, runs.length === 1), files }));
}

export function findChromeTraces(files: SeenFile[]): Candidate[] {
  const found = joinSiblingFolders([...groupBy(files, (seen) => seen.folder).values()].flatMap(candidatesIn));
  // The events may start beyond the head. That is worth a look only where the user gave this one file.
  const [only] = files;
  const mayHoldEvents = files.length === 1 && only.head.length >= HEAD_BYTES && /^\s*\{\s*"/.test(only.headText);
  return found.length === 0 && mayHoldEvents ? [{ format: 'chrome', path: only.file.path, files }] : found;
}
