import { expect, test } from 'vitest';
import { decodeView, encodeView } from '../../src/protocol/saved-view.ts';
import { DEFAULT_VIEW, visibleRange } from '../../src/protocol/view.ts';
import { buildTrace, testEngine } from '../support/load.ts';

/** Rank r starts step s at 1000 s + 100 r. Rank 1 has a stray marker before all others, and rank 3 ends early. */
async function staggered() {
  const trace = buildTrace((builder) => {
    for (let rank = 0; rank < 4; rank++) {
      const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
      if (rank === 1) lane.marker(builder.strings.idOf('phase'), 50, 9);
      for (let step = 0; step < (rank === 3 ? 1 : 3); step++) {
        const atNs = 1000 * step + 100 * rank;
        lane.step(atNs, step);
        lane.marker(builder.strings.idOf('phase'), atNs + 10 * (rank + 1), 1);
        lane.call(builder.strings.nameOf('solve'), atNs + 200, atNs + 300 + 50 * rank);
      }
    }
  });
  const handle = testEngine().openWith(async () => trace);
  await handle.opened;
  const solveOn = (clock) =>
    Promise.all([0, 1, 2].map((lane) => handle.query('event', { clock, id: { lane, row: 1 } })));
  return { handle, solveOn };
}

test.each([
  [{ lane: 2, row: 1 }, 'start', 'the start of solve no. 2', [0, 0, 0]],
  [{ name: 'solve', nth: 2 }, 'end', 'the end of solve no. 2', [-100, -150, -200]],
  [{ name: 'step 1', nth: 1 }, 'start', 'step 1', [200, 200, 200]],
  [{ name: 'phase', nth: 2 }, 'start', 'phase = 1 no. 2', [190, 180, 170]],
] as const)('lined up on %j, each rank has its own occurrence at zero', async (event, edge, description, startsNs) => {
  const { handle, solveOn } = await staggered();
  const reply = await handle.query('lineUp', { event, edge });
  expect(reply).toMatchObject({ description, lacking: [3] });
  expect((await solveOn(reply.clock)).map(({ startNs }) => startNs)).toEqual(startsNs);
});

test('a lined-up view opens from its link in a fresh engine, over all of the shifted trace', async () => {
  const { handle } = await staggered();
  const { clock } = await handle.query('lineUp', { event: { name: 'step 1', nth: 1 }, edge: 'start' });
  const info = await handle.query('info', null);
  const { view } = decodeView(encodeView(info, { ...DEFAULT_VIEW, clock }), 'link');
  expect(visibleRange(info, view)).toEqual({ fromNs: -1050, toNs: 1400 });
  expect((await (await staggered()).solveOn(view.clock)).map(({ startNs }) => startNs)).toEqual([200, 200, 200]);
  await expect(handle.query('lineUp', { event: { name: 'solve', nth: 4 }, edge: 'start' })).rejects.toThrow(
    'no thread has 4 calls, markers or steps named "solve"',
  );
});

test('ranks line up on a step that was found, by its number or by a call in it', async () => {
  const trace = buildTrace((builder) => {
    for (let rank = 0; rank < 3; rank++) {
      const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
      for (let step = 0; step < 8; step++)
        for (const [at, name] of ['MPI_Send', 'MPI_Recv'].entries()) {
          const startNs = (1000 + 50 * rank) * step + 100 * at;
          lane.call(builder.strings.nameOf(name), startNs, startNs + 100);
        }
    }
  });
  const handle = testEngine().openWith(async () => trace);
  await handle.opened;
  for (const request of [
    { event: { name: 'step 5', nth: 1 }, edge: 'start' },
    { event: { lane: 2, row: 11 }, edge: 'step' },
  ]) {
    const { clock, description } = await handle.query('lineUp', request);
    // The step before it ends with this call.
    const calls = [0, 1, 2].map((lane) => handle.query('event', { clock, id: { lane, row: 9 } }));
    expect([description, ...(await Promise.all(calls)).map(({ endNs }) => endNs)]).toEqual(['step 5', 0, 0, 0]);
  }
});
