import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeArgs } from '../../src/model/args.ts';
import { CallKind } from '../../src/model/call-kind.ts';
import { NO_PEER, OpKind, WORLD_COMM } from '../../src/model/ops.ts';
import { communicatorOf, pointsAt } from '../../src/model/trace.ts';
import { callsOf, fixture, loadSummary, loadTrace, pointsOf } from '../support/load.ts';
import {
  briefOf,
  contentOf,
  contentsAt,
  fixtureContents,
  generatedFolder,
  kindsOf,
  mapFiles,
  pairsOf,
} from './inputs.ts';

const header = (end: string, tasks = '2(1:1,1:1)') => `#Paraver (01/01/26 at 10:00):${end}:1(2):1:${tasks},0\n`;
const INIT = '2:1:1:1:1:0:50000003:31\n2:1:1:1:1:1:50000003:0\n';

test('messages join the call that sent them to the call that completed them', async () => {
  const trace = await loadTrace(fixture('recorded/paraver/ring'));
  const pairs = pairsOf(trace, OpKind.pairedSend, OpKind.pairedReceive);
  expect(pairs).toHaveLength(30);
  const ring = [0, 1, 2, 3].map((rank) => `${rank} MPI_Isend > ${(rank + 1) % 4} MPI_Waitall`);
  expect(new Set(pairs)).toEqual(new Set([...ring, '0 MPI_Send > 1 MPI_Recv', '2 MPI_Send > 3 MPI_Recv']));
});

test('collectives have their communicator, and the root names itself', async () => {
  const trace = await loadTrace(fixture('recorded/paraver/ring'));
  const first = (rank: number, name: string) =>
    callsOf(trace).find((call) => call.rank === rank && call.name === name)?.ops[0];
  expect(first(0, 'MPI_Bcast')).toMatchObject({ comm: WORLD_COMM, peer: 0, bytes: 4 });
  expect(first(1, 'MPI_Bcast')).toMatchObject({ comm: WORLD_COMM, peer: NO_PEER });
  const odd = communicatorOf(trace, trace.processes[1], first(1, 'MPI_Allreduce')?.comm as number);
  expect([...(odd?.members ?? [])]).toEqual([1, 3]);
  expect(trace.processes[1].host).toBe('node1');
});

test("Extrae's housekeeping and call stacks are no markers", async () => {
  expect((await loadSummary(fixture('recorded/paraver/melt'))).markers).toEqual({});
});

test('states and threads have lanes of their own, with the labels of the .row', async () => {
  const trace = await loadTrace({
    't.prv': `${header('9_ns', '1(2:1)')}${INIT}1:1:1:1:1:0:9:1\n1:1:1:1:2:0:4:2\n1:1:1:1:2:4:9:5\n`,
    't.row': 'LEVEL THREAD SIZE 2\nTHREAD 1.1.1\nCUDA-D1.S1\n',
  });
  expect(briefOf(trace)).toEqual(['0 1 MPI_Init 0+1', '0 1 states Running 0+9', '0 2 states Synchronization 4+5']);
  expect(trace.lanes.map(({ label }) => label)).toEqual(['thread 1', 'thread 1 states', 'CUDA-D1.S1 states']);
  expect(trace.names.find(({ text }) => text === 'Running')?.kind).toBe(CallKind.runtime);
});

test('counters, labelled markers, user functions, callers and file calls', async () => {
  const pcf = `EVENT_TYPE\n7 42000050 PAPI_TOT_INS\nEVENT_TYPE\n0 1000 Phase\nVALUES\n2 résolution\n
EVENT_TYPE\n0 1001 Load\nPRECISION 2\nEVENT_TYPE\n0 60000019 User function\nVALUES\n1 outer\n2 inner\n
EVENT_TYPE\n0 70000001 Caller at level 1\nVALUES\n3 main\nEVENT_TYPE\n0 40000059 File\nVALUES\n1 out.h5\n`;
  const records = [
    '2:60000019:1:42000050:500:1000:2:77:18446744073709551615',
    '3:60000019:2:1001:150',
    '4:40000004:2:40000011:64:40000059:1:70000001:3',
    '5:40000004:0:60000019:0',
    '9:60000019:0:1000:-4',
  ];
  const trace = await loadTrace({
    't.prv': header('9_ns') + INIT + records.map((record) => `2:1:1:1:1:${record}\n`).join(''),
    't.pcf': pcf,
  });
  expect(briefOf(trace).slice(1)).toEqual(['0 1 outer 2+7', '0 1 inner 3+2', '0 1 write() 4+1']);
  expect(callsOf(trace)[3]).toMatchObject({
    args: { 'Caller at level 1': 'main' },
    ops: [{ kind: OpKind.fileWrite, bytes: 64, path: 'out.h5' }],
  });
  expect(pointsOf(trace).map(({ kind, name, value }) => `${kind} ${name} ${value}`)).toEqual([
    'counter PAPI_TOT_INS 500',
    'marker Phase 2',
    'marker Phase -4',
    'marker 77 18446744073709552000',
    'marker Load 1.5',
  ]);
  const [lane] = trace.lanes;
  const firstArg = (series: number) => {
    const { args, argLength } = pointsAt(trace, lane.series[series].blocks[0]);
    return decodeArgs(args, 0, argLength[0], lane.strings.texts)[0].value;
  };
  expect([firstArg(1), firstArg(2)]).toEqual(['résolution', '18446744073709551615']);
});

test.each([
  ['1', 1e3],
  ['1_us', 1e3],
  ['1_ms', 1e6],
  ['1_ns', 1],
])('an end time of %s gives the unit', async (end, durationNs) => {
  expect(briefOf(await loadTrace({ 't.prv': header(end) + INIT }))).toEqual([`0 1 MPI_Init 0+${durationNs}`]);
});

test('times since 1970 keep every nanosecond', async () => {
  const records = '2:1:1:1:1:1700000000000000001:50000002:8\n2:1:1:1:1:1700000000000000004:50000002:0\n';
  const trace = await loadTrace({ 't.prv': header('1700000000000000004_ns') + records });
  expect([briefOf(trace), trace.originNs, trace.findings]).toEqual([['0 1 MPI_Barrier 0+3'], 1700000000000000001n, []]);
});

test('the old form: bare node count, records of kind 4, a null communicator, and an intercommunicator', async () => {
  const head = '#Paraver (26/01/04 at 16:35):5:0:1:2(1:0,1:0)\nc:1:7:1:-1\nc:1:8:1:1\nc:1:9:1:2\ni:1:10:8:1:9:2\n';
  const trace = await loadTrace({
    't.prv': `${head}2:0:1:2:1:1:50000002:8\n4:0:1:2:1:1:10:0:32:1:0\n2:0:1:2:1:5:50000002:0\n`,
  });
  const [op] = callsOf(trace)[0].ops;
  expect(op).toMatchObject({ kind: OpKind.collective, bytes: 32 });
  expect(communicatorOf(trace, trace.processes[1], op.comm as number)).toMatchObject({
    members: Int32Array.of(1),
    remoteMembers: Int32Array.of(0),
  });
});

test('records of unknown applications, unknown tasks and stray lines are reported with their line', async () => {
  const { findings } = await loadTrace({
    't.prv': `${header('1_ns')}${INIT}2:1:2:1:1:1:5:5\n2:1:1:9:1:1:5:5\nsrun: done\n`,
  });
  expect(findings.map(({ kind, line }) => [kind, line])).toEqual([4, 5, 6].map((line) => ['skipped-records', line]));
});

test('a run of OpenMP alone is not said to have lost its MPI calls', async () => {
  const prv = `${header('1_ns', '1(1:1)')}2:1:1:1:1:0:60000001:3\n2:1:1:1:1:1:60000001:0\n`;
  const trace = await loadTrace({
    't.prv': prv,
    't.pcf': 'EVENT_TYPE\n0 60000001 Parallel (OMP)\nVALUES\n3 REGION (open)\n',
  });
  expect([briefOf(trace), trace.findings]).toEqual([['0 1 Parallel (OMP): REGION (open) 0+1'], []]);
});

test('an excerpt promises no collectives, and may end before its header says', async () => {
  const trace = await loadTrace({
    't.prv': `${header('900_ns')}#2022:CUTTER:RUNAPP:"a.prv":1:2:3\n2:1:1:1:1:0:50000002:8:50100004:1\n`,
  });
  expect([trace.facts.collectives, trace.findings]).toEqual([false, []]);
});

test('a copy that stopped at a line end, or inside a number, is known to be cut', async () => {
  const contents = fixtureContents('recorded/paraver/ring');
  const text = contents['ring/ring.prv'].toString();
  const lineEnd = text.indexOf(':50000002:10:', 9000);
  for (const cut of [text.lastIndexOf('\n', lineEnd) + 1, lineEnd + ':50000002:1'.length]) {
    const trace = await loadTrace({ ...contents, 'ring/ring.prv': text.slice(0, cut) });
    expect(kindsOf(trace)).toEqual(['truncated-file']);
    expect(
      trace.lanes.flatMap(({ openCalls, strings }) => openCalls.map(({ name }) => strings.texts[name])),
    ).not.toContain('MPI_Send');
  }
});

test('a damaged .pcf is reported, and the trace still opens', async () => {
  const contents = fixtureContents('recorded/paraver/ring');
  const trace = await loadTrace({ ...contents, 'ring/ring.pcf': gzipSync(contents['ring/ring.pcf']).subarray(0, 30) });
  expect(trace.findings).toMatchObject([{ kind: 'truncated-file', file: 'ring/ring.pcf' }]);
  expect(briefOf(trace)).toEqual(briefOf(await loadTrace(contents)));
});

test('piled processes are counted, though their times have wrapped', async () => {
  const trace = await loadTrace(fixture('recorded/paraver/markers-seqlib-piled'));
  expect(trace.findings.find(({ kind }) => kind === 'ranks-collapsed')?.message).toMatch(/^4 processes .* rank 0/);
  expect(kindsOf(trace)).toEqual(expect.arrayContaining(['suspect-times', 'no-mpi-calls']));
  expect(Math.max(...trace.lanes.map(({ toNs }) => toNs))).toBe(787671280);
});

test.each([
  [header('9_ns', '1000000000(1:1)'), /t.prv: .*claims 1000000000 tasks; the limit/],
  [header('9_ns', '4000000(1:1)'), /t.prv: .*claims 4000000 tasks, but/],
  ['#Paraver (01/01/26 at 10:00):12', /t.prv: .*header line is damaged/],
  [INIT, /t.prv: .*#Paraver header/],
  ['', /t.prv: the file is empty/],
])('a bad header is refused: %s', async (text, message) => {
  await expect(loadTrace({ 't.prv': text })).rejects.toThrow(message);
});

test('a collective that is named again while it is open has ended', async () => {
  const events = [
    [1, 10],
    [2, 9],
    [5, 9],
    [6, 7],
    [7, 0],
    [8, 0],
  ].map(([ns, value]) => `2:1:1:1:1:${ns}:50000002:${value}\n`);
  const trace = await loadTrace({ 't.prv': `${header('9_ns', '1(1:1)')}${INIT}${events.join('')}` });
  expect(briefOf(trace).slice(1)).toEqual([
    '0 1 MPI_Allreduce 1+7',
    '0 1 MPI_Reduce 2+3',
    '0 1 MPI_Reduce 5+0',
    '0 1 MPI_Bcast 6+1',
  ]);
});

test('a collective is known to be open however many events ago it began', async () => {
  const markers = Array.from({ length: 20_000 }, (_, i) => `2:1:1:1:1:${3 + i}:1000:1\n`).join('');
  const events = `2:1:1:1:1:2:50000002:9\n${markers}2:1:1:1:1:30000:50000002:9\n`;
  const trace = await loadTrace({ 't.prv': `${header('30000_ns', '1(1:1)')}${INIT}${events}` });
  expect(briefOf(trace).slice(1)).toEqual(['0 1 MPI_Reduce 2+29998', '0 1 MPI_Reduce 30000+0']);
});

test('lines that start alike go to their own task and thread, with times of any length', async () => {
  const places = [
    [1, 1],
    [10, 1],
    [100, 1],
    [1000, 1],
    [1000, 2],
    [1000, 21],
    [1001, 1],
    [1010, 1],
  ];
  const timesNs = Array.from({ length: 15 }, (_, digits) => 2 * 10 ** digits + 1);
  const lines = timesNs.flatMap((ns) =>
    places.map(([task, thread]) => `1:123456:1:${task}:${thread}:${ns}:${ns + thread}:1\n`),
  );
  const tasks = `1010(${new Array(1010).fill('21:1')})`;
  const trace = await loadTrace({ 't.prv': `${header(`${timesNs[14]}_ns`, tasks)}${lines.join('')}` });
  expect(briefOf(trace)).toEqual(
    places.flatMap(([task, thread]) => timesNs.map((ns) => `${task - 1} ${thread} states Running ${ns - 3}+${thread}`)),
  );
});

test('a long trace reads the same when spaces send every line the slow way, and in pieces', async () => {
  const clean = contentsAt(await generatedFolder('paraver', 12, 12_000));
  const spaced = mapFiles(clean, (path, bytes) => [
    path,
    Buffer.from(bytes.toString().replace(/^(\d(?::\d+){5})/gm, '$1 ')),
  ]);
  const expected = JSON.stringify(contentOf(await loadTrace(spaced)));
  expect(expected).toContain('MPI_Waitall');
  for (const options of [{}, { pieceBytes: 100_000 }])
    expect(JSON.stringify(contentOf(await loadTrace(clean, options))) === expected).toBe(true);
});

test('a marker value beyond a double keeps its own digits each time that it comes', async () => {
  const values = Array.from({ length: 12 }, (_, i) => ['18446744073709551557', '9007199254740993'][i % 2]);
  const events = values.map((value, i) => `2:1:1:1:1:${100 + i}:1000:${value}\n`).join('');
  const trace = await loadTrace({ 't.prv': `${header('111_ns', '1(1:1)')}${INIT}${events}` });
  const [{ series, strings }] = trace.lanes;
  const { args } = pointsAt(trace, series[0].blocks[0]);
  expect(decodeArgs(args, 0, args.length, strings.texts).map(({ value }) => value)).toEqual(values);
});
