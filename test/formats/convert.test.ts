import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { csvRow } from '../../src/base/csv.ts';
import { OpKind } from '../../src/model/ops.ts';
import type { Trace } from '../../src/model/trace.ts';
import { downloadParts } from '../../src/protocol/convert.ts';
import {
  callsOf,
  fixture,
  type Input,
  loadSummary,
  loadTrace,
  openEngine,
  pointsOf,
  rankline,
  scratchFolder,
} from '../support/load.ts';
import { generatedFolder, kindsOf, pairsOf } from './inputs.ts';

async function converted(input: Input, format: string, clock: 'raw' | 'aligned' = 'raw') {
  const engine = await openEngine(input);
  const { id } = await engine.query('startConversion', { format, clock, asZip: false });
  const files: Record<string, string> = {};
  for await (const { file, bytes } of downloadParts(engine, id)) {
    const path = `out/${file || 'trace.json'}`;
    files[path] = (files[path] ?? '') + Buffer.from(bytes).toString();
  }
  engine.close();
  return files;
}

/** From the first call on, since skel has no markers that could come before it. */
function timesOf(trace: Trace) {
  const restated = trace.lanes.flatMap(({ totals, strings }) =>
    totals.filter(({ isRestated }) => isRestated).map(({ name }) => strings.texts[name]),
  );
  const calls = callsOf(trace).filter(({ name }) => !restated.includes(name));
  const firstNs = calls.reduce((first, { startNs }) => Math.min(first, startNs), Infinity);
  return calls
    .map(({ rank, name, startNs, durationNs }) => `${rank} ${name} ${startNs - firstNs}+${durationNs}`)
    .sort();
}

const countsOf = async (input: Input) => {
  const { ranks, calls } = await loadSummary(input);
  return { ranks, calls };
};

const TRACES = [
  'recorded/tau-skel/ring-2020',
  'recorded/tau-skel/ring-2026',
  'recorded/tau-skel/killed-2026',
  'recorded/tau-skel/throttled-2026',
  'recorded/paraver/ring',
  'recorded/paraver/markers-empty-tasks',
  'recorded/caliper/ring-messages',
  'recorded/otf2/files-and-threads',
  'rankline/v1/messages',
  'rankline/v1/collectives',
  'rankline/v1/hang',
  'quirks/chrome/overlap',
  'quirks/chrome/rank-in-file-name',
  'quirks/tau-skel/empty-rank-file',
  'quirks/tau-skel/markup-in-names',
];

describe.each(['skel', 'chrome'] as const)('%s', (format) => {
  test.each(TRACES)('%s is valid JSON, and reads back with the same calls and times', async (path) => {
    const files = await converted(fixture(path), format);
    for (const text of Object.values(files)) JSON.parse(text);
    const back = await loadTrace(files);
    expect(timesOf(back)).toEqual(timesOf(await loadTrace(fixture(path))));
    expect(await countsOf(files)).toEqual(await countsOf(fixture(path)));
    expect(kindsOf(back).filter((kind) => !['capture-note', 'missing-ranks', 'no-mpi-calls'].includes(kind))).toEqual(
      [],
    );
    expect((await loadSummary(files)).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  test('aligned clocks are written as they are drawn', async () => {
    const { durationNs } = await loadSummary(fixture('recorded/tau-skel/ring-2026'));
    const back = await loadTrace(await converted(fixture('recorded/tau-skel/ring-2026'), format, 'aligned'));
    const lastNs = Math.max(...back.lanes.map(({ shiftNs, toNs }) => shiftNs + toNs));
    expect(Math.abs(lastNs - durationNs)).toBeLessThan(durationNs / 1000);
  });

  test('awkward names and arguments stay what they were', async () => {
    const args = { duration: 1, Function: 'x', tid: 'y', nested: { a: [1, 'é"\\\n'] } };
    const text = JSON.stringify([{ name: 'a "b"\\\n\u2028é', ph: 'X', ts: 1.001, dur: 2, args }], null, 1).replace(
      '"x"',
      'nan',
    );
    const files = await converted({ 'rank0.json': text }, format);
    JSON.parse(Object.values(files)[0]);
    const [call] = callsOf(await loadTrace(files));
    expect(call).toMatchObject({ name: 'a "b"\\\n\u2028é', durationNs: 2000 });
    expect(Object.values(call.args)).toEqual(expect.arrayContaining([1, 'nan', 'y']));
    expect(JSON.parse(call.args.nested as string)).toEqual(args.nested);
  });
});

test('skel has MPI and I/O arguments, also where a block ends inside a call', async () => {
  const records = JSON.parse(
    (await converted(await generatedFolder('paraver', 2, 48_000), 'skel'))['out/rank00001.trace'],
  );
  const named = (name: string) => records.filter((record) => record.function === name);
  expect(named('MPI_Isend')[0]).toMatchObject({
    type: 'MPI',
    dest: 0,
    tag: 1,
    comm: 'MPI_COMM_WORLD',
    size: expect.any(Number),
  });
  expect(named('write')[0]).toMatchObject({
    type: 'POSIX',
    pathname: 'checkpoint/rank1.h5',
    return: expect.any(Number),
  });
  expect(named('MPI_Waitall').map(({ operations }) => operations.length)).toEqual(new Array(3000).fill(2));
  expect(records.at(-1)).toMatchObject({ function: 'program exit' });
});

test('skel to skel keeps timestamps, paths, sizes and communicators', async () => {
  const path = fixture('recorded/tau-skel/ring-2020');
  const [before, after] = [await loadTrace(path), await loadTrace(await converted(path, 'skel'))];
  const factsOf = (trace: Trace) => ({
    originNs: trace.originNs,
    ops: callsOf(trace).map(({ ops }) => ops),
    communicators: trace.processes.map(({ communicators }) => communicators),
  });
  expect(factsOf(after)).toEqual(factsOf(before));
});

test('Chrome keeps markers, counters, steps, arrows, and calls that never returned', async () => {
  const events = [...'iCB'].map((ph, ts) => ({ ph, name: ph, ts, args: { value: 1.5 } }));
  const step = { ph: 'X', name: 'ProfilerStep#2', ts: 3, dur: 9 };
  for (const input of [{ 't.json': JSON.stringify([...events, step]) }, fixture('recorded/paraver/markers-good')]) {
    const [before, after] = [await loadTrace(input), await loadTrace(await converted(input, 'chrome'))];
    const pointsIn = (trace: Trace) => pointsOf(trace).map(({ thread, ...point }) => point);
    const openIn = (trace: Trace) => trace.lanes.map(({ openCalls }) => openCalls.length);
    expect([pointsIn(after), openIn(after)]).toEqual([pointsIn(before), openIn(before)]);
  }
  const ring = fixture('recorded/paraver/ring');
  expect(pairsOf(await loadTrace(await converted(ring, 'chrome')), OpKind.flowOut, OpKind.flowIn)).toEqual(
    pairsOf(await loadTrace(ring), OpKind.pairedSend, OpKind.pairedReceive),
  );
});

test('CSV reads in another parser, and no text cell starts a formula', async () => {
  const names = ['=1+1', '+cmd', '-2+3', '@SUM(A1)', '\t=1', ' =1', 'a,"b"\n=c', 'x;=1', 'é'];
  const events = names.map((name, ts) => ({ name, ph: 'X', ts, dur: 1, cat: 'POSIX', args: { fname: name } }));
  const text = (
    await converted(
      { 't.json': JSON.stringify([...events, { name: '=m', ph: 'i', ts: 0, args: { value: -1 } }]) },
      'csv',
    )
  )['out/trace.json'];
  const script = 'import csv, json; print(json.dumps(list(csv.DictReader(open(0, newline="", encoding="utf-8")))))';
  const rows = JSON.parse(execFileSync('python3', ['-c', script], { input: text, encoding: 'utf8' }));
  const guarded = names.map((name, index) => (index < 6 ? `'${name}` : name));
  expect(rows.slice(0, -1).map(({ name, pathname }) => [name, pathname])).toEqual(guarded.map((name) => [name, name]));
  expect(rows[1]).toMatchObject({ rank: '0', type: 'call', start_ns: '1000', duration_ns: '1000' });
  expect(rows.at(-1)).toMatchObject({ type: 'marker', name: "'=m", value: '-1' });
  expect(csvRow(['x;=1', null, -1])).toBe('"x;=1",,-1\r\n');
});

describe('rankline convert', () => {
  const RING = fixture('recorded/paraver/ring');
  const convert = (trace: string, format: string, output: string, ...more: string[]) =>
    rankline(['convert', trace, '--to', format, '-o', output, ...more]);

  test('a file is replaced only with --force', () => {
    const output = join(scratchFolder(), 'out.json');
    writeFileSync(output, 'mine');
    expect(convert(RING, 'chrome', output)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/out.json: .*--force/),
    });
    expect(readFileSync(output, 'utf8')).toBe('mine');
    expect(convert(RING, 'chrome', output, '--force')).toMatchObject({ status: 0, stdout: '' });
    expect(JSON.parse(readFileSync(output, 'utf8')).traceEvents).toContainEqual(
      expect.objectContaining({ name: 'MPI_Allreduce' }),
    );
  });

  test('in a folder, --force replaces every rank file and nothing else', () => {
    const folder = join(scratchFolder(), 'new', 'skel');
    expect(convert(RING, 'skel', folder).status).toBe(0);
    writeFileSync(join(folder, 'notes.txt'), 'mine');
    const oneRank = fixture('recorded/paraver/markers-seqlib-one-task');
    expect(convert(oneRank, 'skel', folder).status).toBe(2);
    expect(convert(oneRank, 'skel', folder, '--force')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/2 markers .* left out/),
    });
    expect(readdirSync(folder)).toEqual(['notes.txt', 'rank00000.trace']);
  });

  test('the trace itself is never replaced, and a failure leaves nothing behind', () => {
    const folder = scratchFolder();
    cpSync(RING, folder, { recursive: true });
    const before = readdirSync(folder);
    for (const trace of [folder, join(folder, 'ring.prv')]) {
      expect(convert(trace, 'csv', join(folder, 'ring.prv'), '--force')).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/being read/),
      });
    }
    expect(convert(RING, 'csv', join(folder, 'ring.pcf', 'a.csv'))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^rankline: .*a.csv: [a-z ]+\n$/),
    });
    expect(convert(fixture('quirks/paraver/pcf-alone'), 'skel', join(folder, 'out')).status).toBe(2);
    expect([readdirSync(folder), existsSync(join(folder, 'out'))]).toEqual([before, false]);
  });

  test('the ending of the name packs the result, and - is standard output', async () => {
    const folder = scratchFolder();
    convert(RING, 'skel', join(folder, 'a.zip'));
    expect(await countsOf(join(folder, 'a.zip'))).toEqual(await countsOf(RING));
    convert(RING, 'csv', join(folder, 'a.csv.gz'));
    expect(gunzipSync(readFileSync(join(folder, 'a.csv.gz'))).toString()).toBe(convert(RING, 'csv', '-').stdout);
  });
});
