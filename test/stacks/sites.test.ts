import { copyFileSync, cpSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadSummary, openEngine, rankline } from '../support/load.ts';
import { compile, MPICH, OPEN_MPI, record, removeScratch, scratch } from '../support/mpi.ts';
import { lineAt, programPath, tableOf } from './support.ts';

afterAll(removeScratch);

const copyOf = (folder: string) => {
  const copy = join(scratch(), 'trace');
  cpSync(folder, copy, { recursive: true });
  return copy;
};

describe('optimised C', () => {
  let [unresolved, resolved, program] = ['', '', ''];

  beforeAll(async () => {
    const plugin = (name) => compile(MPICH, 'stacks/plugin.c', ['-O2', '-shared', '-fPIC', `-DNAME=${name}`]);
    const built = await Promise.all([
      compile(MPICH, 'stacks/sites.c', ['-O2', '-g']),
      plugin('first'),
      plugin('second'),
    ]);
    program = built[0];
    unresolved = (await record(MPICH, 1, built)).folder;
    resolved = copyOf(unresolved);
    expect(rankline(['symbols', resolved]).stdout).toMatch(/^Looked up \d+ addresses/);
  });

  test('has the whole stack of every call, also through the index', () => {
    const env = { ...process.env, RANKLINE_INDEX_DIR: scratch() };
    const rows = JSON.parse(
      rankline(['table', resolved, 'stacks', '--format', 'json', '--memory', '16M'], { env }).stdout,
    );
    expect(Object.fromEntries(rows.map(({ name, stack, count }) => [`${stack} ${name}`, count]))).toMatchObject({
      'main;left;helper MPI_Barrier': 30,
      'main;right;helper MPI_Barrier': 10,
      'main;shallow;sized MPI_Allreduce': 30,
      'main;deep;sized MPI_Allreduce': 15,
      'main;inlined MPI_Bcast': 1,
      'main;realigned MPI_Allgather': 1,
      'main;use_plugin;run;first MPI_Scan': 1,
      'main;use_plugin;run;second MPI_Scan': 1,
    });
  });

  test('has its lines in a folder that is opened without the binaries', async () => {
    const { rows } = await (await openEngine(resolved)).query('siteTable', { clock: 'raw', range: null });
    const site = (name) => rows.find((row) => row.name === name);
    const file = programPath('sites.c');
    expect(site('MPI_Barrier')).toMatchObject({
      function: 'helper',
      file,
      line: lineAt('sites.c', 'helper'),
      count: 40,
    });
    expect(site('MPI_Bcast')).toMatchObject({ function: 'inlined', line: lineAt('sites.c', 'inlined') });
    expect(site('fprintf')).toMatchObject({ function: 'main', line: lineAt('sites.c', 'fprintf') });
    expect(site('MPI_Scan')).toMatchObject({ file: null, line: null });
  });

  test('a damaged file of names costs only the names', async () => {
    const folder = copyOf(resolved);
    writeFileSync(join(folder, 'symbols.json'), '{"ranklineSymbols":1,"modules":[{');
    const { findings, calls } = await loadSummary(folder);
    expect(calls.MPI_Barrier.count).toEqual([40]);
    expect(findings.map(({ message }) => message).join()).toMatch(/symbols\.json.*rankline symbols/);
  });

  test('never takes names from a rebuilt program, and finds one that has moved', async () => {
    const [folder, elsewhere] = [copyOf(unresolved), scratch()];
    renameSync(program, join(elsewhere, 'sites'));
    copyFileSync(await compile(MPICH, 'stacks/sites.c', ['-O1', '-g']), program);
    expect(rankline(['symbols', folder]).stderr).toContain(
      `no names for ${program}: it has been rebuilt since the run`,
    );
    const barrier = () => tableOf(folder, 'sites').find(({ name }) => name === 'MPI_Barrier');
    expect(barrier()).toMatchObject({ function: expect.stringMatching(/^sites\+0x[0-9a-f]+$/), line: null });
    rankline(['symbols', folder, '--binaries', elsewhere]);
    rmSync(elsewhere, { recursive: true });
    expect(barrier()).toMatchObject({ function: 'helper', line: lineAt('sites.c', 'helper') });
  });
});

test.each([
  ['sites.f90', OPEN_MPI, { MPI_Allreduce: ['solver::exchange', 'exchange'] }, ['-Wl,--build-id=none']],
  ['sites.cpp', MPICH, { MPI_Bcast: ['grid::Halo<int>::exchange', 'exchange'], fopen: ['main', 'open'] }, ['-no-pie']],
])('%s has readable names, past its bindings and streams', async (source, mpi, expected, flags) => {
  const { folder } = await record(mpi, 1, [await compile(mpi, `stacks/${source}`, ['-O2', '-g', ...flags])]);
  const rows = tableOf(folder, 'sites');
  for (const [name, [caller, mark]] of Object.entries(expected)) {
    expect(rows.find((row) => row.name === name)).toMatchObject({ function: caller, line: lineAt(source, mark) });
  }
});

test('without stacks, the table says so and nothing is looked up', async () => {
  const { folder } = await record(MPICH, 1, [
    '--no-stacks',
    await compile(MPICH, 'stacks/sites.cpp', ['-O2', '-g', '-no-pie']),
  ]);
  expect(rankline(['table', folder, 'sites'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no call stacks'),
  });
  expect(existsSync(join(folder, 'symbols.json'))).toBe(false);
});
