// Compiles and records real MPI programs.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { signalAndWait, treeOf } from '../../src/cli/record/process-tree.ts';

export const ROOT = resolve(import.meta.dirname, '../..');
export const EXEC = join(ROOT, 'capture/bin/rankline-exec');

export interface Mpi {
  name: string;
  compilers: { c: string; cxx: string; fortran: string };
  /** The launcher, with the options that it needs on a small machine. */
  launcher: string[];
  compileEnv?: Record<string, string>;
}

export const OPEN_MPI: Mpi = {
  name: 'Open MPI',
  compilers: { c: 'mpicc.openmpi', cxx: 'mpicxx.openmpi', fortran: 'mpifort.openmpi' },
  launcher: ['mpirun.openmpi', '--oversubscribe', '--bind-to', 'none'],
};

/** Its ranks spin while they wait, so keep to about four of them. */
export const MPICH: Mpi = {
  name: 'MPICH',
  compilers: { c: 'mpicc.mpich', cxx: 'mpicxx.mpich', fortran: 'mpifort.mpich' },
  launcher: ['mpirun.mpich'],
};

/** For compiling without any MPI. */
export const PLAIN_C: Mpi = { name: 'none', compilers: { c: 'cc', cxx: 'c++', fortran: 'gfortran' }, launcher: [] };

export const MPIS = [OPEN_MPI, MPICH];

/** For any process that starts an MPI job. */
export const MPI_ENV = {
  ...process.env,
  OMPI_ALLOW_RUN_AS_ROOT: '1',
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1',
  OMPI_MCA_mpi_yield_when_idle: '1',
  UCX_TLS: 'self,sm',
  RANKLINE_CACHE: join(ROOT, '.cache/capture'),
};

let scratchRoot: string | undefined;

/** A new empty folder. Call `removeScratch` in `afterAll`. */
export function scratch(): string {
  scratchRoot ??= mkdtempSync(join(tmpdir(), 'rankline-mpi-'));
  return mkdtempSync(join(scratchRoot, 'run-'));
}

export function removeScratch(): void {
  if (scratchRoot) rmSync(scratchRoot, { recursive: true, force: true });
  scratchRoot = undefined;
  compiled.clear();
}

const compiled = new Map<string, Promise<string>>();

/** Compiles once, and gives the program's path. `source` is a path, or a name in test/programs. */
export function compile(mpi: Mpi, source: string, flags: string[] = []): Promise<string> {
  const key = JSON.stringify([mpi.compilers.c, source, flags]);
  if (!compiled.has(key)) compiled.set(key, compileAnew(mpi, resolve(ROOT, 'test/programs', source), flags));
  return compiled.get(key) as Promise<string>;
}

async function compileAnew({ compilers, compileEnv }: Mpi, source: string, flags: string[]): Promise<string> {
  const cwd = scratch();
  const program = join(cwd, basename(source, extname(source)));
  const isFortran = /\.f90$/i.test(source);
  const compiler = isFortran ? compilers.fortran : source.endsWith('.cpp') ? compilers.cxx : compilers.c;
  const events = isFortran ? join(ROOT, 'capture/bindings/fortran/rankline.f90') : `-I${join(ROOT, 'capture/include')}`;
  await promisify(execFile)(compiler, [events, source, '-o', program, ...flags], {
    cwd,
    env: { ...process.env, ...compileEnv },
  });
  return program;
}

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** The run fails if it takes longer. */
  timeoutMs?: number;
  /** For a job that hangs: once its output passes this test, it gets `settleMs` more, and is then killed with SIGKILL. */
  killWhen?: (stdout: string) => boolean;
  settleMs?: number;
  /** Runs just before that kill. */
  whileRunning?: () => Promise<void>;
}

export interface Run {
  /** Null if it was killed. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export async function run([program, ...args]: string[], options: RunOptions = {}): Promise<Run> {
  const { cwd = scratch(), env, timeoutMs = 90_000, killWhen, settleMs = 500, whileRunning } = options;
  const child = spawn(program, args, { cwd, env: { ...MPI_ENV, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const result: Run = { status: null, stdout: '', stderr: '' };
  const kill = (): Promise<void> => signalAndWait(treeOf(child.pid as number), 'SIGKILL');
  let killing: Promise<void> | undefined;
  child.stderr.on('data', (data) => {
    result.stderr += data;
  });
  child.stdout.on('data', (data) => {
    result.stdout += data;
    if (killWhen?.(result.stdout)) killing ??= sleep(settleMs).then(whileRunning).finally(kill);
    killing?.catch(() => {});
  });
  const timer = setTimeout(() => {
    killing = kill().then(() => Promise.reject(new Error(`${program} timed out:\n${result.stdout}${result.stderr}`)));
    killing.catch(() => {});
  }, timeoutMs);
  [result.status] = await once(child, 'close').finally(() => clearTimeout(timer));
  await killing;
  return result;
}

export interface Recording extends Run {
  folder: string;
}

/** Runs `command` on `ranks` ranks under rankline-exec. The trace is `trace` in the working folder. */
export async function record(mpi: Mpi, ranks: number, command: string[], options: RunOptions = {}): Promise<Recording> {
  const { cwd = scratch() } = options;
  const folder = join(cwd, 'trace');
  const launch = [...mpi.launcher, '-n', String(ranks), EXEC, '-o', folder, ...command];
  return { ...(await run(launch, { ...options, cwd })), folder };
}

/** For `killWhen`: every rank has printed "ready". */
export function allReady(ranks: number): (stdout: string) => boolean {
  return (stdout) => (stdout.match(/ready/g)?.length ?? 0) >= ranks;
}
