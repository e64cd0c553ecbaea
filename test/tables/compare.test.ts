import { expect, test } from 'vitest';
import { comparisonOf } from '../../src/reports/compare/comparison.ts';
import { stepChangeOf } from '../../src/reports/compare/noise.ts';
import { partingsOf } from '../../src/reports/compare/parting.ts';
import { partingSentences } from '../../src/reports/compare/parting-words.ts';
import { runOf } from '../../src/reports/compare/run.ts';
import { sideBySide } from '../../src/reports/compare/side-by-side.ts';
import { wholeTable } from '../../src/reports/first-rows.ts';
import { runLines } from '../analysis/support/mpi-text.ts';
import { EVERYTHING, objectsOf, specOf } from './ask.ts';

async function openRun(name: string, lines: string[]) {
  const { engine } = await runLines(lines);
  const query = engine.query.bind(engine);
  return { name, query, info: await engine.query('info', null), run: await runOf(name, query) };
}

/** Ten rounds, in which each rank works for its milliseconds and then joins an Allreduce. */
const rounds = (workMs: number[]) => workMs.map((ms) => `work(${ms * 1e6}) Allreduce `.repeat(10));

test('a slower run is put down to the rank that works longer, not to those that wait for it', async () => {
  const [a, b] = [await openRun('A', rounds([10, 10, 10, 10])), await openRun('B', rounds([10, 10, 15, 10]))];
  const { runs, calls, changes } = comparisonOf([a.run, b.run], [[]], 'strong');
  expect(runs.map(({ ranks, efficiency }) => [ranks, efficiency.loadBalance?.toFixed(2)])).toEqual([
    [4, '1.00'],
    [4, '0.75'],
  ]);
  expect(calls[0]).toMatchObject({ name: 'MPI_Allreduce', count: [40, 40] });
  expect((calls[0].timeNs[1] - calls[0].timeNs[0]) / 1e6).toBeCloseTo(150, 0);
  expect(changes[0].slowerBy).toBeCloseTo(0.5, 2);
  expect(changes[0].sentences.slice(0, 5)).toEqual([
    'B is 50% slower than A: 150 ms against 100 ms.',
    expect.stringMatching(/^A step takes 15 ms against 10 ms: .* more than the noise/),
    'Parallel efficiency fell from 100% to 75%: load balance fell from 100% to 75%.',
    expect.stringMatching(/^The work outside MPI takes 50 ms more on rank 2; on the others it changed by [-+]0 ns/),
    'By call, for the mean rank: MPI_Allreduce +37.5 ms; outside any call +12.5 ms.',
  ]);
  expect(changes[0].newFindings.map(({ ranks }) => ranks)).toContainEqual([2]);
  const back = comparisonOf([b.run, a.run], [[]], 'strong').changes[0];
  expect([back.sentences[0], back.newFindings, back.goneFindings]).toEqual([
    'A is 33% faster than B: 100 ms against 150 ms.',
    [],
    changes[0].newFindings,
  ]);
});

test('a table of two runs has both values and their difference, and none for a rank that one lacks', async () => {
  const runs = [
    await openRun('A', ['work(1e6) Barrier', 'Barrier']),
    await openRun('B', ['work(4e6) Bcast(0)', 'Bcast(0)', 'Bcast(0)']),
  ];
  const both = async (name: string) => {
    const [a, b] = await Promise.all(runs.map(({ query }) => wholeTable(query, specOf(name), EVERYTHING, {})));
    const { columns, batch } = sideBySide(a, b, specOf(name).keys);
    return objectsOf(columns, batch);
  };
  expect((await both('calls')).slice(0, 2).map((row) => [row.name, row.countA, row.countB, row.countChange])).toEqual([
    ['MPI_Bcast', 0, 3, 3],
    ['MPI_Barrier', 2, 0, -2],
  ]);
  const ranks = await both('ranks');
  expect([ranks[0].rank, Math.round(ranks[0].usefulNsChange / 1e6)]).toEqual([0, 3]);
  expect(ranks[2]).toMatchObject({ rank: 2, usefulNsA: null, usefulNsChange: null });
});

test("the scaling table has POP's factors, by size", async () => {
  const sizes = [[30, 30, 30, 30], [100], [40, 60]];
  const runs = (await Promise.all(sizes.map((work) => openRun(`n${work.length}`, rounds(work))))).map(({ run }) => run);
  const rowsFor = (kind: 'strong' | 'weak') =>
    comparisonOf(runs, [[], []], kind).scaling?.rows.map((row) =>
      [
        row.ranks,
        ...[row.speedup, row.loadBalance, row.computation, row.global].map((value) => value?.toFixed(2)),
      ].join(' '),
    );
  expect(rowsFor('strong')).toEqual(['1 1.00 1.00 1.00 1.00', '2 1.67 0.83 1.00 0.83', '4 3.33 1.00 0.83 0.83']);
  expect(rowsFor('weak')?.[2]).toBe('4 13.33 1.00 3.33 3.33');
  expect(comparisonOf([runs[0], runs[0]], [[]], 'strong').scaling).toBeNull();
});

function stepsOf(durationsNs: number[]) {
  let nowNs = 0;
  const stepStartNs = Float64Array.from([0, ...durationsNs], (ns) => (nowNs += ns));
  return { initEndNs: 0, stepNumbers: stepStartNs.map((_, step) => step), stepStartNs };
}

test('equal runs are within the noise about 95 times in 100, and a steady 3% is seen through a pattern in both', () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const run = (count: number, scale = 1, dumpNs = 0) =>
    stepsOf(
      Array.from({ length: count }, (_, step) => scale * (950 + 100 * random()) + (step % 50 === 0 ? dumpNs : 0)),
    );
  for (const [countA, countB] of [
    [200, 200],
    [6, 6],
    [40, 90],
  ]) {
    const quiet = Array.from({ length: 400 }, () => stepChangeOf(run(countA), run(countB))?.isWithinNoise).filter(
      Boolean,
    );
    expect(quiet.length).toBeGreaterThan(365);
    expect(quiet.length).toBeLessThan(398);
  }
  expect(stepChangeOf(run(200, 1, 20_000), run(200, 1.03, 20_000))).toMatchObject({
    isWithinNoise: false,
    steps: [200, 200],
  });
  expect(stepChangeOf(run(4), run(200))).toBeNull();
});

test('a hung run parts from a healthy one at the wrong call, whatever the polls before it', async () => {
  const start = 'Barrier '.repeat(4200);
  const healthy = await openRun('good', [
    `${start} Send(1, tag=3) Allreduce`,
    `${start} Irecv(0, tag=3) Wait Allreduce`,
    `${start} Allreduce`,
    `${start} Allreduce`,
    `${start} Allreduce`,
  ]);
  const hung = await openRun('bad', [
    `${start} Send(1, tag=3) Allreduce`,
    `${start} Irecv(0, tag=4) Test Test Wait Allreduce`,
    `${start} Allreduce`,
    `${start} Allreduce`,
    `${start} crash`,
  ]);
  const partings = await partingsOf(hung, healthy);
  expect(partingSentences(partings, 'bad', 'good').map(({ text }) => text)).toEqual([
    'On rank 1, after 4,200 calls in common: bad calls MPI_Irecv (from 0, tag 4), where good calls MPI_Irecv (from 0, tag 3).',
    'On rank 4, after 4,200 calls in common: bad makes no further call after MPI_Barrier, where good calls MPI_Allreduce.',
    'On rank 0, after 4,201 calls in common: both call MPI_Allreduce, and in bad it never returns.',
    'On ranks 2-3, after 4,200 calls in common: both call MPI_Allreduce, and in bad it never returns.',
  ]);
  const { changes } = comparisonOf([healthy.run, hung.run], [partings], 'strong');
  expect([changes[0].slowerBy, changes[0].sentences[0]]).toEqual([
    null,
    expect.stringContaining('bad did not come to an end'),
  ]);
});

test('a receive that never returned is the same call as the one that did', async () => {
  const healthy = await openRun('good', ['Send(1, bytes=8) Recv(1, tag=0)', 'Recv(0) Send(0)']);
  const hung = await openRun('bad', ['Send(1, bytes=8) Recv(1, tag=0)', 'Recv(0) crash']);
  expect((await partingsOf(hung, healthy)).map(({ rank, kind, sameCalls }) => [rank, kind, sameCalls])).toEqual([
    [1, 'stops', 1],
    [0, 'blocks', 1],
  ]);
});
