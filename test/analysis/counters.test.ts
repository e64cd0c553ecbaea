import { describe, expect, test } from 'vitest';
import { binOf } from '../../src/protocol/counters.ts';
import { Otf2File, UNDEFINED } from '../bench/generate/otf2-file.ts';
import { throughChrome } from '../formats/chrome-round-trip.ts';
import { fixture, openEngine, pointsOf } from '../support/load.ts';
import { randomOf } from '../support/random-calls.ts';
import { tileRequest } from '../support/tiles.ts';

const WHOLE = { clock: 'aligned', range: null } as const;

/** One rank of Extrae's. Each burst is followed by a collective of 10 ns, in which MPI spins at an IPC of 4. */
function extrae(bursts: { ns: number; instructions: number; cycles: number }[]) {
  const lines = ['2:1:1:1:1:0:42000050:0:42000059:0'];
  let nowNs = 0;
  for (const { ns, instructions, cycles } of bursts) {
    lines.push(`2:1:1:1:1:${nowNs + ns}:50000002:10:42000050:${instructions}:42000059:${cycles}`);
    nowNs += ns + 10;
    lines.push(`2:1:1:1:1:${nowNs}:50000002:0:42000050:120:42000059:30`);
  }
  return { 't.prv': `#Paraver (01/01/26 at 10:00):${nowNs}_ns:1(1):1:1(1:1),0\n${lines.join('\n')}\n` };
}

async function drawn(engine, toNs: number, widthPx: number, series = 0) {
  const { counters } = await engine.query(
    'tile',
    tileRequest({ fromNs: 0, toNs, widthPx, counterRows: [{ lane: 0, series }] }),
  );
  return [...counters[0].high];
}

const TWO_BURSTS = extrae([
  { ns: 30, instructions: 60, cycles: 90 },
  { ns: 10, instructions: 80, cycles: 30 },
]);

test("Extrae's reading is drawn as a rate over the burst before it, also after converting", async () => {
  const engine = await openEngine(TWO_BURSTS);
  const perNs = (rates) => rates.map((rate) => Math.round(rate / 1e9));
  expect(perNs(await drawn(engine, 60, 6))).toEqual([2, 2, 2, 12, 8, 12]);
  const points = pointsOf(await throughChrome(engine.current.trace));
  expect(points.slice(0, 4).map(({ timeNs, value }) => [timeNs, value / 1e9])).toEqual([
    [0, 2],
    [30, 12],
    [40, 8],
    [50, 12],
  ]);
});

test.each([
  ['ACCUMULATED_START', 0x00, [2e9, 6e9]],
  ['ACCUMULATED_LAST', 0x20, [3e9, 9e9]],
  ['ACCUMULATED_NEXT', 0x30, [1e9, 3e9]],
  ['ABSOLUTE_LAST', 0x21, [30, 90]],
  ['RELATIVE_LAST', 0x22, [30, 90]],
  ['ABSOLUTE_NEXT', 0x31, [10, 90]],
])('an OTF2 metric of the mode %s', async (_, mode, means) => {
  const byte = (value: number) => ({ byte: value });
  const [definitions, events] = [new Otf2File(), new Otf2File()];
  definitions.definition(5, 1e9, 0, 20, UNDEFINED);
  for (const [id, text] of ['', 'work'].entries()) definitions.definition(10, id, text);
  definitions.definition(12, 0, 0, 0, UNDEFINED);
  definitions.definition(13, 0, 0, byte(1), 0, UNDEFINED);
  definitions.definition(14, 0, 0, byte(1), 3, 0);
  definitions.definition(19, 0, 1, 0, byte(0), byte(mode), byte(4), byte(1), 0, 0);
  definitions.definition(20, 0, byte(1), 0, byte(2), byte(2));
  for (const [at, value] of [10, 30, 90].entries()) events.event(10 * at, 31, 0, byte(1), byte(4), value);
  const engine = await openEngine({
    'a.otf2': definitions.anchor(1, definitions.records),
    'a.def': definitions.bytes(),
    'a/0.evt': events.bytes(),
    'a/0.def': new Otf2File().bytes(),
  });
  const columns = await drawn(engine, 20, 4);
  expect([columns[1], columns[3]]).toEqual(means.map(Math.fround));
});

describe('over many blocks', () => {
  const random = randomOf(3);
  const upTo = (most: number) => 1 + Math.floor(random() * most);
  const bursts = Array.from({ length: 9000 }, () => ({ ns: upTo(5000), instructions: upTo(9000), cycles: upTo(9000) }));
  const sumOf = (key: string) => bursts.reduce((sum, burst) => sum + burst[key], 0);
  const opening = openEngine(extrae(bursts));

  test('zoomed out, the area under a rate is all that was counted', async () => {
    const toNs = sumOf('ns') + 10 * bursts.length;
    for (const widthPx of [2, 300]) {
      const counted = (await drawn(await opening, toNs, widthPx)).reduce(
        (sum, rate) => sum + (rate * toNs) / widthPx / 1e9,
        0,
      );
      expect(counted / (sumOf('instructions') + 120 * bursts.length)).toBeCloseTo(1, 5);
    }
  });

  test('the IPC of a rank and of each burst leaves out the time in MPI', async () => {
    const engine = await opening;
    expect((await engine.query('rankTimes', WHOLE)).ipc[0]).toBeCloseTo(sumOf('instructions') / sumOf('cycles'), 9);
    const rows = [];
    for (let cursor = { lane: 0, part: 0 }; cursor; ) {
      const { batch, next } = await engine.query('rowPage', {
        ...WHOLE,
        table: 'bursts',
        where: '',
        groupBy: [],
        cursor,
      });
      for (let row = 0; row < batch.count; row++) rows.push([batch.cells[3][row], batch.cells[6][row]]);
      cursor = next;
    }
    expect(rows).toEqual(bursts.map(({ ns, instructions, cycles }) => [ns, instructions / cycles]));
  });

  test('a cell of the histogram counts its bursts, and leads to each in turn', async () => {
    const engine = await opening;
    const request = { ...WHOLE, of: 'bursts', name: '' };
    const bin = binOf(4000);
    const inBin = bursts.flatMap(({ ns }, at) => (binOf(ns) === bin ? [at] : []));
    const { rows } = await engine.query('histogram', request);
    expect(rows[0].cells.find((cell) => cell.bin === bin).count).toBe(inBin.length);
    const fromNs = bursts.slice(0, inBin.at(-1)).reduce((sum, { ns }) => sum + ns + 10, 0);
    expect(
      await engine.query('histogramItem', { ...request, bins: [bin, bin], place: inBin.length - 1 }),
    ).toMatchObject({
      total: inBin.length,
      range: { fromNs, toNs: fromNs + bursts[inBin.at(-1)].ns },
    });
  });
});

test('the colours of computation have the IPC of each burst, and none for a call', async () => {
  const request = { clock: 'aligned', fromNs: 0, toNs: 60, widthPx: 6, lanes: [0] };
  const { ipc, share } = await (await openEngine(TWO_BURSTS)).query('ipcTile', request);
  expect([[...ipc], [...share]]).toEqual([[2 / 3, 2 / 3, 2 / 3, NaN, 8 / 3, NaN].map(Math.fround), [1, 1, 1, 0, 1, 0]]);
});

test('a burst that holds several blocks of regions is one burst, from wherever it is asked for', async () => {
  const slice = (name, ts) => ({ ph: 'X', name, ts, dur: 1 });
  const events = [
    slice('MPI_Barrier', 1),
    ...Array.from({ length: 13_000 }, (_, at) => slice('f', 3 + 2 * at)),
    slice('MPI_Barrier', 30_002),
  ];
  const engine = await openEngine({ 'rank0.json': JSON.stringify(events) });
  const countsIn = async (range) =>
    (await engine.query('histogram', { ...WHOLE, range, of: 'bursts', name: '' })).rows?.[0].cells;
  expect(await countsIn(null)).toMatchObject([{ count: 1, sum: 30e6 }]);
  expect(await countsIn({ fromNs: 16e6, toNs: 30e6 })).toBeUndefined();
});

test('the histograms of messages and calls hold every one', async () => {
  const engine = await openEngine(fixture('recorded/paraver/melt'));
  const { messages, calls } = await engine.query('summary', null);
  const totalOf = async (of, name, key) =>
    (await engine.query('histogram', { ...WHOLE, of, name })).rows.map(({ cells }) =>
      cells.reduce((sum, cell) => sum + cell[key], 0),
    );
  expect((await totalOf('messages', '', 'sum')).reduce((a, b) => a + b)).toBe(messages.bytes);
  expect(await totalOf('calls', 'MPI_Allreduce', 'count')).toEqual(calls.MPI_Allreduce.count);
});
