// Nothing that a program does ends its recording, or moves bytes unseen.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { callsOf, loadSummary } from '../support/load.ts';
import { compile, MPICH, OPEN_MPI, record, removeScratch } from '../support/mpi.ts';
import { traceOf } from './inspect.ts';

afterAll(removeScratch);

test.each([
  [OPEN_MPI.name, OPEN_MPI, ['-O0'], {}],
  [MPICH.name, MPICH, ['-O2', '-D_FORTIFY_SOURCE=2'], { RANKLINE_MAX_SIZE: '200000' }],
])('recording goes on after jumps, exceptions and a cancelled thread under %s', async (_, mpi, flags, env) => {
  const job = await record(mpi, 2, [await compile(mpi, 'escapes.cpp', flags)], { env });
  const trace = await traceOf(job);
  const { calls, findings } = await loadSummary(job.folder);
  expect([calls.MPI_Barrier.count, calls.MPI_Send.count]).toEqual([
    [100, 100],
    [1, 2],
  ]);
  const expected = ['dropped-events', 'mpi-error', 'uneven-markers', 'starved-ranks'];
  const faults = findings.filter(({ severity }) => severity !== 'info');
  expect(faults.filter(({ kind, severity }) => severity === 'error' || !expected.includes(kind))).toEqual([]);
  expect(faults.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^MPI_Send on rank 1 was left through its error handler: dest is 99.* went on/),
  );
  expect(trace.lanes.flatMap(({ openCalls }) => openCalls)).toEqual([]);
  const left = callsOf(trace).filter(({ name, args }) => 'left by' in args && name !== 'fflush');
  expect(left.map(({ name }) => name)).toEqual(['MPI_Send', 'MPI_Send', 'MPI_Recv', 'open', 'open']);
});

test.each([[['-O0']], [['-O2', '-D_FORTIFY_SOURCE=2', '-D_FILE_OFFSET_BITS=64']]])(
  'the rarer file calls have their bytes, bad pointers get their errors, and short threads are cheap (%s)',
  async (flags) => {
    const job = await record(MPICH, 1, [await compile(MPICH, 'more_io.c', ['-w', ...flags])]);
    const trace = await traceOf(job);
    const bytes: Record<string, number> = {};
    for (const { name, ops } of callsOf(trace)) {
      for (const op of ops) if (op.bytes) bytes[`${name} ${op.path}`] = (bytes[`${name} ${op.path}`] ?? 0) + +op.bytes;
    }
    expect(bytes).toEqual({
      'pwritev2 from': 300,
      'preadv2 from': 100,
      'sendfile from': 300,
      'sendfile to': 300,
      'copy_file_range from': 250,
      'copy_file_range to': 250,
      'aio_write to': 40,
      'lio_listio to': 40,
      'lio_listio from': 20,
      'dprintf to': 5,
      'fputs text': 25,
      'fwrite text': 70,
      'fgets text': 10,
      'fread text': 30,
      'write threads': 1000,
    });
    expect(trace.lanes.length).toBeLessThan(20);
    expect(statSync(join(job.folder, 'rank-0.rkl')).size).toBeLessThan(250_000);
  },
);
