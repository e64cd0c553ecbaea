import { basename, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { EXEC_COMMAND } from './capture-library.ts';
import { openMpiVariables } from './open-mpi.ts';
import { findProgram } from './programs.ts';

export interface RecordingFlags {
  io: boolean;
  stacks: boolean;
  sample?: boolean;
  maxSize?: number;
  hookDlsym?: boolean;
}

export interface Job {
  command: string[];
  env: NodeJS.ProcessEnv;
  /** MPICH's launcher may exit with 0 when it is told to stop, which a script would take for success. */
  hidesInterruption: boolean;
}

/** Set by rankline-exec, so only their names are known here. */
const SET_ON_LAUNCH = ['RANKLINE_PRELOAD', 'RANKLINE_FORWARD', 'ASAN_OPTIONS'];

/** The variables that every rank needs: the user's own, and those that the flags stand for. */
function settingsOf(folder: string, recordId: number, flags: RecordingFlags): Record<string, string> {
  const given = Object.entries(process.env).filter(
    ([name]) => /^RANKLINE_\w+$/.test(name) && !SET_ON_LAUNCH.includes(name),
  );
  return {
    ...(Object.fromEntries(given) as Record<string, string>),
    RANKLINE_DIR: resolve(folder),
    RANKLINE_RECORD_ID: String(recordId),
    ...(!flags.io && { RANKLINE_IO: '0' }),
    ...(!flags.stacks && { RANKLINE_STACKS: '0' }),
    ...(flags.sample && { RANKLINE_SAMPLE: '1' }),
    ...(flags.maxSize && { RANKLINE_MAX_SIZE: String(flags.maxSize) }),
    ...(flags.hookDlsym && { RANKLINE_HOOK_DLSYM: '1' }),
  };
}

/**
 * The whole command runs under rankline-exec, and most launchers hand the preload down to their ranks. Where an option
 * would stop that, the library amends it (capture/src/launch); Open MPI is told to run rankline-exec on each node.
 */
export function jobOf(command: string[], folder: string, recordId: number, flags: RecordingFlags): Job {
  if (!findProgram(command[0])) throw new InputError(`${command[0]}: no such program`);
  const settings = settingsOf(folder, recordId, flags);
  const RANKLINE_FORWARD = [...Object.keys(settings), ...SET_ON_LAUNCH].join(',');
  return {
    command: [...EXEC_COMMAND, '--', ...command],
    env: { ...process.env, ...settings, RANKLINE_FORWARD, ...openMpiVariables(settings) },
    hidesInterruption: /^(mpirun|mpiexec)/.test(basename(command[0])),
  };
}
