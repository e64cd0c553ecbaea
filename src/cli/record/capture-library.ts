import { spawnSync } from 'node:child_process';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../package-path.ts';

/** Through `sh`, as not every way of installing keeps the script's permission to run. */
export const EXEC_COMMAND = ['/bin/sh', packagePath('capture/bin/rankline-exec')];

/** The preload library's path. It is built if this is its first use. */
export function captureLibrary(): string {
  const [shell, script] = EXEC_COMMAND;
  const { status, stdout, stderr, error } = spawnSync(shell, [script, '--print-lib'], { encoding: 'utf8' });
  if (status !== 0) throw new InputError(error?.message ?? stderr.trim().replace(/^rankline-exec: /, ''));
  return stdout.replace(/\n$/, '');
}
