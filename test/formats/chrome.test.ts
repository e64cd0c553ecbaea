import { expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import { callsOf, loadSummary, loadTrace, pointsOf } from '../support/load.ts';
import { throughChrome } from './chrome-round-trip.ts';
import { briefOf, contentOf, kindsOf, pairsOf } from './inputs.ts';

const event = (ph: string, name: string, ts: number, more = {}) => ({ name, ph, ts, pid: 1, tid: 1, ...more });
const slice = (name: string, ts: number, dur: number, more = {}) => event('X', name, ts, { dur, ...more });
const load = (events: object[], options = {}) => loadTrace({ 'rank0.json': JSON.stringify(events) }, options);

test('begins and ends pair up, the end adds arguments, and a slice without an end is kept open', async () => {
  const events = [
    event('B', 'a', 0, { args: { n: 1 } }),
    event('B', 'b', 1),
    event('E', '', 2),
    event('E', '', 3, { args: { ok: 'yes' } }),
  ];
  const trace = await load([...events, event('B', 'c', 4), slice('d', 5, -1), event('i', 'last', 9), {}]);
  expect(briefOf(trace)).toEqual(['0 1 a 0+3000', '0 1 b 1000+1000', '0 1 c 4000+5000', '0 1 d 5000+4000']);
  expect(callsOf(trace)[0].args).toEqual({ n: 1, ok: 'yes' });
  expect([trace.lanes[0].openCalls.length, trace.findings]).toEqual([2, []]);
});

test('a file in reverse order reads the same', async () => {
  const events = [event('B', 'a', 0), event('B', 'b', 1), event('E', 'b', 2), event('E', 'a', 3), slice('c', 4, 1)];
  expect(contentOf(await load(events.toReversed()))).toEqual(contentOf(await load(events)));
});

test('async slices overlap freely, on a lane of their own', async () => {
  const async = (ph: string, id: string, ts: number) => event(ph, 'fetch', ts, { cat: 'net', id, tid: ts });
  const trace = await load([
    slice('main', 0, 9),
    async('b', '0x1', 1),
    async('S', '0x2', 2),
    async('e', '0x1', 3),
    async('F', '0x2', 5),
  ]);
  expect(briefOf(trace)).toEqual(['0 1 main 0+9000', '0 async fetch 1000+2000', '0 async fetch 2000+3000']);
  expect(callsOf(trace).map(({ depth }) => depth)).toEqual([0, 0, 1]);
});

test('an async slice may be ended by another process, and earlier in the file', async () => {
  const async = (ph: string, id: number, ts: number, pid: number) => event(ph, 'load', ts, { id, pid });
  const trace = await load([async('F', 1, 4, 1), async('S', 1, 0, 1), async('S', 2, 1, 1), async('F', 2, 3, 2)]);
  expect([briefOf(trace), trace.findings]).toEqual([['0 async load 0+4000', '0 async load 1000+2000'], []]);
});

test('instants are markers, and each argument of a counter is a track', async () => {
  const trace = await load([
    event('I', 'tick', 1),
    event('C', 'memory', 2, { args: { used: 1.1, free: '7' } }),
    event('C', 'load', 3, { args: { value: 4 } }),
  ]);
  expect(pointsOf(trace).map(({ kind, name, value }) => `${kind} ${name} ${value}`)).toEqual([
    'marker tick NaN',
    'counter memory used 1.1',
    'counter memory free 7',
    'counter load 4',
  ]);
});

test('flows join slices, in both forms and through steps', async () => {
  const slices = [
    slice('a', 0, 2),
    slice('b', 3, 2),
    slice('c', 6, 2, { bind_id: '0x5', flow_out: true }),
    slice('d', 9, 1, { bind_id: '0x5', flow_in: true }),
  ];
  const flow = ['s', 't', 'f'].map((ph, step) => event(ph, 'f', 1 + 3 * step, { id: 5, bp: 'e' }));
  expect(pairsOf(await load([...slices, ...flow]), OpKind.flowOut, OpKind.flowIn)).toEqual([
    '0 a > 0 b',
    '0 b > 0 c',
    '0 c > 0 d',
  ]);
});

test('a flow without bp ends on the next slice, in a file of any order', async () => {
  const slices = [slice('a', 0, 2), slice('around', 3, 9), slice('next', 6, 1), slice('same time', 20, 1)];
  const flows = [4, 20].flatMap((ts, id) => [event('s', 'f', 1, { id }), event('f', 'f', ts, { id })]);
  const events = [...slices, ...flows, event('s', 'f', 5, { id: 9 }), event('f', 'f', 5, { id: 9, bp: 'e' })];
  for (const order of [events, events.toReversed(), events.toSorted((a, b) => a.ts - b.ts)]) {
    const pairs = pairsOf(await load(order), OpKind.flowOut, OpKind.flowIn);
    expect(pairs.sort()).toEqual(['0 a > 0 next', '0 a > 0 same time', '0 around > 0 around']);
  }
});

test('nanoseconds survive an epoch time, an exponent and quotes', async () => {
  const records = [
    '1700000000000000.001, "dur": 0.002',
    '"1700000000000001.5", "dur": "1"',
    '1.700000000000003e15, "dur": 1e0',
  ];
  const text = records.map((times) => `{"name": "a", "ph": "X", "ts": ${times}}`).join('\n');
  expect(briefOf(await loadTrace({ 't.jsonl': text }))).toEqual(['0 0 a 0+2', '0 0 a 1499+1000', '0 0 a 2999+1000']);
});

test('a lost time at the very start does not become the origin', async () => {
  const trace = await load([
    slice('a', 0, 0),
    slice('a', 3, 1),
    ...[0, 1, 2].map((step) => slice('a', 17e14 + step, 1)),
  ]);
  expect([briefOf(trace).length, trace.lanes[0].totals[0].count, kindsOf(trace)]).toEqual([3, 5, ['suspect-times']]);
});

function pyTorch(rank: number, device: number) {
  const launch = { cat: 'ac2g', id: 9 };
  const gpu = { pid: device, tid: 7 };
  const events = [
    slice('PyTorch Profiler (0)', 0, 20, { pid: 'Spans', tid: 'PyTorch Profiler', cat: 'Trace' }),
    slice('gemm', 5, 3, { ...gpu, cat: 'kernel' }),
    slice('backward', 9, 1, { pid: 40, tid: 39 }),
    slice('ProfilerStep#3', 1, 10, { pid: 40, tid: 40 }),
    slice('cudaLaunchKernel', 2, 1, { pid: 40, tid: 40, cat: 'cuda_runtime' }),
    event('s', 'ac2g', 2, { ...launch, pid: 40, tid: 40 }),
    event('f', 'ac2g', 5, { ...launch, ...gpu, bp: 'e' }),
    event('M', 'thread_name', 0, { ...gpu, args: { name: 'stream 7 ' } }),
    event('M', 'thread_name', 0, { pid: 5, tid: 7, args: { name: 'unused' } }),
  ];
  const distributedInfo = {
    pg_config: [{ ranks: Array.from({ length: 3000 }, (_, index) => index) }],
    rank,
    world_size: 2,
  };
  return JSON.stringify({ schemaVersion: 1, traceEvents: events, distributedInfo }, null, 2);
}

test('a PyTorch file is one rank, whatever its name says, with GPU streams as its threads', async () => {
  const trace = await loadTrace({ 'a_rank7.pt.trace.json': pyTorch(1, 7), 'b_rank8.pt.trace.json': pyTorch(0, 0) });
  expect(trace.processes.map(({ rank, lanes }) => [rank, ...lanes.map(({ label }) => label)])).toEqual([
    [0, 'GPU 0 stream 7', 'thread 40', 'thread 39', 'PyTorch Profiler'],
    [1, 'GPU 7 stream 7', 'thread 40', 'thread 39', 'PyTorch Profiler'],
  ]);
  expect(pairsOf(trace, OpKind.flowOut, OpKind.flowIn)).toEqual([
    '0 cudaLaunchKernel > 0 gemm',
    '1 cudaLaunchKernel > 1 gemm',
  ]);
  expect(pointsOf(trace)).toMatchObject([0, 1].map((rank) => ({ rank, kind: 'step', value: 3 })));
  expect([trace.worldSize, trace.findings]).toEqual([2, []]);
});

test("the profiler's own span counts as a call, but neither it nor its instants stretch the axis", async () => {
  const events = [
    slice('PyTorch Profiler (0)', 1, 900, { pid: 'Spans', tid: 'PyTorch Profiler', cat: 'Trace' }),
    event('i', 'Iteration Start: PyTorch Profiler', 1, { pid: 'Traces', tid: 'Trace PyTorch Profiler' }),
    event('i', 'Record Window End', 999, { pid: '', tid: '' }),
    slice('work', 500, 20),
  ];
  const { durationNs, calls } = await loadSummary({
    't.json': JSON.stringify({ schemaVersion: 1, traceEvents: events }),
  });
  expect([durationNs, calls['PyTorch Profiler (0)'].count]).toEqual([20_000, [1]]);
});

test("an annotation's GPU copy is no second call, and a collective has the bytes of its input", async () => {
  const size = { 'In msg nelems': 100, dtype: 'BFloat16' };
  const events = [
    slice('record_param_comms', 1, 9, { args: size }),
    slice('nccl:all_reduce', 2, 5, { cat: 'user_annotation' }),
    slice('nccl:broadcast', 20, 5, { args: { 'Input Dims': [[3, 4], []], 'Input type': ['long int', 'Scalar'] } }),
    slice('nccl:all_reduce', 30, 9, { pid: 0, tid: 7, cat: 'gpu_user_annotation' }),
    slice('ncclDevKernel_Generic', 30, 9, { pid: 0, tid: 7, cat: 'kernel', args: size }),
  ];
  for (const order of [events, events.toReversed()]) {
    const sizes = callsOf(await load(order)).map(({ name, ops }) => `${name} ${ops.map(({ bytes }) => bytes)}`.trim());
    expect(sizes).toEqual([
      'ncclDevKernel_Generic 200',
      'record_param_comms',
      'nccl:all_reduce 200',
      'nccl:broadcast 96',
      'nccl:all_reduce (GPU)',
    ]);
  }
});

test('a call that never returned comes back unfinished from our own JSON, even inside one that ended', async () => {
  const events = [slice('solve', 1, 5), event('B', 'MPI_Recv', 2), event('i', 'last', 9)];
  const trace = await throughChrome(await load(events));
  expect(trace.lanes.flatMap(({ openCalls, strings }) => openCalls.map(({ name }) => strings.texts[name]))).toEqual([
    'MPI_Recv',
  ]);
  expect(trace.findings).toMatchObject([{ ranks: [0], evidence: ['MPI_Recv on rank 0'] }]);
});

test('without ranks, pids with slices are numbered over all files, and other pids are still shown', async () => {
  const file = (...events: object[]) => JSON.stringify({ traceEvents: events });
  const trace = await loadTrace({
    't1.json': file(
      slice('c', 0, 1, { pid: 100 }),
      slice('a', 0, 1, { pid: 9 }),
      event('C', 'heat', 0, { pid: 2, args: { value: 1 } }),
    ),
    't2.json': file(slice('b', 0, 1, { pid: 10 })),
  });
  expect(briefOf(trace)).toEqual(['0 1 a 0+1000', '1 1 b 0+1000', '2 1 c 0+1000']);
  expect([pointsOf(trace)[0].rank, kindsOf(trace)]).toEqual([0, ['rank-guessed']]);
});

test('unrelated files are not merged', async () => {
  const text = JSON.stringify([slice('a', 0, 1)]);
  for (const names of [
    ['before.json', 'after.json'],
    ['old_rank0.json', 'old_rank1.json', 'new_rank0.json', 'new_rank1.json'],
  ]) {
    await expect(loadTrace(Object.fromEntries(names.map((name) => [name, text])))).rejects.toThrow(/"choose"/);
  }
});

test('DFTracer: paths by their hash, and bytes from the result', async () => {
  const records = [
    event('M', 'HH', 0, { cat: 'dftracer', args: { name: 'node7', value: 1 } }),
    event('M', 'FH', 0, { cat: 'dftracer', args: { name: '/data/a.h5', value: 'ab12' } }),
    slice('write', 1, 1, { cat: 'POSIX', args: { fhash: 'ab12', ret: 32 } }),
    slice('fread', 3, 1, { cat: 'STDIO', args: { fname: 'b', size: 8, ret: 3 } }),
  ];
  const trace = await loadTrace(
    { 'app-1.pfw': `[\n${records.map((record) => JSON.stringify(record)).join('\n')}\n` },
    { pieceBytes: 100 },
  );
  expect(callsOf(trace).flatMap(({ ops }) => ops)).toEqual([
    { kind: OpKind.fileWrite, bytes: 32, path: '/data/a.h5' },
    { kind: OpKind.fileRead, bytes: 24, path: 'b' },
  ]);
  expect(trace.processes[0].host).toBe('node7');
});

test('large members around the events are stepped over, and what looks like an event in them is none', async () => {
  const decoy = JSON.stringify(slice('decoy', 0, 1));
  const text = JSON.stringify({
    notes: `${decoy} "traceEvents":[`.repeat(300),
    other: { traceEvents: [1] },
    traceEvents: [slice('a', 0, 1)],
    after: [decoy],
  });
  expect(briefOf(await loadTrace({ 't.json': text }, { chunkBytes: 50 }))).toEqual(['0 1 a 0+1000']);
});

test('JSON without events, deep nesting and impossible ranks are refused or skipped', async () => {
  await expect(loadTrace({ 't.json': '{"traceEvents": []}' })).rejects.toThrow(/t.json: the trace is empty/);
  await expect(loadTrace({ 't.json': pyTorch(1e9, 0) })).rejects.toThrow(/t.json: .*limit/);
  const deep = `{"name": "deep", "ph": "X", "ts": 0, "args": {"a": ${'['.repeat(1e5)}${']'.repeat(1e5)}}}`;
  const trace = await loadTrace({ 'rank0.json': `[${deep},\n${JSON.stringify(slice('a', 0, 1))}]` });
  expect([briefOf(trace), kindsOf(trace)]).toEqual([['0 1 a 0+1000'], ['skipped-records']]);
});
