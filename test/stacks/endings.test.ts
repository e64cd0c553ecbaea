import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { takeFinalStacks } from '../../src/cli/symbols/final-stacks.ts';
import { allReady, compile, MPICH, OPEN_MPI, record, removeScratch, scratch } from '../support/mpi.ts';
import { findingOf, lineAt, programPath, tableOf } from './support.ts';

afterAll(removeScratch);

// Without optimisation every frame needs the frame pointer, which the kernel does not give for a sleeping thread.
const endings = () => compile(OPEN_MPI, 'stacks/endings.c', ['-O0', '-g', '-pthread']);
const at = (mark: string) => `endings.c:${lineAt('endings.c', mark)}`;

/** Asks a job that hangs for its stacks, and then kills it without warning. */
function recordHang(ranks: number, command: string[]) {
  const cwd = scratch();
  const whileRunning = () => takeFinalStacks(join(cwd, 'trace'), () => true);
  return record(OPEN_MPI, ranks, command, { cwd, killWhen: allReady(ranks), whileRunning });
}

test('ranks that spin or sleep outside MPI have their lines, and none is woken', async () => {
  const { folder, stdout } = await recordHang(4, [await endings(), 'hang']);
  expect(stdout).not.toContain('woken');
  expect(
    tableOf(folder, 'last-stacks').map(({ ranks, stack }) => [ranks, stack.replace(/^main \S+ > /, 'main > ')]),
  ).toEqual([
    ['0', `main (${at('barrier')})`],
    ['1', `main > spin (${at('spin')})`],
    ['1', `worker (${at('worker')})`],
    ['2-3', `main > doze (${at('doze')})`],
  ]);
  const { sites, message } = findingOf(folder, 'unfinished-rank');
  expect(sites[0]).toEqual({
    rank: 1,
    function: 'spin',
    file: programPath('endings.c'),
    line: lineAt('endings.c', 'spin'),
  });
  expect(message).toContain(`ranks 2-3 in doze (${at('doze')}), called from main`);
});

test('a Python hang names the lines of the script', async () => {
  const { folder } = await recordHang(2, ['/usr/bin/python3', programPath('script.py')]);
  const site = (rank, name, mark) => ({
    rank,
    function: name,
    file: programPath('script.py'),
    line: lineAt('script.py', mark),
  });
  expect(findingOf(folder, 'unfinished-rank').sites).toEqual([
    site(1, 'rest', 'sleep'),
    site(0, '<module>', 'barrier'),
  ]);
  const { rank, ...reduction } = site(0, 'réduire', 'allreduce');
  expect(tableOf(folder, 'sites')).toContainEqual(expect.objectContaining({ name: 'MPI_Bcast', ...reduction }));
});

test("a crash has its line, and MPI's own handler sees what it would have", async () => {
  const { folder, status, stderr } = await record(OPEN_MPI, 2, [await endings(), 'crash']);
  expect(status).toBe(139);
  expect(stderr).toMatch(/Address not mapped \(1\)\n.*Failing at address: 0x8/);
  expect(stderr).not.toContain('librankline');
  expect(findingOf(folder, 'unfinished-rank').message).toContain(`rank 1 got SIGSEGV in crash (${at('crash')})`);
});

test.each([
  ['abort', 7, 'handled 6, code -6', 'SIGABRT'],
  ['exit', 3, 'ready', 'exit'],
])("%s has its line, and the program's handlers are as it set them", async (how, status, output, state) => {
  const job = await record(MPICH, 2, [await compile(MPICH, 'stacks/endings.c', ['-O2', '-g', '-pthread']), how, 'own']);
  expect(job.stdout).toContain('own handler 1, default 1');
  expect(job.stdout).toContain(output);
  // MPICH's launcher may instead report the rank that it killed.
  expect([status, 9]).toContain(job.status);
  expect(tableOf(job.folder, 'last-stacks', '--ranks', '1')).toMatchObject([{ state, stack: `main (${at(how)})` }]);
});
