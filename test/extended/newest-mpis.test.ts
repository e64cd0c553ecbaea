import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { traceOf } from '../capture/inspect.ts';
import * as checks from '../capture/shared-checks.ts';
import { pointsOf } from '../support/load.ts';
import { compile, OPEN_MPI, ROOT, record, removeScratch } from '../support/mpi.ts';
import { condaPrefix, mpiAt } from './tools.ts';

afterAll(removeScratch);

const mpich = mpiAt('MPICH', condaPrefix('mpich'));
const standard = mpiAt('the standard ABI', condaPrefix('mpich'), [], 'mpicc_abi');
const openMpi = mpiAt('Open MPI', condaPrefix('openmpi'), OPEN_MPI.launcher.slice(1));

describe.each([
  { mpi: mpich, table: 'RL_MPICH' },
  { mpi: standard, table: 'RL_STANDARD_ABI' },
  { mpi: openMpi, table: 'RL_OPEN_MPI' },
])("conda-forge's $mpi.name", ({ mpi, table }) => {
  checks.checkAbiTable(mpi, table);
  checks.checkMessages(mpi);
  checks.checkCollectives(mpi);
  checks.checkSessions(mpi);
  if (mpi !== openMpi) checks.checkMpi4(mpi);
});

test("conda-forge's Open MPI has queue lengths", async () => {
  const trace = await traceOf(await record(openMpi, 2, [await compile(openMpi, 'unexpected.c'), 'uses MPI_T itself']));
  const lengths = pointsOf(trace).filter(({ rank, name }) => rank === 1 && name === 'unexpected messages');
  expect(lengths.map(({ value }) => value).slice(-6)).toEqual([5, 4, 3, 2, 1, 0]);
});

test.each([
  ['global', []],
  ['handle', ['--hook-dlsym']],
])(
  'Julia has each call once, through ccall on a %s',
  async (how, options) => {
    const files = [join(ROOT, 'test/programs/ring.jl'), join(ROOT, 'capture/bindings/julia/Rankline.jl')];
    const julia = [join(condaPrefix('julia'), 'bin/julia'), '--startup-file=no', ...files];
    const job = await record(mpich, 2, [...options, ...julia, join(condaPrefix('mpich'), 'lib/libmpi.so.12'), how]);
    checks.expectRing(await traceOf(job), 2);
  },
  600_000,
);
