import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { loadSummary, rankline } from '../support/load.ts';
import {
  allReady,
  compile,
  MPICH,
  MPIS,
  type Mpi,
  OPEN_MPI,
  ROOT,
  record,
  removeScratch,
  run,
  scratch,
} from '../support/mpi.ts';
import { built, table, trafficOf } from './replaying.ts';

afterAll(removeScratch);

async function recorded(mpi: Mpi, ranks: number, ...args: string[]) {
  const job = await record(mpi, ranks, [await compile(mpi, 'patterns.c', ['-g', '-O1']), ...args]);
  expect(job.status, job.stderr).toBe(0);
  return job.folder;
}

async function replayed(mpi: Mpi, ranks: number, program: string, ...flags: string[]) {
  const job = await record(mpi, ranks, [program, ...flags]);
  expect(job.status, job.stderr).toBe(0);
  return job.folder;
}

const textIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== 'skeleton')
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');

test.each(MPIS)(
  'a random program under $name and its skeleton make the same calls, on its ranks alone',
  async (mpi) => {
    const ranks = mpi === MPICH ? 2 : 3;
    const original = await record(mpi, ranks, [await compile(mpi, 'random_program.c'), `${ranks}`, '150']);
    const { program } = await built(original.folder, mpi);
    expect(trafficOf(await replayed(mpi, ranks, program, '--scale', '0'))).toEqual(trafficOf(original.folder));
    const refused = await run([...mpi.launcher, '-n', '4', program]);
    expect(refused.status).toBe(2);
    expect(refused.stderr).toContain(`It runs only on ${ranks} ranks, because`);
  },
);

describe('the skeleton of a ring', () => {
  const made = (async () => {
    const trace = await recorded(OPEN_MPI, 4, 'ring', '12', '2000');
    return { trace, ...(await built(trace, OPEN_MPI)) };
  })();

  test('makes the same calls, and keeps the slow step of the last rank', async () => {
    const { trace, program } = await made;
    const copy = await replayed(OPEN_MPI, 4, program, '--sleep', '--scale', '5');
    expect(trafficOf(copy)).toEqual(trafficOf(trace));
    const slow = table(copy, 'steps')[7];
    expect(slow.slowestRank).toBe(3);
    expect(slow.slowestNs).toBeGreaterThan(0.9 * 5 * 20 * 2e6);
  });

  test('runs more steps on more ranks', async () => {
    const copy = await replayed(OPEN_MPI, 5, (await made).program, '--steps', '30', '--scale', '0');
    const pairs = table(copy, 'matrix').map(({ sender, receiver, messages }) => [
      (receiver - sender + 5) % 5,
      messages,
    ]);
    expect(pairs.sort()).toEqual([...Array(5).fill([1, 30]), ...Array(5).fill([4, 30])]);
  });

  test('has the same code for a hundred times the steps, with loops as loops', async () => {
    const folder = join(scratch(), 'long');
    rankline(['skeleton', await recorded(OPEN_MPI, 4, 'ring', '1200'), '-o', folder]);
    const code = readFileSync(join(folder, 'skeleton.c'), 'utf8');
    expect(code).toBe(readFileSync(join((await made).folder, 'skeleton.c'), 'utf8'));
    expect(code.match(/MPI_Allreduce/g)).toHaveLength(1);
  });

  test('replaces no file unless forced', async () => {
    const folder = scratch();
    writeFileSync(join(folder, 'Makefile'), 'mine');
    const { status, stderr } = rankline(['skeleton', (await made).trace, '-o', folder]);
    expect([status, readFileSync(join(folder, 'Makefile'), 'utf8')]).toEqual([2, 'mine']);
    expect(stderr).toContain('--force');
  });
});

test.each([
  ['grid', 4, 6, 'on a grid'],
  ['workers', 3, 5, 'rank 0 is the master'],
  ['even-odd', 4, 6, 'as a ring'],
])('the skeleton of %s on %i ranks also runs on %i', async (mode, ranks, others, words) => {
  const trace = await recorded(OPEN_MPI, ranks, mode, '12');
  const { program, said } = await built(trace, OPEN_MPI);
  expect(said).toContain(words);
  expect(trafficOf(await replayed(OPEN_MPI, ranks, program))).toEqual(trafficOf(trace));
  const { messages } = await loadSummary(await replayed(OPEN_MPI, others, program));
  expect(messages.matched).toBe(messages.sent);
  expect(messages.sent).toBeGreaterThan((await loadSummary(trace)).messages.sent);
});

test('a skeleton holds no names unless asked, says what it will write, and writes only in its own folder', async () => {
  const trace = await recorded(OPEN_MPI, 2, 'checkpoints', '10');
  const { folder, program } = await built(trace, OPEN_MPI);
  expect(textIn(folder)).not.toMatch(/secret|patterns|halo|rankline-mpi/);
  const cwd = scratch();
  const { stdout } = await run([...OPEN_MPI.launcher, '-n', '2', program], { cwd });
  expect(stdout).toContain('will write 32000 bytes');
  expect(readdirSync(cwd)).toEqual(['skeleton-files-1']);
  rankline(['skeleton', trace, '-o', folder, '--names', '--force']);
  expect(textIn(folder)).toMatch(/halo patterns\.c:\d+/);
  expect(textIn(folder)).not.toContain('secret');
});

test('LAMMPS with an empty rank has its steps, and its skeleton makes the same calls and can run more', async () => {
  const input = ['-in', join(ROOT, 'test/programs/melt.lammps'), '-var', 'steps', '200', '-var', 'width', '9'];
  const { folder } = await record(OPEN_MPI, 2, ['lmp', ...input, '-screen', 'none']);
  // Where the main computation marks the steps, that of the set-up may count as one.
  expect(Math.abs(table(folder, 'steps').length - 200)).toBeLessThanOrEqual(4);
  const { program, said } = await built(folder, OPEN_MPI);
  expect(said).toContain('--steps repeats or skips them.');
  expect(trafficOf(await replayed(OPEN_MPI, 2, program, '--scale', '0'))).toEqual(trafficOf(folder));
});

test('the skeleton of a deadlock deadlocks on the same ranks', async () => {
  const hung = async (command: string[], isHung: (stdout: string) => boolean) => {
    const { folder } = await record(OPEN_MPI, 3, command, { killWhen: isHung, settleMs: 1500 });
    const { findings } = await loadSummary(folder);
    expect(findings.find(({ kind }) => kind === 'deadlock')).toMatchObject({ ranks: [0, 1], blocked: [2] });
    return folder;
  };
  const trace = await hung([await compile(OPEN_MPI, 'patterns.c', ['-g', '-O1']), 'deadlock', '0'], allReady(3));
  const { program, said } = await built(trace, OPEN_MPI);
  expect(said).toContain('The run hung');
  await hung([program, '--scale', '0'], (stdout) => stdout.includes('skeleton:'));
});

test('a trace without MPI calls is refused, with its name and the cause', () => {
  const folder = scratch();
  writeFileSync(join(folder, 'plain.json'), '[{"ph":"X","name":"work","ts":0,"dur":5,"pid":1,"tid":1}]');
  const { status, stderr } = rankline(['skeleton', join(folder, 'plain.json'), '-o', join(folder, 'out')]);
  expect([status, readdirSync(folder)]).toEqual([2, ['plain.json']]);
  expect(stderr).toMatch(/plain\.json.*no MPI calls/);
});
