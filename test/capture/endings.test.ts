import { dirname } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { callsOf, loadTrace } from '../support/load.ts';
import { allReady, compile, MPIS, OPEN_MPI, record, removeScratch } from '../support/mpi.ts';
import { faultsOf, linesOf, traceOf } from './inspect.ts';

afterAll(removeScratch);

const START = (peer: number) => ['Init', `Sendrecv_replace send ${peer}:0 4B, received ${peer}:0 4B`];

describe.each(MPIS)('$name', (mpi) => {
  const end = async (how: string, options = {}) => record(mpi, 2, [await compile(mpi, 'endings.c'), how], options);

  test.each(mpi === OPEN_MPI ? ['1', '0'] : ['1'])('SIGKILL leaves each last call (RANKLINE_MMAP=%s)', async (mode) => {
    const { folder } = await end('hang', { killWhen: allReady(2), settleMs: 1000, env: { RANKLINE_MMAP: mode } });
    const trace = await loadTrace(folder);
    expect(faultsOf(trace)).toEqual([]);
    expect(linesOf(trace, 0)).toEqual([...START(1), 'Ssend send 1:43 8B']);
    expect(linesOf(trace, 1).at(-1)).toBe('Waitall awaited #1, awaited #2');
    expect(trace.lanes.map(({ openCalls }) => openCalls.length)).toEqual([1, 1]);
    expect(trace.processes.map(({ ending }) => ending)).toEqual(['cut', 'cut']);
    expect(callsOf(trace).at(-1)?.durationNs).toBeGreaterThan(1e7);
  });

  test.each([
    ['return', []],
    ['segfault', []],
    ['abort', ['Abort']],
  ])('a job that ends by %s, without MPI_Finalize, leaves a whole trace', async (how, last) => {
    const trace = await loadTrace((await end(how)).folder);
    expect(faultsOf(trace)).toEqual([]);
    expect([linesOf(trace, 0), linesOf(trace, 1)]).toEqual([START(1), [...START(0), ...last]]);
    expect(trace.facts).toMatchObject({ openCalls: true, finalize: true });
  });

  test("MPI_Finalize in a library's static destructor is recorded", async () => {
    const library = await compile(mpi, 'finalizer.cpp', ['-DLIBRARY', '-shared', '-fPIC']);
    const program = await compile(mpi, 'finalizer.cpp', [library, `-Wl,-rpath,${dirname(library)}`]);
    const trace = await traceOf(await record(mpi, 2, [program]));
    for (const { rank, lanes } of trace.processes) {
      expect(linesOf(trace, rank)).toEqual(['Init', 'Barrier collective', 'Finalize']);
      expect(lanes[0].series.filter(({ kind }) => kind === 'marker')).toMatchObject([{ count: 1 }]);
    }
  });
});

test('a trace can be read while its job runs', async () => {
  const program = await compile(OPEN_MPI, 'endings.c');
  const cwd = dirname(program);
  let seen: unknown;
  const whileRunning = async () => {
    const trace = await loadTrace(`${cwd}/trace`);
    seen = [faultsOf(trace), trace.processes.map(({ ending }) => ending), linesOf(trace, 0).at(-1)];
  };
  await record(OPEN_MPI, 2, [program, 'hang'], { cwd, killWhen: allReady(2), whileRunning });
  expect(seen).toEqual([[], ['running', 'running'], 'Ssend send 1:43 8B']);
});
