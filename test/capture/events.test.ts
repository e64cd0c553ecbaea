import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { callsOf, loadTrace, pointsOf } from '../support/load.ts';
import {
  compile,
  EXEC,
  MPICH,
  MPIS,
  OPEN_MPI,
  PLAIN_C,
  ROOT,
  record,
  removeScratch,
  run,
  scratch,
} from '../support/mpi.ts';
import { countsOf, faultsOf, traceOf } from './inspect.ts';
import { expectCaliperRegions } from './shared-checks.ts';

afterAll(removeScratch);

test.each(MPIS)('ten ranks under $name each have their own step of the staircase', async (mpi) => {
  const trace = await traceOf(await record(mpi, 10, [await compile(mpi, 'staircase.c', ['-no-pie'])]));
  expect(faultsOf(trace)).toEqual([]);
  for (let rank = 0; rank < 10; rank++) {
    const own = pointsOf(trace).filter((point) => point.rank === rank);
    const stair = own.filter(({ name }) => name === '80000');
    expect(stair.map(({ value }) => value)).toEqual([1, 0]);
    expect(stair[1].timeNs - stair[0].timeNs).toBeGreaterThanOrEqual(30e6 * (rank + 1));
    // Made before MPI_Init and after MPI_Finalize, and named last, by rank 0 alone.
    expect(own.filter(({ name }) => name === 'alive').map(({ value }) => value)).toEqual([2 ** 64, 0]);
  }
});

test('events do nothing in a program that is not recorded', async () => {
  const program = await compile(MPICH, 'staircase.c', [
    '-std=c99',
    '-D_DEFAULT_SOURCE',
    '-Wall',
    '-pedantic',
    '-Werror',
  ]);
  expect(await run([program])).toEqual({ status: 0, stdout: '', stderr: '' });
});

test("Extrae's and Caliper's annotations are recorded once, and passed on", async () => {
  const library = await compile(PLAIN_C, 'annotated.c', ['-DLIBRARY', '-shared', '-fPIC']);
  const job = await record(MPICH, 1, [await compile(MPICH, 'annotated.c', [library])]);
  expect(job.stdout).toBe('init\nbegin main loop\nevent 7 1\nevent 7 0\nevent 8 5\nend main loop\n');
  const trace = await traceOf(job);
  expect(pointsOf(trace).map(({ name, value }) => `${name}=${value}`)).toEqual(['phase=1', 'phase=0', '8=5']);
  expect(countsOf(trace, 0, /loop/)).toEqual({ 'main loop': 1 });
});

test("Caliper's macros and annotation classes become regions", async () => {
  const header = join(ROOT, 'test/programs/caliper/cali.h');
  const library = join(scratch(), 'libcaliper.so');
  await run(['c++', '-xc++', '-DLIBRARY', '-shared', '-fPIC', header, '-o', library]);
  await expectCaliperRegions(MPICH, [`-I${ROOT}/test/programs`, library]);
});

describe.each([
  ['plain', ['-O0']],
  ['fortified, 64-bit', ['-O2', '-D_FORTIFY_SOURCE=2', '-D_FILE_OFFSET_BITS=64']],
])('%s file I/O', (_, flags) => {
  test.each(['1', '0'])('has exact counts, paths and bytes (RANKLINE_MMAP=%s)', async (mode) => {
    const program = await compile(OPEN_MPI, 'file_io.c', flags);
    const trace = await traceOf(await record(OPEN_MPI, 1, [program], { env: { RANKLINE_MMAP: mode } }));
    const calls = callsOf(trace).filter(({ name }) => !name.startsWith('MPI_'));
    const bytes: Record<string, number> = {};
    for (const { name, ops } of calls) {
      const key = `${name} ${ops[0].path}`;
      bytes[key] = (bytes[key] ?? 0) + Number(ops[0].bytes);
    }
    expect(bytes).toEqual({
      'open raw.dat': 0,
      'write raw.dat': 3000,
      'pread raw.dat': 2000,
      'close raw.dat': 0,
      'open missing.dat': 0,
      'fopen text.dat': 0,
      'fprintf text.dat': 100_000,
      'fwrite text.dat': 90_000,
      'fseek text.dat': 0,
      'fgets text.dat': 9,
      'fscanf text.dat': 5,
      'fread text.dat': 10_000,
      'fclose text.dat': 0,
      'read raw.dat': 3000,
    });
    expect(countsOf(trace, 0, /^f/)).toMatchObject({ fprintf: 20_000, fwrite: 20_001 });
    expect(calls.length).toBeLessThan(10_000);
    expect(calls.find(({ ops }) => ops[0].path === 'missing.dat')?.args).toEqual({ errno: 2 });
  });
});

test("an event's time lies between the system clock's readings around it", async () => {
  const cwd = scratch();
  await run([EXEC, await compile(PLAIN_C, 'clock.c')], { cwd });
  const trace = await loadTrace(join(cwd, 'rankline-trace'));
  expect(faultsOf(trace)).toEqual(['no-mpi-calls']);
  // Each event bounds the offset between the two clocks from both sides, however slowly the program runs.
  const points = pointsOf(trace);
  let [lowestNs, highestNs] = [-Infinity, Infinity];
  for (let i = 1; i < points.length; i++) {
    lowestNs = Math.max(lowestNs, points[i - 1].value - points[i - 1].timeNs);
    highestNs = Math.min(highestNs, points[i].value - points[i - 1].timeNs);
  }
  expect(points).toHaveLength(400_000);
  expect(lowestNs - highestNs).toBeLessThan(200);
});
