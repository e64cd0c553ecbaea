import { closeSync, existsSync, mkdirSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { chmod, chown, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError } from '../base/errors.ts';
import { fileError } from './system-errors.ts';

type Pieces = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** Our files say what they are near one of their ends. */
const END_BYTES = 1 << 20;

function endsOf(path: string, size: number): string {
  const ends = Buffer.alloc(2 * END_BYTES);
  const file = openSync(path, 'r');
  readSync(file, ends, 0, END_BYTES, 0);
  readSync(file, ends, END_BYTES, END_BYTES, Math.max(0, size - END_BYTES));
  closeSync(file);
  return ends.toString('latin1');
}

/** Throws if writing would destroy a file, unless it is empty or bears `ownMark`: then Rankline can make it again. */
export function refuseToReplace(path: string, ownMark?: RegExp): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size === 0 || ownMark?.test(endsOf(path, stats.size))) return;
  } catch (error) {
    throw fileError(path, error);
  }
  throw new InputError(
    `${path}: it already exists${ownMark ? ', and Rankline did not write it' : ''}; add --force to replace it`,
  );
}

/** Gives a draft the permissions of the file that it will replace. */
export async function inheritAccess(draft: string, target: string): Promise<void> {
  const stats = statSync(target, { throwIfNoEntry: false });
  if (!stats) return;
  const hasGroup = await chown(draft, process.getuid?.() === 0 ? stats.uid : -1, stats.gid).then(
    () => true,
    () => false,
  );
  // Another group must not gain what the old one was allowed.
  await chmod(draft, stats.mode & (hasGroup ? 0o777 : 0o707));
}

/** The mode for a draft: private, where it replaces a file that may be. */
export function draftMode(target: string): number {
  return existsSync(target) ? 0o600 : 0o666;
}

/** A failure on the way leaves no half-written file, and keeps any file that was there. */
export async function saveWhole(path: string, pieces: Pieces): Promise<void> {
  const target = existsSync(path) ? realpathSync(path) : path;
  // A device or a pipe must be written to, not replaced.
  const isSpecial = existsSync(target) && !statSync(target).isFile();
  const draft = isSpecial ? target : `${target}.${process.pid}.part`;
  try {
    mkdirSync(dirname(target), { recursive: true });
    await writeFile(draft, pieces, { mode: draftMode(target) });
    if (isSpecial) return;
    await inheritAccess(draft, target);
    await rename(draft, target);
  } catch (error) {
    if (!isSpecial) await rm(draft, { force: true }).catch(() => {});
    throw (error as NodeJS.ErrnoException).syscall ? fileError(path, error) : error;
  }
}
