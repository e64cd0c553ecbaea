import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../package-path.ts';

export const EXEC_SCRIPT = packagePath('capture/bin/rankline-exec');
export const BASH = '/bin/bash';

/**
 * Through a shell, as not every way of installing keeps the script's permission to run. Debian's sh would drop exported
 * functions, such as `module`; with `-p`, bash passes them on and runs none of the user's start-up files.
 */
export const EXEC_COMMAND = [...(existsSync(BASH) ? [BASH, '-p'] : ['/bin/sh']), EXEC_SCRIPT];

function printLibrary(): SpawnSyncReturns<string> {
  const [shell, ...script] = EXEC_COMMAND;
  return spawnSync(shell, [...script, '--print-lib'], { encoding: 'utf8' });
}

/** So that a first build does not count against the job's time. If it fails, the job's own start says so. */
export function buildAhead(): void {
  printLibrary();
}

/** The preload library's path. It is built if this is its first use. */
export function captureLibrary(): string {
  const { status, stdout, stderr, error } = printLibrary();
  if (status !== 0) throw new InputError(error?.message ?? stderr.trim().replace(/^rankline-exec: /, ''));
  return stdout.replace(/\n$/, '');
}
