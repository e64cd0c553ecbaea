// Each way in which users save, copy and damage files, tried on every format in which it can occur.
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import { callsOf, loadTrace } from '../support/load.ts';
import {
  type Contents,
  contentOf,
  contentsAt,
  fixtureContents,
  generatedFolder,
  kindsOf,
  mapFiles,
  pairsOf,
} from './inputs.ts';

function chromeRanks(): Contents {
  const events = (rank: number) =>
    Array.from({ length: 90 }, (_, index) => {
      const own = [{ ph: 'B' }, { ph: 'X', dur: 1.5, args: { file: 'é.h5' } }, { ph: 'E' }][index % 3];
      return JSON.stringify({
        name: `étape ${index % 3 === 1 ? 'b' : 'a'}`,
        ...own,
        ts: 17e14 + 3 * index + rank,
        pid: 1,
        tid: 1,
      });
    });
  return Object.fromEntries(
    [0, 1, 2, 3].map((rank) => [
      `run/t_rank${rank}.json`,
      Buffer.from(`{"traceEvents": [\n${events(rank).join(',\n')}\n]}\n`),
    ]),
  );
}

/** Each sample, and the file that holds rank 2. */
const SAMPLES: Record<string, [() => Contents, RegExp]> = {
  paraver: [() => fixtureContents('recorded/paraver/ring'), /\.prv$/],
  caliper: [() => fixtureContents('recorded/caliper/ring-messages'), /-2\.cali$/],
  chrome: [chromeRanks, /rank2/],
  skel: [() => fixtureContents('recorded/tau-skel/ring-2020'), /00002/],
  otf2: [() => fixtureContents('recorded/otf2/ring'), /1073741822\.evt$/],
};

const asText = (change: (text: string) => string) => (contents: Contents) =>
  mapFiles(contents, (path, bytes) => [path, Buffer.from(change(bytes.toString()))]);

const TEXT_FORMS = {
  CRLF: asText((text) => text.replaceAll('\n', '\r\n')),
  CR: asText((text) => text.replaceAll('\n', '\r')),
  'a byte order mark': asText((text) => `\ufeff${text}`),
  'empty lines': asText((text) => `\n${text.replaceAll('\n', '\n\n')}\n`),
  'spaces around lines': asText((text) => text.replaceAll('\n', ' \t\n  ')),
  'no last line end': asText((text) => text.trimEnd()),
};

const FILE_FORMS: Record<string, (contents: Contents) => Contents> = {
  'upper-case names': (contents) => mapFiles(contents, (path, bytes) => [path.toUpperCase(), bytes]),
  'gzip on every file': (contents) => mapFiles(contents, (path, bytes) => [`${path}.gz`, gzipSync(bytes)]),
  'a zip': (contents) => ({ 'run.zip': Buffer.from(zipSync(contents)) }),
  'no folder': (contents) => mapFiles(contents, (path, bytes) => [path.slice(path.indexOf('/') + 1), bytes]),
  clutter(contents) {
    const moved = mapFiles(contents, (path, bytes) => [`job 7/résultats/${path}`, bytes]);
    const sideFiles = mapFiles(moved, (path) => [path.replace(/[^/]*$/, '._$&'), Buffer.from('\0\x05\x16\x07')]);
    return {
      ...moved,
      ...sideFiles,
      'job 7/slurm-7.out': Buffer.from('done\n'),
      'job 7/config.json': Buffer.from('{"steps": 5}'),
    };
  },
};

describe.each(Object.entries(SAMPLES))('%s', (format, [sample, rankFile]) => {
  const changed = (change: (bytes: Buffer) => Buffer) =>
    mapFiles(sample(), (path, bytes) => [path, rankFile.test(path) ? change(bytes) : bytes]);

  test.each(Object.entries({ ...(format === 'otf2' ? {} : TEXT_FORMS), ...FILE_FORMS }))(
    'reads the same with %s',
    async (_, form) => {
      expect(contentOf(await loadTrace(form(sample())))).toEqual(contentOf(await loadTrace(sample())));
    },
  );

  test.each([1, 7, 1000])('reads the same in chunks of %i bytes', async (chunkBytes) => {
    expect(contentOf(await loadTrace(sample(), { chunkBytes }))).toEqual(contentOf(await loadTrace(sample())));
  });

  test('a cut file gives what came before the cut, and a finding', async () => {
    const starts = async (contents: Contents) =>
      callsOf(await loadTrace(contents))
        .filter(({ rank }) => rank === 2)
        .map(({ thread, name }) => `${thread} ${name}`);
    const whole = await starts(sample());
    const half = (bytes: Buffer) => bytes.subarray(0, (bytes.length >> 1) + 3);
    for (const contents of [changed(half), changed((bytes) => half(gzipSync(bytes)))]) {
      expect(kindsOf(await loadTrace(contents))).toContain('truncated-file');
      const kept = await starts(contents);
      expect(kept.length).toBeGreaterThan(whole.length / 10);
      expect(whole).toEqual(expect.arrayContaining(kept));
    }
  });

  if (format !== 'otf2') {
    test("another program's output amid the records costs nothing else", async () => {
      const noisy = changed((bytes) => {
        const at = bytes.indexOf('\n', bytes.length >> 1) + 1;
        return Buffer.concat([
          bytes.subarray(0, at),
          Buffer.from('srun: error: task 3: Killed\n\0\0\0\0\n'),
          bytes.subarray(at),
        ]);
      });
      const trace = await loadTrace(noisy);
      expect(kindsOf(trace)).toContain('skipped-records');
      expect(contentOf(trace).calls).toEqual(contentOf(await loadTrace(sample())).calls);
    });
  }

  if (format === 'paraver') return;

  test('a missing file and an empty file are reported, and the other ranks are read', async () => {
    const without = Object.fromEntries(Object.entries(sample()).filter(([path]) => !rankFile.test(path)));
    const trace = await loadTrace(without);
    expect(trace.findings).toContainEqual(expect.objectContaining({ kind: 'missing-ranks', ranks: [2] }));
    const emptied = await loadTrace(changed(() => Buffer.alloc(0)));
    expect(kindsOf(emptied)).toContain('truncated-file');
    expect(callsOf(emptied)).toEqual(callsOf(trace));
  });
});

test.each(['caliper', 'chrome'])('%s: a second copy of a file keeps a row of its own', async (format) => {
  const [sample, rankFile] = SAMPLES[format];
  const copy = mapFiles(sample(), (path, bytes) => [
    rankFile.test(path) ? path.replace(/\.\w+$/, ' (1)$&') : path,
    bytes,
  ]);
  const trace = await loadTrace({ ...sample(), ...copy });
  expect([trace.processes.map(({ rank }) => rank), kindsOf(trace)]).toEqual([[0, 1, 2, 2, 3], ['duplicate-rank']]);
});

test('traces of every format in one folder are all offered, and each can be chosen', async () => {
  const all = Object.values(SAMPLES).flatMap(([sample]) => Object.entries(sample()));
  const mixed = Object.fromEntries(all.map(([path, bytes]) => [path.replace(/^.*?\/(skel\/)?/, 'all/'), bytes]));
  const { choices } = JSON.parse(await loadTrace(mixed).catch((error) => error.message));
  expect(choices.map(({ format }) => format).sort()).toEqual(['caliper', 'chrome', 'otf2', 'paraver', 'tau-skel']);
  for (const choice of choices) expect((await loadTrace(mixed, { choice })).processes).toHaveLength(4);
});

describe('a split file reads like a whole one', () => {
  test.each([300, 4001])('Paraver, in pieces of %i bytes', async (pieceBytes) => {
    const sample = SAMPLES.paraver[0]();
    const [whole, split] = [await loadTrace(sample), await loadTrace(sample, { pieceBytes })];
    expect(contentOf(split)).toEqual(contentOf(whole));
    expect(pairsOf(split, OpKind.pairedSend, OpKind.pairedReceive)).toEqual(
      pairsOf(whole, OpKind.pairedSend, OpKind.pairedReceive),
    );
  });

  test.each([150, 1001])('Chrome, minified or indented, in pieces of %i bytes', async (pieceBytes) => {
    const { traceEvents } = JSON.parse(chromeRanks()['run/t_rank0.json'].toString());
    const list = traceEvents.map((event: object) => ({
      ...event,
      args: { shapes: [{ ts: 1 }, { ph: 2 }], text: '},{"ph":"X","ts":1}' },
    }));
    const nested = [
      { name: 'main', ph: 'B', ts: 17e14 - 1, pid: 1, tid: 1 },
      ...list,
      { ph: 'E', ts: 17e14 + 999, pid: 1, tid: 1 },
    ];
    const file = { schemaVersion: 1, traceEvents: nested, distributedInfo: { rank: 0 }, baseTimeNanoseconds: 5 };
    for (const text of [JSON.stringify(file), JSON.stringify(file, null, 1), JSON.stringify(nested)]) {
      const [whole, split] = [await loadTrace({ 't.json': text }), await loadTrace({ 't.json': text }, { pieceBytes })];
      expect([contentOf(split), split.originNs]).toEqual([contentOf(whole), whole.originNs]);
    }
  });
});

test('the same program has the same calls and times in every format', async () => {
  const callsIn = async (format: string) => {
    const trace = await loadTrace(contentsAt(await generatedFolder(format, 3, 480)), { pieceBytes: 20_000 });
    const calls = callsOf(trace).filter(({ thread }) => !thread.endsWith('states'));
    // OTF2's sample drifts by a few nanoseconds.
    return calls.map(({ rank, name, startNs, durationNs }) => [
      rank,
      name,
      Math.round(startNs / 1e3),
      Math.round(durationNs / 1e3),
    ]);
  };
  const expected = await callsIn('skel');
  expect(expected).toHaveLength(480);
  for (const format of ['paraver', 'caliper', 'otf2', 'chrome'])
    expect(await callsIn(format), format).toEqual(expected);
});
