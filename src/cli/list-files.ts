import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import type { TraceFile } from '../formats/files/trace-file.ts';
import { SKIPPED_FOLDERS } from '../protocol/info.ts';
import { fileError } from './system-errors.ts';

/** Files that are only a part of a trace. The rest has the same name up to its ending. */
const PART_OF_A_TRACE = /\.(prv|pcf|row|otf2|def)(\.gz)?$/i;

export interface ListedFile extends TraceFile {
  source: string;
  modifiedMs: number;
}

function statOrNull(path: string): Stats | null {
  try {
    return statSync(path);
  } catch {
    return null;
  }
}

/** Follows links, but visits a folder once. What cannot be listed below the top is passed over, like any clutter. */
function addBelow(source: string, path: string, files: ListedFile[], visited: Set<string>): void {
  const stats = statOrNull(source);
  if (stats?.isFile()) files.push({ path, size: stats.size, source, modifiedMs: stats.mtimeMs });
  if (!stats?.isDirectory() || visited.has(`${stats.dev}:${stats.ino}`)) return;
  const isTop = visited.size === 0;
  visited.add(`${stats.dev}:${stats.ino}`);
  try {
    for (const name of readdirSync(source)) {
      if (!SKIPPED_FOLDERS.has(name)) addBelow(join(source, name), `${path}/${name}`, files, visited);
    }
  } catch (error) {
    if (isTop) throw fileError(path, error);
  }
}

function companionsOf(source: string): string[] {
  const stemOf = (name: string): string => name.replace(PART_OF_A_TRACE, '').toLowerCase();
  if (!PART_OF_A_TRACE.test(source)) return [basename(source)];
  const isOtf2 = /\.(otf2|def)(\.gz)?$/i.test(source);
  const ending = isOtf2 ? /\.(otf2|def)(\.gz)?$/i : /\.(pcf|row)(\.gz)?$/i;
  return readdirSync(dirname(source)).filter((name) => {
    if (stemOf(name) !== stemOf(basename(source))) return false;
    const isEvents = !isOtf2 && !/\.prv(\.gz)?$/i.test(source) && /\.prv(\.gz)?$/i.test(name);
    return name === basename(source) || ending.test(name) || isEvents || (isOtf2 && !PART_OF_A_TRACE.test(name));
  });
}

/** Every file of TRACE: all below a folder, or a file and those that belong with it. */
export function listFiles(trace: string): ListedFile[] {
  const source = resolve(trace);
  const files: ListedFile[] = [];
  try {
    const stats = statSync(source);
    if (!stats.isDirectory() && !stats.isFile()) throw new InputError(`${trace}: not a file or a folder`);
    const visited = new Set<string>();
    const names = stats.isDirectory() ? [basename(source)] : companionsOf(source);
    for (const name of names) addBelow(join(dirname(source), name), name, files, visited);
  } catch (error) {
    throw fileError(trace, error);
  }
  if (files.length === 0) throw new InputError(`${trace}: no trace found; the folder holds no files`);
  return files;
}
