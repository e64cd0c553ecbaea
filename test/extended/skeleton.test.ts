import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { built, table, trafficOf } from '../skeleton/replaying.ts';
import { fixture, rankline } from '../support/load.ts';
import { compile, MPIS, OPEN_MPI, record, removeScratch } from '../support/mpi.ts';

afterAll(removeScratch);

test.each(MPIS)(
  'random programs under $name and their skeletons make the same calls',
  async (mpi) => {
    const property = fc.asyncProperty(
      fc.nat(1e6),
      fc.integer({ min: 1, max: mpi === OPEN_MPI ? 6 : 3 }),
      async (seed, ranks) => {
        const original = await record(mpi, ranks, [await compile(mpi, 'random_program.c'), String(seed), '80']);
        const copy = await record(mpi, ranks, [(await built(original.folder, mpi)).program]);
        expect([original.status, copy.status], copy.stderr).toEqual([0, 0]);
        expect(trafficOf(copy.folder)).toEqual(trafficOf(original.folder));
      },
    );
    await fc.assert(property, { seed: 19, numRuns: 8, endOnFailure: true });
  },
  900_000,
);

test.each([
  ['tau-skel/ring-2026', 'no point-to-point messages'],
  ['tau-skel/melt-2020', 'no point-to-point messages'],
  ['otf2/ring', 'partner is not in the trace'],
  ['otf2/melt', 'partner is not in the trace'],
  ['paraver/ring', 'which MPI_Irecv took which message'],
  ['paraver/melt', 'which MPI_Irecv took which message'],
  ['caliper/ring-messages', 'which MPI_Irecv took which message'],
])('the skeleton of %s runs, with the calls that it has the facts for', async (name, departure) => {
  const trace = fixture(`recorded/${name}`);
  const { ranks, calls } = JSON.parse(rankline(['summary', trace, '--json']).stdout);
  const { program, said } = await built(trace, OPEN_MPI);
  expect(said).toContain(departure);
  const copy = await record(OPEN_MPI, ranks.length, [program, '--scale', '0']);
  expect(copy.status, copy.stderr).toBe(0);
  const copied = JSON.parse(rankline(['summary', copy.folder, '--json']).stdout).calls;
  for (const call of ['MPI_Bcast', 'MPI_Allreduce', 'MPI_Barrier'])
    expect(copied[call].count, call).toEqual(calls[call].count);
  const pairs = (of: string) =>
    table(of, 'matrix')
      .map(({ sender, receiver, messages, bytes }) => [sender, receiver, messages, bytes])
      .sort();
  if (departure.includes('Irecv')) expect(pairs(copy.folder)).toEqual(pairs(trace));
});
