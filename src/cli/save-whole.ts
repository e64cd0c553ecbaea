import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { fileError } from './system-errors.ts';

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** A failure on the way leaves no half-written file, and keeps any file that was there. */
export async function saveWhole(path: string, pieces: Pieces): Promise<void> {
  const target = existsSync(path) ? realpathSync(path) : path;
  // A device or a pipe must be written to, not replaced.
  const isSpecial = existsSync(target) && !statSync(target).isFile();
  const draft = isSpecial ? target : `${target}.${process.pid}.part`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    await writeFile(draft, pieces);
    if (!isSpecial) await rename(draft, target);
  } catch (error) {
    if (!isSpecial) await rm(draft, { force: true }).catch(() => {});
    throw (error as NodeJS.ErrnoException).syscall ? fileError(path, error) : error;
  }
}
