import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ByteReader, ByteWriter } from '../../src/formats/shared-file/bytes.ts';
import { STORED_CALL_KINDS, STORED_OP_KINDS } from '../../src/formats/shared-file/format.ts';
import { CallKind } from '../../src/model/call-kind.ts';
import { OpKind } from '../../src/model/ops.ts';
import { downloadParts } from '../../src/protocol/convert.ts';
import { viewOn } from '../../src/protocol/saved-view.ts';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import {
  buildTrace,
  callsOf,
  filesOf,
  fixture,
  loadSummary,
  openEngine,
  pointsOf,
  testEngine,
} from '../support/load.ts';

import { engineOf, FIXTURES, reopen, share, sharedViewOf, traceOf } from './sharing.ts';

test.each(FIXTURES)('%s comes back from a shared file as it was', async (path) => {
  const result = await testEngine().open(filesOf(fixture(path))).opened;
  const first = await openEngine(fixture(path), { choice: result.choices?.[0] });
  const again = await reopen(await share(first));
  expect(await again.query('summary', null)).toEqual(await first.query('summary', null));
  const [info, wanted] = await Promise.all([again, first].map((engine) => engine.query('info', null)));
  const { storedBytes, sharedView } = info;
  expect(info).toEqual({ ...wanted, storedBytes, sharedView, firstReading: undefined });
  for (const eventsOf of [callsOf, pointsOf]) {
    const [got, original] = [again, first].map((engine) => JSON.stringify(eventsOf(traceOf(engine))));
    expect(got === original, eventsOf.name).toBe(true);
  }
});

test('the format has a place for every kind of op and call, and for every number', () => {
  expect(STORED_OP_KINDS.toSorted()).toEqual(Object.values(OpKind).toSorted());
  expect(STORED_CALL_KINDS.toSorted()).toEqual(Object.values(CallKind).toSorted());
  const property = fc.property(fc.array(fc.oneof(fc.double(), fc.maxSafeInteger(), fc.integer())), (numbers) => {
    const writer = new ByteWriter();
    for (const number of numbers) writer.number(number);
    const reader = new ByteReader(writer.bytes);
    expect(numbers.map(() => reader.number())).toEqual(numbers.map((number) => number + 0));
  });
  fc.assert(property, { seed: 6 });
});

describe('a part of a trace', () => {
  test.each([
    'recorded/paraver/melt',
    'recorded/otf2/melt',
    'recorded/caliper/ring-messages',
    'rankline/v1/messages',
    'rankline/v1/hang',
  ])('of %s keeps its place on the axis, and has only the findings of the whole', async (path) => {
    const whole = await openEngine(fixture(path));
    const { findings, durationNs } = await whole.query('summary', null);
    const range = { fromNs: 0.55 * durationNs, toNs: 0.995 * durationNs };
    for (const cut of [{ range }, { ranks: '1-2' }, { range, ranks: '1,3' }]) {
      const search = {
        clock: 'aligned',
        text: 'MPI_',
        ranks: '1',
        direction: 'previous',
        after: null,
        fromNs: range.toNs,
      } as const;
      const { id: selection, fields, ...event } = (await whole.query('search', search)).event ?? expect.unreachable();
      const part = await reopen(await share(whole, { ...cut, view: { ...DEFAULT_VIEW, selection } }));
      const summary = await part.query('summary', null);
      const own = summary.findings.filter(({ message }) => !message.startsWith('This file holds a part'));
      expect(own.map(({ message }) => message)).toEqual(findings.map(({ message }) => message));
      expect([summary.findings.length, summary.durationNs]).toEqual([findings.length + 1, durationNs]);
      expect((await part.query('whereabouts', { clock: 'aligned' })).verdict).toBe('unknown');
      const id = (await sharedViewOf(part)).selection;
      if (cut.range && event.endNs < range.fromNs && !event.neverReturned) expect(id).toBeNull();
      else expect(await part.query('event', { clock: 'aligned', id: id ?? expect.unreachable() })).toMatchObject(event);
    }
  });

  test.each(['recorded/paraver/melt', 'rankline/v1/messages'])(
    'of %s has the tables and times of that range',
    async (path) => {
      const whole = await openEngine(fixture(path));
      const { durationNs } = await whole.query('summary', null);
      const range = { fromNs: Math.round(0.9 * durationNs), toNs: Math.round(0.97 * durationNs) };
      const part = await reopen(await share(whole, { range }));
      expect((await part.query('info', null)).isPart).toBe(true);
      const tables = async (engine, range) => {
        const { kindNs, outsideNs } = await engine.query('rankTimes', { clock: 'aligned', range });
        const { rows } = await engine.query('callTable', { clock: 'aligned', range });
        const calls = rows.map(({ text, count, inclusiveNs }) => [text, count, Math.round(inclusiveNs)]);
        return { calls, times: [...kindNs, outsideNs].map((times) => [...times].map(Math.round)) };
      };
      expect(await tables(part, null)).toEqual(await tables(whole, range));
      const starts = async (engine) => {
        const { id } = await engine.query('startConversion', { format: 'chrome', clock: 'aligned', asZip: false });
        const chunks = [];
        for await (const { bytes } of downloadParts(engine, id)) chunks.push(bytes);
        return JSON.parse(Buffer.concat(chunks).toString())
          .traceEvents.filter(({ ph }) => ph === 'X')
          .map(({ ts }) => ts);
      };
      const [inPart, inWhole] = [await starts(part), await starts(whole)];
      expect(inPart.length).toBeGreaterThan(0);
      expect(inPart.filter((ts) => !inWhole.some((other) => Math.abs(ts - other) < 1))).toEqual([]);
    },
  );

  // Rank 1 takes each message three steps late, so pairs that were counted from the cut would be wrong.
  const pipeline = () =>
    buildTrace(
      (builder) => {
        for (const rank of [0, 1]) {
          const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
          lane.call(builder.strings.nameOf('main'), 0, 1e6);
          lane.args.number(builder.strings.idOf('argc'), 3);
          for (let step = 0; step < 9000; step++) {
            const startNs = 100 * (step + 3 * rank) + 10;
            lane.call(builder.strings.nameOf(rank ? 'MPI_Recv' : 'MPI_Send'), startNs, startNs + 50);
            lane.op(rank ? OpKind.received : OpKind.send, 1 - rank, 0, 0, 8);
            lane.marker(builder.strings.idOf(step < 8000 ? 'early' : 'late'), startNs, step % 2);
          }
          lane.counter(builder.strings.idOf('heap'), 5, 42);
        }
      },
      {
        worldSize: 2,
        facts: { sends: true, receives: true, collectives: true, openCalls: false, finalize: false },
      },
    );

  test('keeps the true partners, the calls round it, and the notes that lie in it', async () => {
    const whole = await engineOf(pipeline());
    const range = { fromNs: 850_000, toNs: 851_000 };
    const noteOn = (text: string, row: number, series?: number) => ({
      text,
      range,
      event: { id: { lane: 1, row, series }, type: 'call', depth: 0, rawRange: range } as const,
    });
    const notes = [
      noteOn('call', 8503),
      noteOn('marker', 501, 2),
      noteOn('gone', 7),
      { text: 'early', range: { fromNs: 1, toNs: 2 }, event: null },
    ];
    const text = await share(whole, { range, view: { ...DEFAULT_VIEW, notes } });
    // Sharing it again, whole, must not make it a whole trace.
    const once = await reopen(text);
    for (const part of [once, await reopen(await share(once, { view: await sharedViewOf(once) }))]) {
      const kept = (await sharedViewOf(part)).notes;
      expect(kept.map((note) => note.text)).toEqual(['call', 'marker']);
      for (const [place, { event }] of kept.entries()) {
        const { id, fields, ...wanted } = await whole.query('event', {
          clock: 'aligned',
          id: notes[place].event.id,
        });
        expect(await part.query('event', { clock: 'aligned', id: event.id })).toMatchObject(wanted);
      }
      const partners = await part.query('partners', { clock: 'aligned', id: kept[0].event.id });
      expect(partners).toMatchObject({ partners: [{ rank: 0, role: 'sender', startNs: 850_210 }] });
      expect((await part.query('summary', null)).messages).toEqual({ sent: 10, matched: 7, bytes: 80 });
      expect(callsOf(traceOf(part))[0]).toMatchObject({ name: 'main', startNs: 0, durationNs: 1e6, args: { argc: 3 } });
      expect(pointsOf(traceOf(part))[0]).toMatchObject({ name: 'heap', value: 42 });
    }
    const { fingerprint } = await whole.query('info', null);
    const ofWhole = { fingerprint, title: '', view: { ...DEFAULT_VIEW, range, selection: { lane: 0, row: 3 } } };
    expect(viewOn(await once.query('info', null), ofWhole)).toEqual({ ...DEFAULT_VIEW, range });
  });
});

describe('a file of version 1', () => {
  const read = (name: string) => readFileSync(fixture(`share/v1/${name}.html`), 'utf8');

  test.each(['whole', 'part', 'markers'])('%s.html opens, also with Windows line ends or packed', async (name) => {
    const wanted = JSON.parse(readFileSync(fixture(`share/v1/${name}.json`), 'utf8'));
    for (const form of [read(name), `\ufeff${read(name).replaceAll('\n', '\r\n')}`, gzipSync(read(name))])
      expect(await (await reopen(form)).query('summary', null)).toMatchObject(wanted);
  });

  test('part.html counts only the range that it was cut to', async () => {
    const part = await reopen(read('part'));
    const { range } = await sharedViewOf(part);
    const { kindNs, outsideNs } = await part.query('rankTimes', { clock: 'aligned', range: null });
    const totalNs = kindNs.reduce((sum, times) => sum + times[0], outsideNs[0]);
    expect(totalNs).toBeGreaterThan(0);
    expect(totalNs).toBeLessThanOrEqual(range.toNs - range.fromNs + 1);
  });

  test('is refused when it is damaged, cut short or newer', async () => {
    const text = read('whole');
    const at = text.indexOf('\nE ') + 30;
    await expect(reopen(`${text.slice(0, at)}AAAA${text.slice(at + 4)}`)).rejects.toThrow(
      'x.html: this shared file is damaged',
    );
    await expect(reopen(text.replace(/^E .*\n/m, ''))).rejects.toThrow('is damaged');
    for (const end of [at, text.indexOf('\nH ') + 30])
      await expect(reopen(text.slice(0, end))).rejects.toThrow('is cut short');
    await expect(reopen(text.replace('SHARED 1', 'SHARED 3'))).rejects.toThrow('x.html: a newer Rankline wrote it');
  });

  test('is no second trace in the folder of its own', async () => {
    const trace = JSON.stringify([{ ph: 'X', name: 'a', pid: 0, tid: 0, ts: 1, dur: 1 }]);
    expect((await loadSummary({ 'run/x.html': read('whole'), 'run/t.json': trace })).format).toBe('chrome');
  });
});
