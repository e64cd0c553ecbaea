// Whatever goes wrong with recording costs trace data and one line, and never the job.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { Trace } from '../../src/model/trace.ts';
import { loadSummary, loadTrace } from '../support/load.ts';
import {
  allReady,
  compile,
  EXEC,
  MPICH,
  OPEN_MPI,
  PLAIN_C,
  record,
  removeScratch,
  run,
  scratch,
} from '../support/mpi.ts';
import { faultsOf, linesOf, traceOf } from './inspect.ts';

afterAll(removeScratch);

const endure = async (what: string, options = {}) =>
  record(MPICH, 1, [await compile(MPICH, 'hardship.c'), what], options);
const markerCounts = ({ lanes }: Trace) => lanes.flatMap(({ series }) => series.map(({ count }) => count));

test('a forked child does not write into the trace, and helpers leave no files', async () => {
  const job = await endure('fork');
  expect(job.stderr).toMatch(/^rankline: process \d+ was forked[^\n]*\n$/);
  expect(markerCounts(await traceOf(job))).toEqual([200_000]);
  expect(readdirSync(job.folder).sort()).toEqual(['rank-0.rkl']);
});

test("a program that reuses the trace's descriptor keeps its own file, and its trace", async () => {
  const job = await endure('reuse-descriptors');
  expect(job.stderr).toBe('');
  expect(markerCounts(await traceOf(job))).toEqual([200_000]);
});

test.each([
  ['size-limit', 'ulimit -f'],
  ['full-disk', 'room on its disk'],
])('a %s costs only the middle of the trace', async (what, cause) => {
  // Linked in, and so found after the recorder.
  const disk = what === 'full-disk' ? [await compile(PLAIN_C, 'full_disk.c', ['-shared', '-fPIC'])] : [];
  const job = await record(MPICH, 1, [await compile(MPICH, 'hardship.c', ['-Wl,--no-as-needed', ...disk]), what]);
  expect(job).toMatchObject({ stdout: 'done\n', stderr: '' });
  const trace = await traceOf(job);
  const lost = trace.findings.find(({ kind }) => kind === 'dropped-events');
  expect(lost?.message).toContain(cause);
  expect(markerCounts(trace).reduce((sum, count) => sum + count, lost?.count ?? 0)).toBe(200_000);
  expect(linesOf(trace, 0).at(-1)).toBe('Finalize');
});

test('an unwritable folder costs one line', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'trace'), 'a file');
  const job = await endure('nothing', { cwd });
  expect(job).toMatchObject({ status: 0, stdout: 'done\n' });
  expect(job.stderr).toMatch(/^rankline: cannot write \S+: Not a directory[^\n]*\n$/);
});

test.each([OPEN_MPI, MPICH])('later jobs under $name, larger ones too, go beside an earlier trace', async (mpi) => {
  const [cwd, program] = [scratch(), await compile(mpi, 'staircase.c')];
  const contentOf = (folder: string) =>
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')]);
  const { folder } = await record(mpi, 2, [program], { cwd });
  const first = contentOf(folder);
  expect((await record(mpi, 3, [program], { cwd })).stderr).toContain(`goes to ${folder}.2`);
  await record(mpi, 2, [program], { cwd });
  expect(contentOf(folder)).toEqual(first);
  const later = await Promise.all([loadTrace(`${folder}.2`), loadTrace(`${folder}.3`)]);
  expect(later.map((trace) => [trace.processes.length, faultsOf(trace)])).toEqual([
    [3, []],
    [2, []],
  ]);
});

test('an unknown MPI is named once, and its calls pass through', async () => {
  const library = await compile(PLAIN_C, 'other_mpi.c', ['-DLIBRARY', '-shared', '-fPIC']);
  const job = await run([EXEC, await compile(PLAIN_C, 'other_mpi.c', [library])]);
  expect(job).toMatchObject({ status: 3, stdout: 'sent 1 2 3 4 5\n' });
  expect(job.stderr).toMatch(/^rankline: this MPI library \(Other MPI 1.0\)[^\n]*\n$/);
});

test("the wrong MPI's launcher gives a row for each process, and a finding", async () => {
  const trace = await traceOf(await record(OPEN_MPI, 3, [await compile(MPICH, 'staircase.c')]));
  expect(trace.processes.map(({ rank }) => rank)).toEqual([0, 1, 2]);
  expect(faultsOf(trace)).toEqual(['ranks-collapsed']);
});

test('a program that is started without a launcher is rank 0', async () => {
  const cwd = scratch();
  await run([EXEC, await compile(OPEN_MPI, 'staircase.c')], { cwd });
  const trace = await loadTrace(join(cwd, 'rankline-trace'));
  expect([trace.worldSize, faultsOf(trace), linesOf(trace, 0)]).toEqual([
    1,
    [],
    ['Init', 'Barrier collective', 'Finalize'],
  ]);
});

test('forty small threads, forks, timers and endless file names fit a small file, and it is whole after a kill', async () => {
  const [program, env] = [await compile(MPICH, 'stress.c'), { RANKLINE_MAX_SIZE: String(1 << 20) }];
  const job = await record(MPICH, 1, [program, '1000'], { env });
  expect(job).toMatchObject({ status: 0, stderr: '' });
  const { calls } = await loadSummary(job.folder);
  expect([calls.turn, calls.open, calls.lseek].map(({ count }) => count[0])).toEqual([40_000, 40_001, 20_000]);
  const killed = await record(MPICH, 1, [program, '0'], { env, killWhen: allReady(1), settleMs: 300 });
  const kinds = (await loadSummary(killed.folder)).findings.map(({ kind }) => kind);
  expect(kinds).toContain('unfinished-rank');
  expect(kinds.filter((kind) => /skipped|truncated/.test(kind))).toEqual([]);
});
