// PyPI's wheel holds weak references to hundreds of newer MPI functions, and calls each one that it finds.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { countsOf, traceOf } from '../capture/inspect.ts';
import { MPICH, OPEN_MPI, ROOT, record, removeScratch, run, scratch } from '../support/mpi.ts';
import { condaPrefix, mpiAt, pipFolder } from './tools.ts';

afterAll(removeScratch);

/** The wheel asks for libmpi.so.12, which Debian calls libmpich.so.12. */
async function debianMpich() {
  const folder = join(scratch(), 'lib');
  mkdirSync(folder);
  const path = (await run(['cc', '-print-file-name=libmpich.so.12'])).stdout.trim();
  symlinkSync(path, join(folder, 'libmpi.so.12'));
  return folder;
}

const [openMpi5, mpich5] = [condaPrefix('openmpi'), condaPrefix('mpich')];

test.each([
  { mpi: OPEN_MPI, soname: 'libmpi.so.40', folder: () => '', bcast: 'MPI_Bcast' },
  { mpi: MPICH, soname: 'libmpi.so.12', folder: debianMpich, bcast: 'MPI_Bcast_c' },
  {
    mpi: mpiAt('Open MPI 5', openMpi5, OPEN_MPI.launcher.slice(1)),
    soname: 'libmpi.so.40',
    folder: () => join(openMpi5, 'lib'),
    bcast: 'MPI_Bcast',
  },
  { mpi: mpiAt('MPICH 5', mpich5), soname: 'libmpi.so.12', folder: () => join(mpich5, 'lib'), bcast: 'MPI_Bcast_c' },
])('the mpi4py wheel behaves on $mpi.name as it does unrecorded', async ({ mpi, soname, folder, bcast }) => {
  const env = { PYTHONPATH: pipFolder('mpi4py==4.1.2'), MPI4PY_LIBMPI: soname, LD_LIBRARY_PATH: await folder() };
  const script = ['python3', join(ROOT, 'test/programs/objects.py')];
  const plain = await run([...mpi.launcher, '-n', '2', ...script], { env });
  const job = await record(mpi, 2, script, { env });
  const trace = await traceOf(job);
  expect([plain.status, job.stdout.length]).toEqual([0, plain.stdout.length]);
  expect(countsOf(trace, 1)[bcast]).toBeGreaterThanOrEqual(2);
});
