import { afterAll, describe, expect, test } from 'vitest';
import { compile, EXEC, MPICH, MPIS, PLAIN_C, record, removeScratch, run } from '../support/mpi.ts';
import { linesOf, traceOf } from './inspect.ts';

afterAll(removeScratch);

const NOTHING = 'weak 0000, dlsym 0000';
const KEEP_LIBRARIES = '-Wl,--no-as-needed';

test('a program without MPI finds none', async () => {
  const { stdout } = await run([EXEC, await compile(PLAIN_C, 'probing.c')]);
  expect(stdout).toBe(`main: ${NOTHING}\n`);
});

describe.each(MPIS)('$name', (mpi) => {
  const found = mpi === MPICH ? 'weak 1110, dlsym 1110' : 'weak 1000, dlsym 1000';
  const library = () => compile(mpi, 'probing.c', ['-DLIBRARY', '-shared', '-fPIC', KEEP_LIBRARIES]);

  test('a newer call is used, and recorded, only where the MPI has it', async () => {
    const job = await record(mpi, 1, [await compile(mpi, 'newer_call.c')]);
    expect(job.stdout).toBe('got 42\n');
    expect(linesOf(await traceOf(job), 0)[1]).toBe(`Bcast${mpi === MPICH ? '_c' : ''} collective @0 4B`);
  });

  test("a linked library's constructor finds what the MPI has", async () => {
    const program = await compile(PLAIN_C, 'probing.c', [KEEP_LIBRARIES, await library(), '-Wl,-z,now']);
    expect((await run([EXEC, program])).stdout).toBe(`constructor: ${found}\nmain: ${found}\n`);
  });

  test('an MPI that is opened later is found from then on, and recorded', async () => {
    const job = await record(mpi, 1, [await compile(PLAIN_C, 'probing.c'), await library()]);
    expect(job.stdout).toBe(`main: ${NOTHING}\nconstructor: ${found}\n`);
    expect(linesOf(await traceOf(job), 0)).toEqual(['Init', 'Finalize']);
  });
});
