import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import type { ArrowRequest } from '../../src/protocol/analysis.ts';
import { buildTrace, fixture, loadSummary, openEngine } from '../support/load.ts';
import { ALL_FACTS, engineOf, runLines, TightStore, told } from './support/mpi-text.ts';

/** One pixel is one nanosecond, and lane n is at y = n. */
function view(fromNs: number, toNs: number, lanes: number, more: Partial<ArrowRequest> = {}): ArrowRequest {
  const laneYPx = Float32Array.from({ length: lanes }, (_, lane) => lane);
  return { clock: 'aligned', fromNs, toNs, widthPx: toNs - fromNs, heightPx: lanes, laneYPx, maxArrows: 5000, ...more };
}

const RING = [0, 1, 2].map((rank) =>
  `work(${100 * rank}) Sendrecv(${(rank + 1) % 3}, from=${(rank + 2) % 3}) `.repeat(5000),
);

test('gives exactly the messages in flight within any view', async () => {
  const { engine, simulation, summary } = await runLines(RING, { store: new TightStore() });
  const { messages } = simulation;
  await fc.assert(
    fc.asyncProperty(fc.nat(summary.durationNs), fc.integer({ min: 1, max: 1e6 }), async (fromNs, lengthNs) => {
      const { arrows, areTooMany } = await told(engine.query('arrows', view(fromNs, fromNs + lengthNs, 3)));
      const drawn = arrows.map((it) => [it.fromXPx + fromNs, it.send.lane, it.toXPx + fromNs, it.toYPx].join());
      const wanted = messages
        .filter(({ send, receive }) => send.startNs <= fromNs + lengthNs && receive.endNs >= fromNs)
        .map(({ send, receive }) => [send.startNs, send.rank, receive.endNs, receive.rank].join());
      expect([drawn.sort(), areTooMany]).toEqual([wanted.sort(), false]);
    }),
    { seed: 3, numRuns: 20 },
  );
});

test('gives no arrows where there are too many, and a lone one where it stands alone', async () => {
  const { engine, summary } = await runLines([...RING, 'work(5e6) Send(4)', 'Recv(3)']);
  const ask = (...ys: number[]) =>
    told(engine.query('arrows', view(0, summary.durationNs, 5, { laneYPx: Float32Array.from(ys), maxArrows: 200 })));
  expect(await ask(0, 1, 2, 3, 4)).toEqual({ arrows: [], areTooMany: true });
  expect(await ask(NaN, NaN, NaN, 3, 4)).toMatchObject({ arrows: [{ send: { lane: 3, row: 1 }, toYPx: 4 }] });
});

test('leaves out hidden lanes, and keeps an arrow whose other end is scrolled away', async () => {
  const { engine } = await runLines(['Send(1) Send(2) Send(3)', 'Recv(0) Send(3)', 'Recv(0)', 'Recv(0) Recv(1)']);
  const { arrows } = await told(engine.query('arrows', view(0, 1e5, 4, { laneYPx: Float32Array.of(1, 90, NaN, 99) })));
  expect(arrows.map(({ toYPx }) => toYPx)).toEqual([90, 99]);
});

test('follows the chosen clock', async () => {
  const { engine } = await runLines(['Barrier Send(1)', 'Barrier Recv(0)'], { skewNs: [1e6, 0] });
  const lengths = [];
  for (const clock of ['aligned', 'raw'] as const) {
    const [{ fromXPx, toXPx }] = (await told(engine.query('arrows', view(0, 2e6, 2, { clock })))).arrows;
    lengths.push(toXPx - fromXPx);
  }
  expect(lengths).toEqual([2000, 2000 - 1e6]);
});

test('draws flows, whichever end comes first, and skips one that lacks an end', async () => {
  const trace = buildTrace((builder) => {
    const process = Object.assign(builder.process('0'), { rank: 0 });
    for (const [thread, kind, id, startNs] of [
      [0, OpKind.flowOut, 7, 0],
      [0, OpKind.flowOut, 8, 20],
      [1, OpKind.flowIn, 7, 50],
    ] as const) {
      builder.lane(process, thread).call(builder.strings.nameOf('kernel'), startNs, startNs + 10);
      builder.lane(process, thread).op(kind, 0, 0, 0, 0, id);
    }
  });
  const engine = await engineOf(trace);
  const { arrows } = await told(engine.query('arrows', view(0, 60, 2)));
  expect(arrows).toMatchObject([{ isFlow: true, fromXPx: 0, toXPx: 50 }]);
  const { partners } = await told(engine.query('partners', { clock: 'raw', id: { lane: 1, row: 0 } }));
  expect(partners.map(({ id, role }) => [id, role])).toEqual([[{ lane: 0, row: 0 }, 'flow']]);
});

test('a request has its partner at the call that posts it and at the one that waits for it', async () => {
  const { engine } = await runLines(['Irecv(1) Isend(2) Waitall', 'work(5e6) Send(0)', 'Recv(0)']);
  const partnersOf = (row: number) => told(engine.query('partners', { clock: 'aligned', id: { lane: 0, row } }));
  const roles = async (row: number) => (await partnersOf(row)).partners.map(({ rank, role }) => `${role} ${rank}`);
  expect([await roles(1), await roles(2), await roles(3)]).toEqual([
    ['sender 1'],
    ['receiver 2'],
    ['sender 1', 'receiver 2'],
  ]);
  expect((await partnersOf(3)).sentence).toBe('This call waited 5 ms for rank 1 to send.');
});

test.each(['ring-2020', 'ring-2026'])('rebuilds the split communicators of TAU: %s', async (name) => {
  const engine = await openEngine(fixture(`recorded/tau-skel/${name}`));
  const search = {
    clock: 'aligned',
    text: 'MPI_Allreduce',
    ranks: '1',
    direction: 'next',
    after: null,
    fromNs: 0,
  } as const;
  const { event } = await engine.query('search', search);
  const { partners } = await told(engine.query('partners', { clock: 'aligned', id: event?.id ?? { lane: 0, row: 0 } }));
  expect(partners.map(({ rank, name: call }) => [rank, call])).toEqual([[3, 'MPI_Allreduce']]);
});

test('aligns the ranks of current TAU, and leaves old TAU alone', async () => {
  const { clocks } = await loadSummary(fixture('recorded/tau-skel/melt-2026'));
  expect(clocks.method).toBe('collectives');
  expect((Math.max(...clocks.offsetNs) - Math.min(...clocks.offsetNs)) / 1e6).toBeCloseTo(670, -2);
  expect((await loadSummary(fixture('recorded/tau-skel/melt-2020'))).clocks).toMatchObject({
    method: 'none',
    offsetNs: new Array(8).fill(0),
  });
});

test.each([
  ['finished', ''],
  ['killed', 'crash'],
])('finds drift from the two ends of a long %s run', async (_name, end) => {
  const lines = [0, 1].map(() => `${'work(1e6) Barrier '.repeat(9000)} ${end}`);
  const { engine } = await runLines(lines, { drift: [0, 20e-6], skewNs: [0, 3e9] });
  expect((await engine.query('clocks', null)).rows[1].driftPpm).toBeCloseTo(-20, 0);
});

test('pairs nothing wrongly where the format leaves receives out', async () => {
  // Of its 9 receives, only the 3 from rank 0 to rank 3 are on a channel with no other sends.
  expect((await loadSummary(fixture('recorded/otf2/melt'))).messages).toMatchObject({ sent: 1354, matched: 3 });
});

test('a master with a thousand wildcard receives is matched in order', async () => {
  const ranks = 1000;
  const trace = buildTrace(
    (builder) => {
      const [send, irecv, wait] = ['MPI_Send', 'MPI_Irecv', 'MPI_Waitany'].map((name) => builder.strings.nameOf(name));
      const laneOf = (rank: number) =>
        builder.lane(Object.assign(builder.process(String(rank)), { rank, ending: 'closed' }), 0);
      for (let rank = 1; rank < ranks; rank++) {
        laneOf(0).call(irecv, rank, rank + 1);
        laneOf(0).op(OpKind.receivePosted, -2, 0, 0, 8, rank);
        laneOf(rank).call(send, 1e4, 2e4);
        laneOf(rank).op(OpKind.send, 0, 0, 0, 8);
        laneOf(0).call(wait, 1e5 - rank, 1e5 - rank + 1);
        laneOf(0).op(OpKind.received, rank, 0, 0, 8, rank);
      }
    },
    { facts: { ...ALL_FACTS, finalize: false } },
  );
  const { messages, findings } = await (await engineOf(trace)).query('summary', null);
  expect([messages?.matched, findings]).toEqual([ranks - 1, []]);
});
