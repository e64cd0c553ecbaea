import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { starvedRankFindings } from '../../src/analysis/stacks/cpu-time.ts';
import { withDifferingFunction } from '../../src/analysis/stacks/differing-function.ts';
import { Pacer } from '../../src/base/pacer.ts';
import { sampleTileOf } from '../../src/engine/views/sample-layer.ts';
import { axisOf } from '../../src/model/clock.ts';
import { finding } from '../../src/model/findings.ts';
import { ENDLESS } from '../../src/model/scan.ts';
import { FIRST_SAMPLE_DEPTH } from '../../src/protocol/stacks.ts';
import { buildTrace, openEngine } from '../support/load.ts';
import { compile, EXEC, MPICH, OPEN_MPI, record, removeScratch, run, scratch } from '../support/mpi.ts';
import { findingOf, tableOf } from './support.ts';

afterAll(removeScratch);

describe('two sampled ranks on one core', () => {
  let folder = '';
  let stdout = '';

  beforeAll(async () => {
    const program = await compile(OPEN_MPI, 'stacks/work.c', ['-O2', '-g', '-pthread']);
    const core = /list: (\d+)/.exec((await run(['taskset', '-cp', String(process.pid)])).stdout)?.[1] as string;
    folder = `${scratch()}/trace`;
    ({ stdout } = await run([
      'taskset',
      '-c',
      core,
      ...OPEN_MPI.launcher,
      '-n',
      '2',
      EXEC,
      '-o',
      folder,
      '--sample',
      program,
    ]));
  });

  test('lose no sleep, and get no signal once they handle it themselves', () => {
    expect(stdout).toBe('cut short 0, stray signals 0\n'.repeat(2));
  });

  test('have the CPU time of each function, on any thread', () => {
    const rows = tableOf(folder, 'functions');
    const seconds = (rank, name) =>
      (rows.find((row) => row.rank === rank && row.function === name)?.totalNs ?? 0) / 1e9;
    expect(Math.abs(seconds(1, 'refine') - 0.6)).toBeLessThan(0.12);
    expect(Math.abs(seconds(0, 'smooth') - 0.3)).toBeLessThan(0.12);
    expect(seconds(0, 'assist')).toBeGreaterThan(0.05);
    expect(seconds(0, 'refine')).toBe(0);
    const [, { cpuNs }] = tableOf(folder, 'ranks');
    expect(cpuNs).toBeGreaterThan(0.92e9);
    expect(cpuNs).toBeLessThan(1.6e9);
  });

  test('are said to have lacked a core', () => {
    expect(findingOf(folder, 'starved-ranks').ranks).toContain(0);
  });

  test('have a flame graph, and a flame chart under their calls', async () => {
    const engine = await openEngine(folder);
    const { root } = await engine.query('flameGraph', { clock: 'raw', range: null, ranks: '1' });
    const main = root.children.find(({ name }) => name === 'main');
    expect(main.children.map(({ name }) => name)).toEqual(expect.arrayContaining(['MPI_Barrier', 'refine', 'smooth']));
    const { processes, durationNs } = await engine.query('info', null);
    const bands = [0, 1].map((row) => ({
      lanes: [processes[1].firstLane],
      depth: FIRST_SAMPLE_DEPTH + row,
      topPx: row,
      heightPx: 1,
    }));
    const { cells, functions } = await engine.query('sampleTile', {
      clock: 'raw',
      fromNs: 0,
      toNs: durationNs.raw,
      widthPx: 500,
      bands,
    });
    const namesIn = (row) => new Set([...cells.subarray(500 * row, 500 * row + 500)].map((cell) => functions[cell]));
    expect(namesIn(0)).toEqual(new Set(['', 'main']));
    expect([...namesIn(1)]).toEqual(expect.arrayContaining(['refine', 'smooth']));
  });
});

test('an awkward program runs as it would without samples', async () => {
  const [program, plugin] = await Promise.all([
    compile(MPICH, 'stacks/awkward.cpp', ['-O2', '-pthread']),
    compile(MPICH, 'stacks/plugin.c', ['-O2', '-shared', '-fPIC', '-DNAME=first']),
  ]);
  const { status, stdout, folder } = await record(MPICH, 1, [
    '--sample',
    program,
    process.env.RANKLINE_EXTENDED ? '20' : '0.6',
    plugin,
  ]);
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'child ended by 15, shell gave 3\n' });
  const stacks = tableOf(folder, 'stacks').map(({ stack }) => stack);
  expect(stacks).toEqual(expect.arrayContaining(['in_coroutine', 'main;run;first', 'main;recurse;recurse']));
});

test('a rank that only sleeps is not starved', () => {
  const trace = buildTrace((builder) => {
    for (const [rank, readyNs] of [5e6, 7e8].entries()) {
      const start = { timeNs: 0, cpuNs: 0, runningNs: 1, readyNs: 9e9 };
      const end = { timeNs: 1e9, cpuNs: 3e7, runningNs: 3e7, readyNs: 9e9 + readyNs };
      Object.assign(builder.process(`${rank}`), { rank, cpuReadings: [start, end] });
    }
  });
  expect(starvedRankFindings(trace)).toMatchObject([
    { ranks: [1], message: expect.stringContaining('none for 70% of its 1 s, and ran for 3%') },
  ]);
});

test.each([
  ['the caller of a shared kernel', { 'main;step;kernel': 100, 'main;refine;kernel': 200 }, 'refine'],
  ['the deepest function that has grown', { 'main;step;kernel': 300 }, 'kernel'],
  ['nothing where the difference may be chance', { 'main;step;kernel': 110 }, undefined],
])('an imbalance names %s', async (_, slow, culprit) => {
  const trace = buildTrace((builder) => {
    for (const rank of [0, 1, 2]) {
      const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
      let timeNs = 0;
      for (const [path, count] of Object.entries(rank === 1 ? slow : { 'main;step;kernel': 100 })) {
        const stack = builder.stacks.stackOf(path.split(';').map((name) => ({ function: name })));
        for (let i = 0; i < count; i++) lane.sample(++timeNs * 1e6, stack, 1e6);
      }
    }
  });
  const scope = { axis: axisOf(trace, null), ...ENDLESS, pacer: new Pacer(async () => {}) };
  const { sites } = await withDifferingFunction(trace, scope, finding('load-imbalance', [1], 'Rank 1 is slow.'));
  expect(sites?.[0].function).toBe(culprit);
});

test('seen closely, a sample colours only the computation in which it was taken', () => {
  const trace = buildTrace((builder) => {
    const lane = builder.lane(Object.assign(builder.process('0'), { rank: 0 }), 0);
    for (const startNs of [0, 2e6, 4e6]) lane.call(builder.strings.nameOf('MPI_Barrier'), startNs, startNs + 1e5);
    lane.sample(3.9e6, builder.stacks.stackOf([{ function: 'dump' }]), 4e6);
  });
  const bands = [{ lanes: [0], depth: 0, topPx: 0, heightPx: 1 }];
  const { cells, functions } = sampleTileOf(trace, axisOf(trace, null), { fromNs: 0, toNs: 4e6, widthPx: 400, bands });
  expect([100, 300].map((x) => functions[cells[x]])).toEqual(['', 'dump']);
});
