import { spawnSync } from 'node:child_process';
import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';

const ENV_LIST = 'OMPI_MCA_mca_base_env_list';

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Where rankline-exec will find a program: on the path, or else in the current folder. */
export function findProgram(name: string): string | undefined {
  const folders = name.includes('/') ? ['.'] : [...(process.env.PATH ?? '').split(delimiter), '.'];
  return folders.map((folder) => resolve(folder, name)).find(isExecutable);
}

function isOpenMpiLauncher(path: string): boolean {
  const name = basename(realpathSync(path));
  if (/^(orterun|prterun)$/.test(name)) return true;
  if (!/^mpi(run|exec)/.test(name) || name.includes('hydra')) return false;
  const { stdout } = spawnSync(path, ['--version'], { encoding: 'utf8', timeout: 10_000, stdio: 'pipe' });
  return /Open MPI|OpenRTE|Spectrum MPI/.test(stdout ?? '');
}

export interface Job {
  command: string[];
  env: NodeJS.ProcessEnv;
}

/** Open MPI passes only the variables that it is told of to other nodes; other launchers pass them all. */
export function forwardVariables(launcherPath: string, { command, env }: Job, variables: string[]): Job {
  if (!isOpenMpiLauncher(launcherPath)) return { command, env };
  // It refuses to mix its two ways of naming them.
  const listAt = command.indexOf('mca_base_env_list') + 1;
  if (listAt > 0) return { command: command.with(listAt, [command[listAt], ...variables].join(';')), env };
  if (env[ENV_LIST]) return { command, env: { ...env, [ENV_LIST]: [env[ENV_LIST], ...variables].join(';') } };
  const options = variables.flatMap((variable) => ['-x', variable]);
  return { command: command.flatMap((word, i) => (i === 0 || word === ':' ? [word, ...options] : [word])), env };
}
