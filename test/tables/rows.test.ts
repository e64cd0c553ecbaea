import { csvParse } from 'd3';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import { OpKind } from '../../src/model/ops.ts';
import { downloadParts } from '../../src/protocol/convert.ts';
import { firstOfPages } from '../../src/reports/first-rows.ts';
import { parquetOf } from '../../src/reports/output/parquet.ts';
import { readTable } from '../../src/reports/read-table.ts';
import { EVENTS } from '../../src/reports/tables/paged.ts';
import { ALL_FACTS, engineOf, runLines, TightStore } from '../analysis/support/mpi-text.ts';
import { buildTrace, fixture, openEngine } from '../support/load.ts';
import { EVERYTHING, objectsOf, rowsOf } from './ask.ts';

const STEPS = 12_000;
const pick = (rows, ...names: string[]) => rows.map((row) => names.map((name) => row[name]));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** On each of two ranks, inside `main`: steps of 100 ns, each with a marker and a write of as many bytes as its number. */
function steppedTrace() {
  const write = (builder) => {
    for (const rank of [0, 1]) {
      const lane = builder.lane(Object.assign(builder.process(String(rank)), { rank }), 0);
      const stack = builder.stacks.stackOf([
        { function: 'dump', file: 'io.c', line: 40 + rank },
        { function: 'fwrite', module: 'libc.so.6' },
      ]);
      lane.enter(builder.strings.nameOf('main'), 0);
      for (let step = 0; step < STEPS; step++) {
        lane.step(100 * step + 5, step);
        lane.marker(builder.strings.nameOf('tick'), 100 * step + 6, step);
        lane.call(
          builder.strings.nameOf('write', CallKind.fileIo),
          100 * step + 10,
          100 * step + 20 + (step === 9000 ? 70 : 0),
        );
        lane.stack(stack);
        lane.op(OpKind.fileWrite, 0, 0, builder.strings.idOf(`out${rank}`), step);
      }
      lane.leave(100 * STEPS);
    }
  };
  return engineOf(buildTrace(write, { store: new TightStore() }));
}

test('events have their step, site, path and size, and follow a range, ranks and a filter across pages', async () => {
  const engine = await steppedTrace();
  expect(await rowsOf(engine, 'events')).toHaveLength(2 * (1 + 2 * STEPS));
  const range = { fromNs: 500_000, toNs: 500_107 };
  expect(
    pick(
      await rowsOf(engine, 'events', { range, ranks: '1' }),
      'rank',
      'name',
      'startNs',
      'durationNs',
      'bytes',
      'path',
      'step',
      'function',
      'line',
      'value',
    ),
  ).toEqual([
    [1, 'write', 500_010, 10, 5000, 'out1', 5000, 'dump', 41, null],
    [1, 'tick', 500_006, 0, null, null, 5000, null, null, 5000],
    [1, 'tick', 500_106, 0, null, null, 5001, null, null, 5001],
  ]);
  expect(await rowsOf(engine, 'events', { where: 'bytes >= 11000 or name == main', groupBy: ['name'] })).toEqual([
    { name: 'main', count: 2, durationNs: 200 * STEPS, bytes: null },
    { name: 'write', count: 2000, durationNs: 20_000, bytes: 1000 * (11_000 + 11_999) },
  ]);
  const wanted = { most: 2, order: { column: 'durationNs', isDescending: true } };
  const longest = await firstOfPages(
    engine.query.bind(engine),
    EVENTS,
    { ...EVERYTHING, where: 'name == write' },
    wanted,
    {},
  );
  expect([longest.total, pick(objectsOf(longest.columns, longest.batch), 'rank', 'step')]).toEqual([
    2 * STEPS,
    [
      [0, 9000],
      [1, 9000],
    ],
  ]);
});

test('a page is bounded, is the same when asked for again, and can be cancelled', async () => {
  const engine = await steppedTrace();
  const request = { ...EVERYTHING, table: 'events', cursor: { lane: 1, part: 1 } } as const;
  const [page, again] = [await engine.query('rowPage', request), await engine.query('rowPage', request)] as never[];
  const startsOf = ({ batch }) => [...batch.cells[3].subarray(0, 4000)];
  expect(startsOf(again)).toEqual(startsOf(page));
  const life = new AbortController();
  const shares: number[] = [];
  const onProgress = (share: number) => shares.push(share) && life.abort();
  const { batches } = await readTable(engine.query.bind(engine), EVENTS, EVERYTHING, {
    signal: life.signal,
    onProgress,
  });
  const drain = async () => {
    for await (const { count } of batches) expect(count).toBeLessThan(21_000);
  };
  await expect(drain()).rejects.toThrow();
  expect(shares).toEqual([expect.toSatisfy((share: number) => share > 0 && share < 1)]);
});

test("the search counts a filter's hits, and steps through them in time order", async () => {
  const engine = await steppedTrace();
  const request = {
    clock: 'aligned',
    text: 'duration == 80ns or value == 9001',
    isFilter: true,
    ranks: '',
    direction: 'next',
    fromNs: 0,
  } as const;
  const visited: unknown[] = [];
  for (let after = null, turn = 0; turn < 5; turn++) {
    const { total, position, event } = await engine.query('search', { ...request, after });
    visited.push([position, total, event?.name, event?.rank]);
    after = event?.id as never;
  }
  expect(visited).toEqual([
    [1, 4, 'write', 0],
    [2, 4, 'write', 1],
    [3, 4, 'tick', 0],
    [4, 4, 'tick', 1],
    [1, 4, 'write', 0],
  ]);
});

test('Parquet holds the same rows, as 64-bit integers and nulls, in several row groups', async () => {
  const engine = await steppedTrace();
  const table = await readTable(engine.query.bind(engine), EVENTS, EVERYTHING);
  const batches: unknown[] = [];
  for await (const batch of table.batches) batches.push(batch);
  const pieces: Uint8Array[] = [];
  for await (const piece of parquetOf({ ...table, batches: [...batches, ...batches] as never })) pieces.push(piece);
  const file = new Uint8Array(Buffer.concat(pieces)).buffer;
  expect([pieces.length, parquetMetadata(file).row_groups.length]).toEqual([2, 2]);
  const rows = await parquetReadObjects({ file, columns: ['name', 'startNs', 'bytes'], rowStart: 2 * (1 + 2 * STEPS) });
  const plain = pick(await rowsOf(engine, 'events'), 'name', 'startNs', 'bytes');
  expect(rows[0]).toEqual({ name: 'main', startNs: 0n, bytes: null });
  expect(pick(rows, 'name', 'startNs', 'bytes').join()).toBe(plain.join());
});

test('a message is a row whatever call sent it, in world ranks, and also if nobody received it', async () => {
  const { engine } = await runLines([
    'Split(0) work(5e6) Sendrecv(1, from=1, bytes=2e6, tag=4) Bsend(2, bytes=9, tag=8)',
    'Split(1) Sendrecv(0, from=0, bytes=300, tag=4) Isend(1, comm=2, bytes=7) Wait',
    'Split(1) Recv(0, comm=2)',
  ]);
  const rows = await rowsOf(engine, 'messages');
  expect(pick(rows, 'sender', 'receiver', 'tag', 'bytes', 'name', 'receivedBy').sort()).toEqual([
    [0, 1, 4, 2e6, 'MPI_Sendrecv', 'MPI_Sendrecv'],
    [0, 2, 8, 9, 'MPI_Bsend', null],
    [1, 0, 4, 300, 'MPI_Sendrecv', 'MPI_Sendrecv'],
    [1, 2, 0, 7, 'MPI_Isend', 'MPI_Recv'],
  ]);
  const [late] = await rowsOf(engine, 'messages', { where: 'bytes > 1MiB' });
  expect(late.waitNs / 1e6).toBeCloseTo(5, 1);
  expect(late.receivedNs).toBeGreaterThan(late.sentNs);
  expect(pick(await rowsOf(engine, 'messages', { ranks: '2' }), 'bytes').sort()).toEqual([[7], [9]]);
  expect(pick(await rowsOf(engine, 'messages', { range: { fromNs: 0, toNs: 4e6 } }), 'bytes')).toEqual([[300]]);
  expect(pick(await rowsOf(engine, 'events', { where: 'name == MPI_Sendrecv' }), 'bytes', 'peer', 'tag')).toEqual([
    [2e6, 1, 4],
    [300, 0, 4],
  ]);
});

/** Rank 0 starts three sends in one call, and rank 1 takes two of them in a Sendrecv and a Recv. */
function severalSends() {
  const write = (builder) => {
    const [zero, one] = [0, 1].map((rank) => builder.lane(Object.assign(builder.process(String(rank)), { rank }), 0));
    zero.call(builder.strings.nameOf('MPI_Startall'), 0, 10);
    for (const [request, tag, bytes] of [
      [1, 5, 100],
      [2, 6, 200],
      [3, 5, 300],
    ])
      zero.op(OpKind.send, 1, tag, 0, bytes, request);
    one.call(builder.strings.nameOf('MPI_Sendrecv'), 0, 20);
    one.op(OpKind.send, 0, 9, 0, 4000);
    one.op(OpKind.received, 0, 6, 0, 200);
    one.call(builder.strings.nameOf('MPI_Recv'), 30, 40);
    one.op(OpKind.received, 0, 5, 0, 100);
  };
  return engineOf(buildTrace(write, { facts: ALL_FACTS, worldSize: 2 }));
}

test('of several sends in one call, just the unreceived one lacks its end', async () => {
  expect(pick(await rowsOf(await severalSends(), 'messages'), 'bytes', 'receivedNs').sort()).toEqual([
    [100, 40],
    [200, 20],
    [300, null],
    [4000, null],
  ]);
});

async function csvRows(engine, more = {}) {
  const { id } = await engine.query('startConversion', { format: 'csv', clock: 'aligned', asZip: false, ...more });
  const chunks: Uint8Array[] = [];
  for await (const { bytes } of downloadParts(engine, id)) chunks.push(bytes);
  return [...csvParse(Buffer.concat(chunks).toString())];
}

test("in convert's CSV, every send is one row with a size and a dest", async () => {
  const sends = (await csvRows(await severalSends())).filter(({ dest }) => dest !== '');
  expect(pick(sends, 'name', 'size', 'dest', 'tag', 'source', 'received_size')).toEqual([
    ['MPI_Startall', '100', '1', '5', '', ''],
    ['MPI_Startall', '200', '1', '6', '', ''],
    ['MPI_Startall', '300', '1', '5', '', ''],
    ['MPI_Sendrecv', '4000', '0', '9', '0', '200'],
  ]);
});

test('converting a part keeps the calls that reach into it, whole', async () => {
  const rows = await csvRows(await steppedTrace(), { range: { fromNs: 900_050, toNs: 900_110 }, ranks: '1' });
  expect(pick(rows, 'rank', 'name', 'start_ns', 'duration_ns').sort()).toEqual([
    ['1', 'main', '0', '1200000'],
    ['1', 'step', '900105', ''],
    ['1', 'tick', '900106', ''],
    ['1', 'write', '900010', '80'],
  ]);
});

test.each(['otf2/melt', 'otf2/ring', 'paraver/melt', 'paraver/ring', 'caliper/ring-messages'])(
  'the events and messages of %s add up to its summary',
  async (name) => {
    const engine = await openEngine(fixture(`recorded/${name}`));
    const { messages, calls } = await engine.query('summary', null);
    const rows = await rowsOf(engine, 'messages');
    expect({
      sent: rows.length,
      matched: rows.filter(({ receivedNs }) => receivedNs !== null).length,
      bytes: sum(rows.map(({ bytes }) => bytes)),
    }).toEqual(messages);
    const groups = await rowsOf(engine, 'events', { where: 'type ~ *call', groupBy: ['name'] });
    expect(Object.fromEntries(pick(groups, 'name', 'count'))).toEqual(
      Object.fromEntries(Object.entries(calls).map(([call, { count }]) => [call, sum(count)])),
    );
  },
);

test('a recursive region counts once in its inclusive time', async () => {
  const trace = buildTrace((builder) => {
    const lane = builder.lane(Object.assign(builder.process('0'), { rank: 0 }), 0);
    for (const [fromNs, toNs] of [
      [0, 100],
      [10, 90],
      [20, 30],
      [200, 250],
    ])
      lane.call(builder.strings.nameOf('solve'), fromNs, toNs);
  });
  expect(pick(await rowsOf(await engineOf(trace), 'calls'), 'count', 'inclusiveNs', 'exclusiveNs')).toEqual([
    [4, 150, 150],
  ]);
});
