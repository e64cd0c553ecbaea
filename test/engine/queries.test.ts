import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { generate } from '../bench/generate/skel.ts';
import { type Call, forEachCall } from '../bench/generate/workload.ts';
import { tileRequest } from '../support/tiles.ts';
import { ENGINES, type Opened } from './engines.ts';

const [RANKS, EVENTS] = [4, 48_000];
const root = mkdtempSync(join(tmpdir(), 'rankline-queries-'));
const trace = join(root, 'skel');

/** The workload's own calls, with times on the trace's axis. */
const written: (Call & { rank: number; row: number; startNs: number; endNs: number })[] = [];
for (let rank = 0; rank < RANKS; rank++) {
  let row = 0;
  forEachCall(rank, RANKS, EVENTS, (call) => written.push({ ...call, rank, row: row++, startNs: 0, endNs: 0 }));
}
const firstUs = written.reduce((first, { startUs }) => Math.min(first, startUs), Infinity);
for (const call of written)
  Object.assign(call, {
    startNs: 1000 * (call.startUs - firstUs),
    endNs: 1000 * (call.startUs + call.durationUs - firstUs),
  });
const durationNs = written.reduce((last, { endNs }) => Math.max(last, endNs), 0);
const named = (name: string, rank: number) => written.filter((call) => call.name === name && call.rank === rank);

beforeAll(() => generate(RANKS, EVENTS, trace));
afterAll(() => rmSync(root, { recursive: true, force: true }));

describe.each(ENGINES)('an engine %s', (_name, open) => {
  let opened: Opened;
  let engine: Opened['engine'];
  beforeAll(async () => {
    opened = await open(trace, mkdtempSync(join(root, 'scratch-')));
    engine = opened.engine;
  });
  afterAll(() => opened.close());

  test('describes and sums up the trace', async () => {
    expect(await engine.query('status', { after: -1 })).toMatchObject({ phase: 'ready' });
    expect(await engine.query('info', null)).toMatchObject({
      title: 'skel',
      events: EVENTS,
      durationNs: { raw: durationNs },
    });
    const { calls, ranks, clocks } = await engine.query('summary', null);
    const timeNs = ranks.map((rank) =>
      named('MPI_Waitall', rank).reduce((sum, call) => sum + call.endNs - call.startNs, 0),
    );
    expect([calls.MPI_Waitall, clocks.offsetNs]).toEqual([{ count: [1500, 1500, 1500, 1500], timeNs }, [0, 0, 0, 0]]);
  });

  test('draws an overview whose ink equals the time in calls', async () => {
    const bands = [{ lanes: [2], depth: -1, topPx: 0, heightPx: 20 }];
    const { raster } = await engine.query('tile', tileRequest({ toNs: durationNs, bands }));
    const ink = raster.reduce((sum, byte, i) => (i % 4 === 3 ? sum + byte / 255 : sum), 0) / 2000;
    const busyNs = written.reduce((sum, call) => (call.rank === 2 ? sum + call.endNs - call.startNs : sum), 0);
    expect(ink).toBeCloseTo(busyNs / durationNs, 2);
  });

  test('draws single calls as bars when zoomed in, across the edge of a block', async () => {
    const calls = written.filter(({ rank, row }) => rank === 1 && row >= 4090 && row < 4100);
    const [fromNs, toNs] = [calls[0].startNs - 500, calls[9].endNs + 500];
    const bands = [{ lanes: [1], depth: -1, topPx: 0, heightPx: 20 }];
    const { bars } = await engine.query('tile', tileRequest({ fromNs, toNs, bands }));
    expect(bars.leftPx).toEqual(
      Float32Array.from(calls, ({ startNs }) => (startNs - fromNs) * (100 / (toNs - fromNs))),
    );
  });

  test('finds the call under the pointer, with its arguments', async () => {
    const call = named('write', 3)[300];
    const hit = {
      clock: 'aligned',
      timeNs: call.startNs + 10,
      reachNs: 5000,
      lanes: [3],
      depth: -1,
      markerLanes: [3],
      hidden: [],
    } as const;
    const event = await engine.query('hit', hit);
    expect(event).toMatchObject({
      id: { lane: 3, row: call.row },
      name: 'write',
      rank: 3,
      startNs: call.startNs,
      endNs: call.endNs,
    });
    expect(event?.fields).toEqual(
      expect.arrayContaining([
        { key: 'path', value: 'checkpoint/rank3.h5' },
        { key: 'return', value: `${call.bytes}` },
      ]),
    );
    expect(await engine.query('event', { clock: 'aligned', id: event.id })).toEqual(event);
    expect(await engine.query('event', { clock: 'aligned', id: { lane: 3, row: EVENTS } })).toBeNull();
  });

  test('searches by name and by path, in time order, and wraps round', async () => {
    const ask = (text: string, more = {}) =>
      engine.query('search', { clock: 'raw', text, ranks: '', direction: 'next', after: null, fromNs: 0, ...more });
    const expected = written
      .filter(({ name, startNs }) => name === 'MPI_Bcast' && startNs >= 1e9)
      .sort((a, b) => a.startNs - b.startNs || a.rank - b.rank);
    let { event, total } = await ask('bCAST', { fromNs: 1e9 });
    expect(total).toBe(6000);
    for (const { rank, row } of expected.slice(0, 6)) {
      expect(event?.id).toEqual({ lane: rank, row });
      ({ event } = await ask('bcast', { after: event?.id }));
    }
    const writes = named('write', 2);
    const last = await ask('rank2.h5', { direction: 'previous', after: { lane: 2, row: writes[0].row } });
    expect([last.total, last.event?.id.row]).toEqual([writes.length, writes.at(-1)?.row]);
    expect(last.position).toBe(writes.length);
    const before = written.filter(({ name, startNs }) => name === 'MPI_Bcast' && startNs < 1e9).length;
    expect((await ask('bcast', { after: event?.id })).position).toBe(before + 8);
    expect((await ask('rank2.h5', { ranks: '0-1' })).total).toBe(0);
  });

  test('refuses a bad request in words', async () => {
    await expect(engine.query('tile', tileRequest({ widthPx: 1e6 }))).rejects.toThrow(/too large/);
  });
});
