import { statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { messageOf } from '../../base/errors.ts';
import { groupBy } from '../../base/maps.ts';
import type { Prepared } from '../../engine/load/prepare.ts';
import type { ResultCache, Results } from '../../engine/open-trace.ts';
import { inParallel } from '../../formats/files/in-parallel.ts';
import { SYMBOLS_FILE, symbolsText } from '../../formats/rankline/symbols-file.ts';
import type { Frame } from '../../model/stacks/frame.ts';
import { nameFrames, type Symbols, unnamedFramesOf } from '../../model/stacks/symbols.ts';
import type { Trace } from '../../model/trace.ts';
import { saveWhole } from '../save-whole.ts';
import { threadCount } from '../threads.ts';
import { buildIdOf, sourcePlacesAt } from './binutils.ts';

export interface Resolution {
  namedAddresses: number;
  /** The modules whose addresses still have no names, and why. */
  missing: { path: string; cause: string }[];
  /** Where the names are stored, or null for a trace in an archive. */
  symbolsPath: string | null;
  /** Why they could not be stored. */
  saveError?: unknown;
}

/** A module without a build id is known by its size and time, as `SIZE-MTIME`. */
async function isBuild(path: string, build: string): Promise<boolean> {
  if (!build.includes('-')) return (await buildIdOf(path)) === build;
  const { size, mtimeNs } = statSync(path, { bigint: true });
  return `${size}-${mtimeNs}` === build;
}

function isFile(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The very build that ran, where it was or in one of `folders`. */
async function findBinary(frames: Frame[], folders: string[]): Promise<string> {
  const recorded = [...new Set(frames.map(({ module }) => module.replace(/ \(deleted\)$/, '')))];
  const paths = [...folders.map((folder) => join(folder, basename(recorded[0]))), ...recorded].filter(isFile);
  for (const path of paths) if (await isBuild(path, frames[0].build as string)) return path;
  throw new Error(paths.length > 0 ? 'it has been rebuilt since the run' : 'it is not on this machine');
}

function symbolsPathOf({ candidate }: Prepared): string | null {
  const { source, path } = candidate.files[0].file;
  return typeof source === 'string' && basename(source) === basename(path) ? join(dirname(source), SYMBOLS_FILE) : null;
}

/** Names the frames of a trace that has just been read, as far as its binaries are here, and stores the names with it. */
export async function resolveSymbols(trace: Trace, prepared: Prepared, folders: string[] = []): Promise<Resolution> {
  const resolution: Resolution = { namedAddresses: 0, missing: [], symbolsPath: symbolsPathOf(prepared) };
  // The kernel's own few functions are in no file.
  const unnamed = unnamedFramesOf(trace.processes).filter(({ module }) => module !== '[vdso]');
  const symbols: Symbols = new Map(prepared.symbols);
  await inParallel([...groupBy(unnamed, ({ build }) => build as string)], threadCount(), async ([build, frames]) => {
    try {
      const addresses = [...new Set(frames.map(({ address }) => address))].sort((a, b) => a - b);
      const places = await sourcePlacesAt(await findBinary(frames, folders), addresses);
      const added = Object.fromEntries(addresses.map((address, i) => [address.toString(16), places[i]]));
      symbols.set(build, { path: frames[0].module, addresses: { ...symbols.get(build)?.addresses, ...added } });
      resolution.namedAddresses += addresses.length;
    } catch (error) {
      resolution.missing.push({ path: frames[0].module, cause: messageOf(error) });
    }
  });
  if (resolution.namedAddresses === 0) return resolution;
  nameFrames(trace.processes, symbols);
  if (resolution.symbolsPath) {
    await saveWhole(resolution.symbolsPath, [symbolsText(symbols)]).catch((error) => {
      resolution.saveError = error;
    });
  }
  return resolution;
}

/** Findings say their sites, so those that were kept before more names were known must be worked out again. */
export function forSameNames(cache: ResultCache, trace: Trace): ResultCache {
  const stamp = { unnamedFrames: unnamedFramesOf(trace.processes).length };
  return {
    keep: (results) => cache.keep({ ...results, ...stamp }),
    recall() {
      const results = cache.recall() as (Results & typeof stamp) | null;
      return results?.unnamedFrames === stamp.unnamedFrames ? results : null;
    },
  };
}
