import { afterAll, expect, test } from 'vitest';
import { MPICH, MPIS, OPEN_MPI, removeScratch } from '../support/mpi.ts';
import { causeIn, runCase } from './corpus.ts';

afterAll(removeScratch);

test.each(MPIS)('the correct twins of all erroneous programs get no finding on $name', async (mpi) => {
  expect(await runCase(mpi)).toMatchObject({ status: 0, findings: [] });
});

test.each([
  { name: 'send_dest_too_large', mpi: MPICH },
  { name: 'irecv_too_short', mpi: MPICH },
  { name: 'struct_order', mpi: OPEN_MPI },
  { name: 'reduce_ops', mpi: OPEN_MPI },
  { name: 'request_overwritten', mpi: OPEN_MPI },
  { name: 'handled_rank', mpi: OPEN_MPI },
])('the cause of $name is named on $mpi.name', async ({ name, mpi }) => {
  const { findings } = await runCase(mpi, name);
  expect(causeIn(findings, name), JSON.stringify(findings)).toBe(findings[0] ?? null);
});
