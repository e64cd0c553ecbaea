import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { engineOf, runLines, TightStore, told } from './support/mpi-text.ts';
import { programs } from './support/programs.ts';
import { inMs, MS, slowFindings, WHOLE, waitsOf } from './support/waits.ts';

const RUNS = { seed: Number(process.env.SEED ?? 7), numRuns: Number(process.env.RUNS ?? 60) };
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

function withDelay(lines: string[], rank: number, place: number, delayNs: number) {
  const calls = lines[rank].match(/\w+(\([^)]*\))?/g) ?? [];
  return lines.with(rank, calls.toSpliced(place % (calls.length + 1), 0, `work(${delayNs})`).join(' '));
}

describe('in a random program', () => {
  const anyProgram = programs({ wildcards: true, earlySends: true });

  test('one delay is charged to its rank, lies on the critical path, and costs each other rank its length', async () => {
    await fc.assert(
      fc.asyncProperty(anyProgram, fc.nat(), fc.nat(), fc.boolean(), async (program, pick, place, isSkewed) => {
        const culprit = pick % program.length;
        const lines = withDelay(program, culprit, place, 1000 * MS).map((line) => `Barrier ${line} Barrier`);
        const { engine, summary } = await runLines(lines, {
          skewNs: lines.map((_, rank) => (isSkewed ? rank * 3e9 : 0)),
        });
        const { rows } = await told(engine.query('waitTable', WHOLE));
        expect(sum(rows.map(({ causedNs }) => causedNs))).toBe(sum(rows.map(({ lostNs }) => lostNs)));
        expect(rows[0].rank).toBe(culprit);
        expect(rows[0].causedNs / (lines.length - 1) / 1e9).toBeCloseTo(1, 1);
        expect(new Set(slowFindings(summary).map(([, ranks]) => `${ranks}`))).toEqual(new Set([`${culprit}`]));
        const path = await told(engine.query('pathTable', WHOLE));
        expect([path.ranks[0].rank, path.ranks[0].timeNs >= 1000 * MS]).toEqual([culprit, true]);
        expect(path.lengthNs / 1e9).toBeCloseTo(1, 1);
      }),
      RUNS,
    );
  });

  test('of several delays, nothing is charged to a rank that has none, in any range', async () => {
    const delays = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 500, max: 3000 })), {
      minLength: 2,
      maxLength: 4,
    });
    await fc.assert(
      fc.asyncProperty(anyProgram, delays, fc.nat(2000), async (program, list, fromMs) => {
        const delayed = list.reduce(
          (lines, [pick, place, ms]) => withDelay(lines, pick % lines.length, place, ms * MS),
          program,
        );
        const { engine } = await runLines(delayed.map((line) => `${line} Barrier`));
        for (const range of [null, { fromNs: fromMs * MS, toNs: (fromMs + 700) * MS }]) {
          const { rows } = await told(engine.query('waitTable', { ...WHOLE, range }));
          expect(sum(rows.map(({ causedNs }) => causedNs))).toBe(sum(rows.map(({ lostNs }) => lostNs)));
          const innocent = rows.filter(({ rank }) => list.every(([pick]) => pick % program.length !== rank));
          expect(sum(innocent.map(({ causedNs }) => causedNs))).toBeLessThan(60 * MS);
        }
      }),
      RUNS,
    );
  });

  test('the cards of all calls add up to the table, and the factors multiply out', async () => {
    await fc.assert(
      fc.asyncProperty(anyProgram, async (lines) => {
        const { engine, simulation, summary } = await runLines(lines, { skewNs: lines.map((_, rank) => 700 * rank) });
        for (const { rank, lostNs } of (await told(engine.query('waitTable', WHOLE))).rows) {
          const cards = simulation.ranks[rank].calls.map((_, row) =>
            told(engine.query('partners', { clock: 'raw', id: { lane: rank, row } })),
          );
          expect(sum((await Promise.all(cards)).map(({ waitNs }) => waitNs))).toBe(lostNs);
        }
        const { parallel, loadBalance, serialisation, transfer } = summary.efficiency;
        expect(Number(loadBalance) * Number(serialisation) * Number(transfer)).toBeCloseTo(Number(parallel), 9);
      }),
      { ...RUNS, numRuns: Math.ceil(RUNS.numRuns / 3) },
    );
  });
});

// Each row is a rank's caused and lost time in milliseconds.
test.each<[string, string[], number[][], string[]]>([
  [
    'a delay that is passed along',
    ['work(1e8) Send(1) Barrier', 'Recv(0) Send(2) Barrier', 'Recv(1) Barrier', 'Barrier'],
    [
      [300, 0],
      [0, 100],
      [0, 100],
      [0, 100],
    ],
    ['load-imbalance 0', 'late-sender 0'],
  ],
  [
    'a thousand small waits that make their rank late',
    ['work(1e6) Send(1) '.repeat(1000), `${'Recv(0) '.repeat(1000)} Send(2)`, 'Recv(1)'],
    [
      [1996, 0],
      [2, 998],
      [0, 1000],
    ],
    ['load-imbalance 0', 'late-sender 0'],
  ],
  [
    'a sender that a late receiver held up',
    ['Send(1, bytes=1e6) Send(2)', 'work(1e8) Recv(0)', 'Recv(0)'],
    [
      [0, 100],
      [200, 0],
      [0, 100],
    ],
    ['load-imbalance 1', 'late-receiver 1'],
  ],
  [
    'a rank that waited, and then did only what the others do',
    ['work(1e8) Send(1) work(1e8)', 'Recv(0) work(1e8) Send(2)', 'work(1e8) Recv(1)'],
    [
      [200, 0],
      [0, 100],
      [0, 100],
    ],
    ['load-imbalance 0', 'late-sender 0'],
  ],
  [
    'a rank that waited, and added a delay of its own',
    ['work(3e8) Send(1)', 'Recv(0) work(1e8) Send(2)', 'Recv(1)'],
    [
      [600, 0],
      [100, 300],
      [0, 400],
    ],
    ['load-imbalance 0', 'late-sender 0'],
  ],
  [
    'two ranks that waited alike, of which one is then late',
    ['work(5e8) Send(1) Send(2)', 'Recv(0) work(1e8) Send(2)', 'Recv(0) Recv(1)'],
    [
      [1000, 0],
      [100, 500],
      [0, 600],
    ],
    ['load-imbalance 0', 'late-sender 0'],
  ],
  [
    'a Waitall that waits once, and a broadcast that needs only its root',
    [
      'Irecv(1) Irecv(2) Waitall Bcast(1)',
      'work(3e7) Send(0) work(7e7) Bcast(1)',
      'work(5e7) Send(0) work(9e7) Bcast(1)',
    ],
    [
      [0, 100],
      [50, 0],
      [50, 0],
    ],
    ['load-imbalance 2'],
  ],
  [
    'ranks that take turns at being slow',
    [0, 1, 2].map((rank) => [0, 1, 2].map((turn) => `work(${turn === rank ? 1e8 : 0}) Barrier`).join(' ')),
    [
      [200, 200],
      [200, 200],
      [200, 200],
    ],
    ['low-efficiency '],
  ],
  [
    'an even run',
    [0, 1].map(() => 'work(1e8) Allreduce '.repeat(3)),
    [
      [0, 0],
      [0, 0],
    ],
    [],
  ],
])('%s', async (_name, lines, table, findings) => {
  const { engine, summary } = await runLines(lines, { store: new TightStore() });
  expect(await waitsOf(engine)).toEqual(table);
  expect(slowFindings(summary).map(([kind, ranks]) => `${kind} ${ranks.toSorted()}`)).toEqual(findings);
});

test('in a ring, one late step of a light rank is not charged to the heavy one', async () => {
  const lines = [0, 1, 2].map((rank) => {
    const step = (workNs: number) => `work(${workNs}) Isend(${(rank + 1) % 3}) Irecv(${(rank + 2) % 3}) Waitall `;
    const usual = step(rank === 0 ? 10 * MS : 5 * MS).repeat(200);
    return `${usual} ${step(rank === 2 ? 500 * MS : 0)} Barrier`;
  });
  const [heavy, , late] = await waitsOf((await runLines(lines)).engine);
  expect(heavy[0] / 2000).toBeCloseTo(1, 1);
  expect(late[0] / 1000).toBeCloseTo(1, 1);
});

test('of many ranks with the same noise, those that happened to come last are not named', async () => {
  const noiseNs = fc.sample(fc.noBias(fc.integer({ min: 1e6, max: 9e6 })), { seed: 1, numRuns: 64 * 20 });
  const lines = Array.from({ length: 64 }, () =>
    noiseNs
      .splice(0, 20)
      .map((ns) => `work(${ns}) Barrier`)
      .join(' '),
  );
  const named = slowFindings((await runLines(lines)).summary);
  expect(named).toEqual([['low-efficiency', []]]);
});

test('waits are clipped to a range, in a run of many blocks and pages', async () => {
  const lines = ['work(1e6) Send(1) work(1e6) Iallreduce Wait ', 'Recv(0) Iallreduce Wait '].map((line) =>
    line.repeat(5000),
  );
  const { engine } = await runLines(lines, { store: new TightStore() });
  const [late] = (await told(engine.query('waitTable', { ...WHOLE, range: { fromNs: 8000 * MS, toNs: 9000 * MS } })))
    .rows;
  expect([late.rank, Math.round(late.lateSenderNs / 1e7), Math.round(late.collectiveNs / 1e7)]).toEqual([0, 50, 50]);
});

test('calls that never returned are charged to the rank that stopped, and are no matter of speed', async () => {
  const { engine, summary } = await runLines(['work(1e8) crash', 'Recv(0)', 'Recv(1)'], { lingerNs: 9e8 });
  expect(await waitsOf(engine)).toEqual([
    [2000, 0],
    [0, 1000],
    [0, 1000],
  ]);
  expect([slowFindings(summary), summary.headline]).toEqual([[], expect.stringMatching(/^The run did not finish\./)]);
});

describe('efficiency', () => {
  const factorsOf = async (lines: string[]) => {
    const { summary } = await runLines(lines);
    const { parallel, loadBalance, serialisation, transfer } = summary.efficiency;
    const factors = [parallel, loadBalance, serialisation, transfer].map((share) => Math.round(100 * Number(share)));
    return [factors, summary.headline];
  };

  test('uneven work is load balance', async () => {
    expect(await factorsOf(['work(3e8) Barrier', 'work(1e8) Barrier'])).toEqual([
      [67, 67, 100, 100],
      expect.stringContaining(
        'uneven load (load balance 67%): rank 0 works for 300 ms where the mean is 200 ms. Spread',
      ),
    ]);
  });

  test('even work, one rank after another, is serialisation', async () => {
    expect(await factorsOf(['work(1e8) Send(1) Barrier', 'Recv(0) work(1e8) Barrier'])).toEqual([
      [50, 100, 50, 100],
      expect.stringContaining('waiting for each other (serialisation 50%)'),
    ]);
  });

  test('many short calls are transfer, and name nobody', async () => {
    // Each call takes 2 µs, and 0.1 µs passes between calls.
    expect(await factorsOf([0, 1].map(() => 'work(1900) Allreduce '.repeat(6000)))).toEqual([
      [50, 100, 100, 50],
      expect.stringContaining('(transfer 50%), most of all in MPI_Allreduce. Its 12,000 calls are short'),
    ]);
  });

  test('is drawn over time', async () => {
    const { trace } = await runLines(['work(1e8) Barrier work(1e8) Barrier', 'work(1e8) Barrier Barrier']);
    const bins = await told((await engineOf(trace)).query('efficiencyOverTime', { ...WHOLE, binCount: 4 }));
    expect([...bins.parallel].map((share) => Math.round(100 * share))).toEqual([100, 100, 50, 50]);
  });
});

test('the critical path follows the waits, and says what balancing would save', async () => {
  const { engine } = await runLines(['work(3e8) Send(1) Barrier', 'work(1e8) Recv(0) work(2e8) Barrier', 'Barrier']);
  const { ranks, names, savingNs } = await told(engine.query('pathTable', WHOLE));
  expect(ranks.map(({ rank, timeNs }) => [rank, inMs(timeNs)])).toEqual([
    [0, 300],
    [1, 200],
    [2, 0],
  ]);
  expect([names[0].name, inMs(names[0].timeNs), inMs(names[0].meanNs), inMs(savingNs)]).toEqual([null, 500, 200, 300]);
  const line = await told(engine.query('pathLine', { clock: 'aligned', fromNs: 0, toNs: 499 * MS, widthPx: 1000 }));
  expect([line.lanes, line.fromNs.map(inMs), line.toNs.map(inMs)]).toEqual([
    [0, 1],
    [0, 300],
    [300, 500],
  ]);
});
