// What the extended tests need is installed on first use, into RANKLINE_EXTENDED_DIR or .cache/extended.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Mpi, ROOT } from '../support/mpi.ts';

const FOLDER = process.env.RANKLINE_EXTENDED_DIR ?? join(ROOT, '.cache/extended');

/** The prefix of a conda-forge package. */
export function condaPrefix(name: string) {
  const prefix = join(FOLDER, name);
  mkdirSync(FOLDER, { recursive: true });
  // Two test files may want it at once.
  const create = 'test -d "$0/conda-meta" || micromamba create -y -q -p "$0" -c conda-forge "$1"';
  execFileSync('flock', [`${prefix}.lock`, 'sh', '-c', create, prefix, name], { stdio: 'inherit' });
  return prefix;
}

/** The folder to import a PyPI package from. */
export function pipFolder(name: string) {
  const folder = join(FOLDER, name);
  if (!existsSync(folder)) execFileSync('python3', ['-m', 'pip', 'install', '-q', '--target', folder, name]);
  return folder;
}

/** An MPI under a prefix, compiled against with the system's compilers. */
export function mpiAt(name: string, prefix: string, launcherOptions: string[] = [], cCompiler = 'mpicc'): Mpi {
  const bin = (program: string) => join(prefix, 'bin', program);
  const compilers = { CC: 'gcc', CXX: 'g++', FC: 'gfortran' };
  const env = Object.entries(compilers).flatMap(([key, value]) =>
    [`MPICH_${key}`, `OMPI_${key}`].map((name) => [name, value]),
  );
  return {
    name,
    compilers: { c: bin(cCompiler), cxx: bin('mpicxx'), fortran: bin('mpifort') },
    launcher: [bin('mpiexec'), ...launcherOptions],
    compileEnv: { ...Object.fromEntries(env), LD_RUN_PATH: join(prefix, 'lib') },
  };
}
