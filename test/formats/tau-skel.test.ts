import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OpKind, WORLD_COMM } from '../../src/model/ops.ts';
import { callsOf, fixture, loadTrace, pointsOf } from '../support/load.ts';
import { randomOf } from '../support/random-calls.ts';

const SAMPLES = [
  'recorded/tau-skel/ring-2020/skel/rank00001.trace',
  'recorded/tau-skel/ring-2026/skel/rank00001.trace',
  'recorded/tau-skel/killed-2020/skel/rank00001.trace',
  'quirks/tau-skel/pretty-printed/rank00000.trace',
  'quirks/tau-skel/one-line/rank00000.trace',
];

const asRank = (content: string | Uint8Array) => ({ 'skel/rank00000.trace': content });
const record = (timestamp: number, name: string, more = '', duration = 5) =>
  `{"timestamp": ${1_700_000_000_000_000 + timestamp}, "duration": ${duration}, "step": 0, "type": "${name.startsWith('MPI_') ? 'MPI' : 'POSIX'}", "function": "${name}"${more}}`;
const fileOf = (...records: string[]) => `[\n${[...records, record(999, 'program exit')].join(',\n')}\n]\n`;

describe.each(SAMPLES)('%s', (sample) => {
  const bytes = new Uint8Array(readFileSync(fixture(sample)));

  test('any chunking gives the same calls and findings', async () => {
    const whole = await loadTrace(asRank(bytes));
    await fc.assert(
      fc.asyncProperty(fc.integer(), fc.constantFrom(1, 3, 40, 700), async (seed, largest) => {
        const random = randomOf(seed);
        const trace = await loadTrace(asRank(bytes), { chunkBytes: () => 1 + Math.floor(random() * largest) });
        expect(callsOf(trace)).toEqual(callsOf(whole));
        expect(trace.findings).toEqual(whole.findings);
      }),
      { seed: 21, numRuns: 8 },
    );
  });

  test('any cut gives exactly the records before it, and says that the file is cut', async () => {
    const text = Buffer.from(bytes).toString('latin1');
    const all = callsOf(await loadTrace(asRank(bytes)));
    const recordEnds = [...text.matchAll(/\}(?=\s*(,\s*\{|,\s*$|\]))/g)].map(({ index }) => index + 1);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: recordEnds[0], max: recordEnds[all.length - 1] }), async (cut) => {
        const trace = await loadTrace(asRank(bytes.subarray(0, cut)));
        const calls = callsOf(trace);
        expect(calls.length).toBe(recordEnds.filter((end) => end <= cut).length);
        for (const { key } of trace.lanes) {
          const own = calls.filter(({ thread }) => thread === key);
          expect(own).toEqual(all.filter(({ thread }) => thread === key).slice(0, own.length));
        }
        const kinds = trace.findings.map(({ kind }) => kind);
        expect([kinds.includes('truncated-file'), kinds.includes('skipped-records')]).toEqual([true, false]);
      }),
      { seed: 22, numRuns: 60 },
    );
  });
});

test.each([
  ['2020', 0],
  ['2026', 80],
])('ring-%s: raw quotes, the unclosed name of rewind, and bytes of stdio calls', async (year, fwriteBytes) => {
  const calls = callsOf(await loadTrace(fixture(`recorded/tau-skel/ring-${year}`))).filter(({ rank }) => rank === 1);
  const opOf = (name: string) => calls.find((call) => call.name === name)?.ops[0];
  const path = 'résultat "final" 1.txt';
  expect(opOf('rewind')).toEqual({ kind: OpKind.fileOther, path, bytes: 0 });
  expect(opOf('fwrite')).toEqual({ kind: OpKind.fileWrite, path, bytes: fwriteBytes });
  expect(opOf('write')).toEqual({ kind: OpKind.fileWrite, path: 'out1.bin', bytes: 4096 });
});

test('a communicator is the same under its whole pointer and its low 32 bits', async () => {
  const trace = await loadTrace(fixture('recorded/tau-skel/ring-2020'));
  const calls = callsOf(trace).filter(({ rank }) => rank === 1);
  const commOf = (name: string) => calls.find((call) => call.name === name)?.ops[0].comm as number;
  expect([commOf('MPI_Comm_split'), commOf('MPI_Barrier')]).toEqual([WORLD_COMM, WORLD_COMM]);
  expect(commOf('MPI_Comm_dup')).toBe(commOf('MPI_Reduce'));
  expect(trace.processes[1].communicators.get(commOf('MPI_Reduce'))?.origin).toMatchObject({
    verb: 'comm_split',
    color: 1,
    key: 1,
  });
});

test.each([
  ['a torn record', '{"timestamp": 1700000000000020, "dura'],
  ['a torn string', record(20, 'open', ', "pathname": "out').slice(0, -1)],
  ['a torn list', record(20, 'MPI_Cart_create', ', "dims": [2,').slice(0, -1)],
  ["another program's output", 'srun: error: node7: task 3: Killed'],
  ['a record without a time', '{"function": "read"}'],
  ['a block of zeros', '\0'.repeat(300)],
])('%s costs only itself, and is reported by file and line', async (_what, damaged) => {
  const trace = await loadTrace(asRank(fileOf(record(10, 'MPI_Barrier'), damaged, record(30, 'MPI_Bcast'))));
  expect(callsOf(trace).map(({ name }) => name)).toEqual(['MPI_Barrier', 'MPI_Bcast']);
  expect(trace.findings).toMatchObject([{ kind: 'skipped-records', file: 'skel/rank00000.trace', line: 3, count: 1 }]);
});

test.each([
  ['a\\b c', 'a\\b c'.replace('\\b', '\b')],
  ['C:\\out\\', 'C:\\out\\'],
  ['caf\\u00e9 \\"x\\", \\"y\\": 1', 'café "x", "y": 1'],
  ['two\nlines', 'two\nlines'],
  ['odd "}name", here', 'odd "}name", here'],
  ['a {\\"b\\": 1}', 'a {"b": 1}'],
])('the path %j reads as %j', async (written, path) => {
  const more = `, "pathname": "${written}", "return": 3`;
  const calls = callsOf(
    await loadTrace(
      asRank(
        fileOf(record(10, 'open', ', "pathname": "x", "return": 3'), record(20, 'open', more), record(30, 'close')),
      ),
    ),
  );
  expect(calls.map(({ name }) => name)).toEqual(['open', 'open', 'close']);
  expect(calls[1]).toMatchObject({ ops: [{ path }], args: { return: 3 } });
});

test('numbers of every spelling, and more function names than templates', async () => {
  const spellings = ['0', '7', '1234', '12345', '123456789012', '-1', '-12.25', '0.5', '4.000000', '1e-07', '2.5E3'];
  const records = Array.from({ length: 330 }, (_, i) =>
    record(10 * i, `f${i % 110}`, `, "value": ${spellings[i % spellings.length]}`),
  );
  const calls = callsOf(await loadTrace(asRank(fileOf(...records))));
  expect(calls.map(({ name, args }) => [name, args.value])).toEqual(
    records.map((_, i) => [`f${i % 110}`, Number(spellings[i % spellings.length])]),
  );
});

test('a failed write moves no bytes, and keeps its result as printed', async () => {
  const [call] = callsOf(
    await loadTrace(asRank(fileOf(record(10, 'write', ', "pathname": "x", "return": 18446744073709551615')))),
  );
  expect(call).toMatchObject({ ops: [{ bytes: 0 }], args: { return: '18446744073709551615' } });
});

test('throttled calls are counted, and do not stretch back to the start of the program', async () => {
  const trace = await loadTrace(fixture('recorded/tau-skel/throttled-2026'));
  expect(Math.max(...callsOf(trace).map(({ durationNs }) => durationNs))).toBeLessThan(20e6);
});

test('zero and wrapped times are counted, and kept off the axis', async () => {
  const at = (timestamp: string) => record(0, 'MPI_Barrier').replace('1700000000000000', timestamp);
  const trace = await loadTrace(asRank(fileOf(at('0'), record(10, 'MPI_Barrier'), at('18446744073709551000'))));
  expect(trace.lanes[0]).toMatchObject({ totals: [{ count: 3 }], fromNs: 0, toNs: 5000 });
  expect(trace.findings).toMatchObject([{ kind: 'suspect-times', count: 2 }]);
});

test('a change of step is a boundary', async () => {
  const records = [0, 0, 1, 1, 2].map((step, i) =>
    record(10 * i, 'MPI_Barrier').replace('"step": 0', `"step": ${step}`),
  );
  const points = pointsOf(await loadTrace(asRank(fileOf(...records))));
  expect(points.map(({ kind, timeNs, value }) => [kind, timeNs, value])).toEqual([
    ['step', 20_000, 1],
    ['step', 40_000, 2],
  ]);
});

test('a handle that is freed and given out again stands for a new communicator', async () => {
  let nowUs = 1_700_000_000_000_000;
  const record = (name: string, rest: string) => {
    nowUs += 10;
    return `{"timestamp": ${nowUs}, "duration": 1, "step": 0, "type": "MPI", "function": "MPI_${name}", ${rest}}`;
  };
  const rounds = [0, 1, 2].flatMap(() => [
    record('Comm_dup', '"comm_in": "MPI_COMM_WORLD", "comm_out": "0xa0"'),
    record('Barrier', '"comm": "0xa0"'),
    record('Comm_free', '"comm": "0xa0"'),
  ]);
  const calls = callsOf(await loadTrace({ 't/rank0.trace': `[\n${rounds.join(',\n')}\n]\n` }));
  expect(calls.filter(({ name }) => name === 'MPI_Barrier').map(({ ops }) => ops[0].comm)).toEqual([2, 3, 4]);
});
