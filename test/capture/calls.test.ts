import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import { callsOf, loadSummary, pointsOf } from '../support/load.ts';
import { compile, MPICH, MPIS, OPEN_MPI, ROOT, record, removeScratch, run } from '../support/mpi.ts';
import { countsOf, faultsOf, linesOf, traceOf } from './inspect.ts';
import * as checks from './shared-checks.ts';

afterAll(removeScratch);

describe.each(MPIS)('$name', (mpi) => {
  checks.checkAbiTable(mpi, mpi === MPICH ? 'RL_MPICH' : 'RL_OPEN_MPI');
  checks.checkMessages(mpi);
  checks.checkCollectives(mpi);
  checks.checkFortran(mpi);
  if (mpi === MPICH) {
    checks.checkMpi4(mpi);
    checks.checkSessions(mpi);
  }

  test('threads get a lane each, and every request ends once', async () => {
    const trace = await traceOf(await record(mpi, 2, [await compile(mpi, 'threads.c', ['-pthread'])]));
    expect(countsOf(trace, 1)).toMatchObject({ MPI_Irecv: 8004, MPI_Isend: 8000, MPI_Waitall: 401 });
    expect(trace.processes.map(({ lanes }) => lanes.length)).toEqual([5, 5]);
    const ops = callsOf(trace).flatMap((call) => (call.rank === 0 ? call.ops : []));
    const requestsOf = (kind: number) =>
      ops.flatMap((op) => (op.kind === kind && op.request ? [`${op.request}`] : [])).sort();
    expect(requestsOf(OpKind.received)).toEqual(requestsOf(OpKind.receivePosted));
    expect(requestsOf(OpKind.completed)).toEqual(requestsOf(OpKind.send));
    expect(new Set(requestsOf(OpKind.send)).size).toBe(8000);
  });

  test('the trace of MPI_Waitany is linear in the requests, and tests of null requests fold', async () => {
    const job = await record(mpi, 1, [await compile(mpi, 'many_requests.c')]);
    const trace = await traceOf(job);
    expect(countsOf(trace, 0)).toMatchObject({ MPI_Waitany: 3000, MPI_Test: 100_000, MPI_Testsome: 50_000 });
    expect(linesOf(trace, 0).filter((line) => line.startsWith('Waitany received'))).toHaveLength(3000);
    expect(statSync(join(job.folder, 'rank-0.rkl')).size).toBeLessThan(600_000);
  });

  test('a request that is cancelled and freed is matched only if a message would be left over', async () => {
    const job = await record(mpi, 2, [await compile(mpi, 'withdrawn.c')]);
    const trace = await traceOf(job);
    const { findings, messages } = await loadSummary(job.folder);
    expect(findings.filter(({ severity, kind }) => severity !== 'info' && kind !== 'starved-ranks')).toEqual([]);
    expect(messages).toMatchObject({ sent: 3 });
    expect(linesOf(trace, 1)).toContain('Comm_disconnect collective c2');
    expect(trace.processes.map(({ communicators }) => `${communicators.get(2)?.sources}`)).toEqual(['1', '0']);
  });

  test('failed polls fold, and still count one by one', async () => {
    const job = await record(mpi, 1, [await compile(mpi, 'polls.c')]);
    const trace = await traceOf(job);
    expect(countsOf(trace, 0)).toMatchObject({ MPI_Testany: 100_001, MPI_Iprobe: 100_000 });
    expect(linesOf(trace, 0).at(-2)).toBe('Testany received 0:1 c1 4B #1');
    expect(trace.lanes[0].depthCount).toBe(1);
    expect(statSync(join(job.folder, 'rank-0.rkl')).size).toBeLessThan(200_000);
  });
});

test("a bad handle runs the program's error handler as often as it does unrecorded", async () => {
  const program = await compile(MPICH, 'bad_handles.c');
  const plain = await run([...MPICH.launcher, '-n', '1', program]);
  expect([plain.status, plain.stdout]).toEqual([0, '111111']);
  expect(await record(MPICH, 1, [program])).toMatchObject({ status: 0, stdout: plain.stdout });
});

test('mpi4py has each call once', async () => {
  const env = { PYTHONPATH: join(ROOT, 'capture/bindings/python'), PYTHONDONTWRITEBYTECODE: '1' };
  const job = await record(OPEN_MPI, 3, ['/usr/bin/python3', join(ROOT, 'test/programs/ring.py')], { env });
  checks.expectRing(await traceOf(job), 3);
});

test('--hook-dlsym catches calls made through a library handle', async () => {
  const python = ['/usr/bin/python3', join(ROOT, 'test/programs/by_handle.py')];
  const trace = await traceOf(await record(MPICH, 2, ['--hook-dlsym', ...python]));
  expect(linesOf(trace, 1)).toEqual(['Init', 'Barrier collective', 'Finalize']);
});

test.each([[[]], [['uses MPI_T itself']]])("Open MPI's queue lengths become counters %j", async (args) => {
  const trace = await traceOf(await record(OPEN_MPI, 2, [await compile(OPEN_MPI, 'unexpected.c'), ...args]));
  const lengths = pointsOf(trace).filter(({ rank, name }) => rank === 1 && name === 'unexpected messages');
  expect(lengths.map(({ value }) => value).slice(-6)).toEqual([5, 4, 3, 2, 1, 0]);
  expect(trace.findings).toEqual([]);
});

test('an MPI with neither events nor queue lengths is said to have none', async () => {
  const trace = await traceOf(await record(MPICH, 2, [await compile(MPICH, 'unexpected.c')]));
  expect(trace.findings).toMatchObject([{ kind: 'capture-note', message: expect.stringMatching(/MPICH.*neither/) }]);
});

test('unmodified LAMMPS is traced', async () => {
  const input = join(ROOT, 'test/programs/melt.lammps');
  const job = await record(OPEN_MPI, 4, ['lmp', '-in', input, '-var', 'steps', '20', '-screen', 'none']);
  const trace = await traceOf(job);
  expect(faultsOf(trace)).toEqual([]);
  expect(readdirSync(job.folder).sort()).toEqual(['rank-0.rkl', 'rank-1.rkl', 'rank-2.rkl', 'rank-3.rkl']);
  const ops = callsOf(trace).flatMap((call) => call.ops);
  const bytesOf = (kind: number, path?: string) =>
    ops.reduce((sum, op) => sum + (op.kind === kind && op.path === path ? +op.bytes : 0), 0);
  expect(bytesOf(OpKind.send)).toBeGreaterThan(1e6);
  expect(bytesOf(OpKind.received)).toBe(bytesOf(OpKind.send));
  expect(bytesOf(OpKind.fileWrite, 'melt.dump')).toBe(statSync(join(job.folder, '../melt.dump')).size);
});
