import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import { OpKind } from '../../src/model/ops.ts';
import { buildTrace, callsOf, fixture, openEngine } from '../support/load.ts';
import { ALL_FACTS, engineOf, runLines, TightStore, told } from './support/mpi-text.ts';

const WHOLE = { clock: 'aligned', range: null } as const;

/** Two ranks, each with 3,000 steps of 100 ns that hold a write and a barrier, all inside one region. */
function nestedTrace() {
  return buildTrace(
    (builder) => {
      const { strings } = builder;
      for (const rank of [0, 1]) {
        const lane = builder.lane(Object.assign(builder.process(String(rank)), { rank }), 0);
        lane.call(strings.nameOf('main'), 0, 300_000);
        for (let ns = 0; ns < 300_000; ns += 100) {
          lane.call(strings.nameOf('step'), ns, ns + 90);
          lane.call(strings.nameOf('write', CallKind.fileIo), ns + 5, ns + 15 + 10 * rank);
          lane.op(OpKind.fileWrite, 0, 0, strings.idOf(ns % 200 ? 'log' : `out${rank}`), 512);
          lane.call(strings.nameOf('MPI_Barrier'), ns + 40 + 20 * rank, ns + 80);
        }
      }
    },
    { store: new TightStore() },
  );
}

test('the call table equals a plain count over any range, across blocks', async () => {
  const trace = nestedTrace();
  const [engine, calls] = [await engineOf(trace), callsOf(trace)];
  await fc.assert(
    fc.asyncProperty(fc.nat(299_000), fc.integer({ min: 200, max: 300_000 }), async (fromNs, lengthNs) => {
      const toNs = fromNs + lengthNs;
      const named = (...names: string[]) => calls.filter(({ name }) => names.includes(name));
      const timeOf = (list: typeof calls) =>
        list.reduce(
          (sum, { startNs, durationNs }) =>
            sum + Math.max(0, Math.min(toNs, startNs + durationNs) - Math.max(fromNs, startNs)),
          0,
        );
      const inner = new Map([
        ['main', ['step']],
        ['step', ['write', 'MPI_Barrier']],
      ]);
      const { rows } = await told(engine.query('callTable', { clock: 'aligned', range: { fromNs, toNs } }));
      expect(rows.length).toBeGreaterThan(0);
      for (const row of rows) {
        const own = named(row.text);
        const count = own.filter(({ startNs }) => startNs >= fromNs && startNs < toNs).length;
        const perRank = [0, 1].map((rank) => timeOf(own.filter((call) => call.rank === rank)));
        expect(row).toMatchObject({
          count,
          bytes: row.text === 'write' ? 512 * count : 0,
          inclusiveNs: timeOf(own),
          exclusiveNs: timeOf(own) - timeOf(named(...(inner.get(row.text) ?? []))),
          minNs: Math.min(...perRank),
          meanNs: timeOf(own) / 2,
          maxNs: Math.max(...perRank),
        });
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});

test('time by kind adds up to each rank, and gives the efficiencies', async () => {
  const { kindNs, outsideNs, efficiency } = await told((await engineOf(nestedTrace())).query('rankTimes', WHOLE));
  const of = (kind: number) => Array.from(kindNs[kind]);
  expect([of(CallKind.fileIo), of(CallKind.collective), of(CallKind.region), [...outsideNs]]).toEqual([
    [30_000, 60_000],
    [120_000, 60_000],
    [150_000, 180_000],
    [0, 0],
  ]);
  expect(efficiency).toEqual({ loadBalance: 210 / 240, communication: 0.8, parallel: expect.closeTo(0.7) });
});

test('lists files by time, with their bytes and their ranks', async () => {
  const { rows } = await told((await engineOf(nestedTrace())).query('fileTable', WHOLE));
  expect(
    rows.map(({ path, calls, writtenBytes, timeNs, rankCount }) => [path, calls, writtenBytes, timeNs, rankCount]),
  ).toEqual([
    ['log', 3000, 3000 * 512, 45_000, 2],
    ['out1', 1500, 1500 * 512, 30_000, 1],
    ['out0', 1500, 1500 * 512, 15_000, 1],
  ]);
});

test('the matrix counts in world ranks, for pairs with either end in the ranks', async () => {
  const { engine } = await runLines([
    'Split(0) Send(1, bytes=5)',
    'Split(1) Recv(0) Send(1, comm=2, bytes=7)',
    'Split(0)',
    'Split(1) Recv(0, comm=2)',
  ]);
  const pairsOf = async (ranks: string) => {
    const { sender, receiver, messages, bytes } = await told(engine.query('pairTable', { ...WHOLE, ranks }));
    return Array.from(sender, (from, at) => [from, receiver[at], messages[at], bytes[at]]);
  };
  expect(await pairsOf('')).toEqual([
    [1, 3, 1, 7],
    [0, 1, 1, 5],
  ]);
  expect(await pairsOf('2-3')).toEqual([[1, 3, 1, 7]]);
});

test('says what a format cannot tell, and why', async () => {
  const engine = await openEngine(fixture('recorded/tau-skel/ring-2026'));
  expect(await engine.query('pairTable', WHOLE)).toEqual({
    cannotTell: 'TAU skel traces record no point-to-point messages.',
  });
  expect((await told(engine.query('rankTimes', WHOLE))).efficiency).toHaveProperty('cannotTell');
  expect(await engine.query('markerTable', WHOLE)).toHaveProperty('cannotTell');
});

async function markersOf(holders: number[], size: number) {
  const trace = buildTrace(
    (builder) => {
      for (let rank = 0; rank < size; rank++) {
        const lane = builder.lane(Object.assign(builder.process(String(rank)), { rank }), 0);
        lane.marker(builder.strings.nameOf('everywhere'), 0);
        for (const ns of holders.includes(rank) ? [10, 25] : []) lane.marker(builder.strings.nameOf('__proto__'), ns);
      }
    },
    { facts: ALL_FACTS },
  );
  const engine = await engineOf(trace);
  return { engine, lacking: (await engine.query('summary', null)).findings.map(({ ranks }) => ranks) };
}

test('reports markers on one rank, or missing from a few, but not those of half the ranks', async () => {
  expect((await markersOf([0], 4)).lacking).toEqual([[1, 2, 3]]);
  expect((await markersOf([0, 1, 2, 4, 5, 7], 8)).lacking).toEqual([[3, 6]]);
  expect((await markersOf([0, 2, 4, 6], 8)).lacking).toEqual([]);
  expect((await markersOf([0], 1)).lacking).toEqual([]);
});

test('the marker table has counts and first and last times, uneven types first', async () => {
  const { types } = await told((await markersOf([1], 2)).engine.query('markerTable', WHOLE));
  expect(
    types.map(({ text, count, firstNs, lastNs, isUneven }) => [text, [...count], [...firstNs], [...lastNs], isUneven]),
  ).toEqual([
    ['__proto__', [0, 2], [NaN, 10], [NaN, 25], true],
    ['everywhere', [1, 1], [0, 0], [0, 0], false],
  ]);
});

test('a rank that initialises MPI twice is several processes', async () => {
  const { findings } = await runLines(['Init', '']);
  expect(findings.map(({ kind, ranks }) => [kind, ranks])).toEqual([['ranks-collapsed', [0]]]);
});
