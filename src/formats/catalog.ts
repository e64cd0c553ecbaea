import { InputError } from '../base/errors.ts';
import { countOf } from '../base/units.ts';
import type { Damage } from '../model/findings.ts';
import { isArchive, unpackArchive } from './files/archives.ts';
import type { Files } from './files/files.ts';
import { sniff } from './files/sniff.ts';
import type { TraceFile } from './files/trace-file.ts';
import { adviceOn, isUtf16 } from './foreign.ts';
import { isSymbolsFile } from './rankline/symbols-file.ts';
import type { Candidate, SeenFile } from './reader.ts';
import { READERS, readerOf } from './registry.ts';

/** What systems and tools leave in folders and archives. */
const CLUTTER = /(^|\/)(\._[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|(__MACOSX|\.git)\/.*)$/;
const MAX_ARCHIVE_DEPTH = 2;

export interface Catalog {
  /** At least one. */
  candidates: Candidate[];
  /** All the files among which they were found. */
  beside: SeenFile[];
  /** Of the archives that held them. */
  damage: Damage[];
}

/** Orders `rank2` before `rank10`. */
function sortedByPath(files: TraceFile[]): TraceFile[] {
  return files
    .map((file) => ({ file, key: file.path.replace(/\d+/g, (digits) => digits.padStart(20, '0')) }))
    .sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    .map(({ file }) => file);
}

function candidatesAmong(seen: SeenFile[]): Candidate[] {
  let unclaimed = seen;
  return READERS.flatMap((reader) => {
    const found = reader.find(unclaimed);
    const claimed = new Set(found.flatMap((candidate) => candidate.files));
    if (claimed.size > 0) unclaimed = unclaimed.filter((file) => !claimed.has(file));
    return found.map((candidate) => {
      // A reader may claim a file by its name alone, and would find no records in it.
      const misencoded = candidate.files.find(isUtf16);
      return misencoded ? { ...candidate, refusal: `${adviceOn(misencoded)}` } : candidate;
    });
  });
}

function noTraceMessage(title: string, seen: SeenFile[], unreadable: string[]): string {
  const names = seen
    .slice(0, 5)
    .map(({ file }) => `${file.path.split('/').at(-1)}${file.size === 0 ? ' (empty)' : ''}`);
  const found = `${countOf(seen.length, 'file')}${names.length > 0 ? ': ' : ''}${names.join(', ')}${seen.length > 5 ? ', ...' : ''}`;
  const advice = seen.flatMap((file) => adviceOn(file) ?? []).slice(0, 1);
  const causes = [...unreadable.slice(0, 1), ...advice].map((cause) => ` ${cause}.`).join('');
  if (advice.length > 0) return `${title}: no trace found.${causes}`;
  const readable = READERS.map(({ description }) => description).join('; ');
  return `${title}: no trace found in ${found}.${causes} Rankline reads ${readable}; also as .gz, .zip, .tar or .tar.gz.`;
}

/** The one folder or file that holds all these files, as far as there is one. */
export function titleOf(files: TraceFile[]): string {
  const common = files[0]?.path.split('/') ?? [];
  for (const { path } of files) {
    const parts = path.split('/');
    while (common.some((part, i) => parts[i] !== part)) common.pop();
  }
  return common.join('/') || 'the chosen files';
}

/** Finds the traces among some files. Archives are opened only when no trace lies beside them. */
export async function catalogOf(given: TraceFile[], files: Files, title = titleOf(given)): Promise<Catalog> {
  const damage: Damage[] = [];
  const others: SeenFile[] = [];
  const unreadable: string[] = [];
  let refusal: string | undefined;
  let level = given;
  for (let depth = 0; level.length > 0; depth++) {
    const sniffed = await sniff(sortedByPath(level.filter(({ path }) => !CLUTTER.test(path))), files);
    unreadable.push(...sniffed.unreadable.slice(0, 1));
    const archives = depth < MAX_ARCHIVE_DEPTH ? sniffed.seen.filter(isArchive) : [];
    const loose = sniffed.seen.filter((seen) => !isArchive(seen));
    const found = candidatesAmong(loose.filter((seen) => !isSymbolsFile(seen)));
    const candidates = found.filter((candidate) => candidate.refusal === undefined);
    const recorded = candidates.filter(({ format }) => !readerOf(format).readsCopies);
    if (candidates.length > 0)
      return { candidates: recorded.length > 0 ? recorded : candidates, beside: loose, damage };
    refusal ??= found[0]?.refusal;
    for (const seen of loose) others.push(seen);
    level = [];
    for (const archive of archives) {
      const unpacked = await unpackArchive(archive, files);
      level = level.concat(unpacked.members);
      damage.push(...unpacked.damage);
    }
  }
  unreadable.push(...damage.map(({ file, cause }) => `${file}: ${cause}`));
  if (refusal && unreadable.length === 0) throw new InputError(refusal);
  throw new InputError(noTraceMessage(title, others, unreadable));
}
