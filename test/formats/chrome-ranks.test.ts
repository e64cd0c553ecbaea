// Which rank a Chrome record belongs to, in the layouts that tools and clusters really leave.
import { expect, test } from 'vitest';
import { OpKind } from '../../src/model/ops.ts';
import { callsOf, loadTrace } from '../support/load.ts';
import { briefOf, kindsOf, pairsOf } from './inputs.ts';

const slice = (name, ts, more = {}) => ({ ph: 'X', name, ts, dur: 5, pid: 50, tid: 50, ...more });
const named = (pid, name) => ({ ph: 'M', name: 'process_name', pid, args: { name } });
const plain = (...traceEvents) => JSON.stringify({ traceEvents });
const pyTorch = (rank, worldSize, traceEvents, more = {}) =>
  JSON.stringify({ schemaVersion: 1, ...more, distributedInfo: { rank, world_size: worldSize }, traceEvents });
const filesNamed = (paths, textOf) => Object.fromEntries(paths.map((path, index) => [path, textOf(index)]));
const namesByRank = (trace) => callsOf(trace).map(({ rank, name }) => `${rank} ${name}`);
const rowsOf = (trace) =>
  trace.processes.map(({ rank, label, lanes }) => [rank, label, ...lanes.map((lane) => lane.label)]);

test.each([
  [
    ['x-rank[8].1708.json', 'x-rank[10].1700.json'],
    [8, 10],
  ],
  [
    ['t_3-of-8.json', 't_5-of-8.json'],
    [3, 5],
  ],
  [
    ['t-00001-of-00002.json', 't-00002-of-00002.json'],
    [0, 1],
  ],
  [
    ['per_rank_job77_2.json', 'per_rank_job77_5.json'],
    [2, 5],
  ],
  [
    ['lora_rank8_0.json', 'lora_rank8_1.json'],
    [0, 1],
  ],
  [
    ['local_rank0_rank0.json', 'local_rank0_rank8.json'],
    [0, 8],
  ],
  [
    ['run/rank_2/trace.json', 'run/rank_10/trace.json'],
    [2, 10],
  ],
  [
    ['run/rank1/out/local_rank0.json', 'run/rank4/out/local_rank0.json'],
    [1, 4],
  ],
  [
    ['run/a/rank0.json', 'run/a/rank1.json', 'run/b/rank2.json'],
    [0, 1, 2],
  ],
  [
    ['run/h1/rank0/t.json', 'run/h1/rank1/t.json', 'run/h2/rank2/t.json'],
    [0, 1, 2],
  ],
])('the names %j give the ranks %j', async (paths, ranks) => {
  const trace = await loadTrace(filesNamed(paths, (index) => plain(slice(`f${index}`, 1, { pid: 90 - index }))));
  expect(namesByRank(trace)).toEqual(ranks.map((rank, index) => `${rank} f${index}`));
  expect(kindsOf(trace)).not.toContain('rank-guessed');
});

test.each(['lora_rank8', 'part-4-of-48'])('the folder %s around all files names no rank', async (folder) => {
  const trace = await loadTrace(
    filesNamed([`${folder}/t7.json`, `${folder}/t9.json`], (pid) => plain(slice('a', 1, { pid }))),
  );
  expect([namesByRank(trace), kindsOf(trace)]).toEqual([['0 a', '1 a'], ['rank-guessed']]);
});

test('folders of hosts are one run, even behind a long list of GPUs', async () => {
  const deviceProperties = Array.from({ length: 8 }, (_, id) => ({ id, name: 'x'.repeat(600) }));
  const paths = [
    'r/alpha/a_1.5.pt.trace.json',
    'r/alpha/a_2.5.pt.trace.json',
    'r/beta/b_1.5.pt.trace.json',
    'r/beta/b_2.5.pt.trace.json',
  ];
  const trace = await loadTrace(filesNamed(paths, (rank) => pyTorch(rank, 4, [slice('a', 1)], { deviceProperties })));
  expect([trace.title, trace.processes.length, trace.findings]).toEqual(['r', 4, []]);
});

test.each([
  ['the same ranks', [0, 0], [2, 2]],
  ['different worlds', [0, 1], [2, 4]],
])('folders with %s are different runs', async (_, ranks, worlds) => {
  const files = filesNamed(['r/before/t.json', 'r/after/t.json'], (i) =>
    pyTorch(ranks[i], worlds[i], [slice('a', 1 + 90 * i)]),
  );
  await expect(loadTrace(files)).rejects.toThrow(/"choose"/);
});

test.each([
  [['w_1.900.pt.trace.json', 'w_2.900.pt.trace.json', 'w_1.1000.pt.trace.json', 'w_2.1000.pt.trace.json']],
  [
    [
      'p/iteration_10/rank0_t.json',
      'p/iteration_10/rank1_t.json',
      'p/iteration_20/rank0_t.json',
      'p/iteration_20/rank1_t.json',
    ],
  ],
  [['p/rank0/step9.json', 'p/rank1/step9.json', 'p/rank0/step10.json', 'p/rank1/step10.json']],
])('the profiling cycles %j continue the threads of their rank', async (paths) => {
  const cycle = (index) => [slice(`ProfilerStep#${index >> 1}`, 1 + 100 * (index >> 1))];
  const trace = await loadTrace(filesNamed(paths, (index) => pyTorch(index % 2, 2, cycle(index))));
  expect(briefOf(trace)).toEqual(
    [0, 1].flatMap((rank) => [`${rank} 50 ProfilerStep#0 0+5000`, `${rank} 50 ProfilerStep#1 100000+5000`]),
  );
  expect([trace.lanes.length, trace.findings]).toEqual([2, []]);
});

test('cycles may have their own base times or pids, but files that overlap are duplicates', async () => {
  const load = (second, baseTimeNanoseconds) =>
    loadTrace({
      'a1.json': pyTorch(0, 1, [slice('a', 1)], { baseTimeNanoseconds: 1e6 }),
      'a2.json': pyTorch(0, 1, [second], { baseTimeNanoseconds }),
    });
  for (const pid of [50, 51]) {
    const trace = await load(slice('b', 1, { pid, tid: pid }), 2e6);
    expect([callsOf(trace).map(({ startNs }) => startNs), trace.processes.length, trace.findings]).toEqual([
      [0, 1e6],
      1,
      [],
    ]);
  }
  expect(kindsOf(await load(slice('b', 1), 1e6))).toEqual(['duplicate-rank']);
});

test('the cycles of a worker that states no rank are one rank', async () => {
  const paths = ['n1_7.100.pt.trace.json', 'n1_7.200.pt.trace.json', 'n2_7.300.pt.trace.json'];
  const text = (index) => JSON.stringify({ schemaVersion: 1, traceEvents: [slice(`f${index}`, 1 + 100 * index)] });
  expect(namesByRank(await loadTrace(filesNamed(paths, text)))).toEqual(['0 f0', '0 f1', '1 f2']);
});

test.each([
  [
    ['[TP02]', '[TP03]'],
    [2, 3],
  ],
  [
    ['[TP00-PP00]', '[TP01-PP00]', '[TP00-PP01]', '[TP01-PP01]'],
    [0, 1, 2, 3],
  ],
  [
    ['[TP00-DP00-EP00]', '[TP01-DP00-EP01]', '[TP02-DP01-EP00]'],
    [0, 1, 2],
  ],
  [
    ['[tp0]', '[tp1]'],
    [0, 1],
  ],
  [
    ['[rank 4]', '[rank 12]'],
    [4, 12],
  ],
])('a file merged from %j has those ranks, and their flows stay apart', async (labels, ranks) => {
  const events = labels.flatMap((label) => {
    const [host, gpu] = [{ pid: `${label} 50` }, { pid: `${label} 0`, tid: 7 }];
    const flow = { cat: 'ac2g', id: 1, name: 'ac2g' };
    return [
      slice('launch', 1, host),
      slice(label, 9, { ...gpu, cat: 'kernel' }),
      { ...slice('', 1, host), ...flow, ph: 's' },
      { ...slice('', 9, gpu), ...flow, ph: 'f', bp: 'e' },
    ];
  });
  const trace = await loadTrace({ 'merged_rank0.json': pyTorch(0, 2, events) });
  expect(pairsOf(trace, OpKind.flowOut, OpKind.flowIn)).toEqual(
    ranks.map((rank, i) => `${rank} launch > ${rank} ${labels[i]}`),
  );
  expect(rowsOf(trace)[0].slice(2)).toEqual(['GPU 0 stream 7', 'thread 50']);
});

test('labels in process names are ranks too, but one label is no merge', async () => {
  const pids = [named(1, 'Rank 1 CPU'), named(2, 'Rank 0 CPU'), named(3, 'Rank 1 GPU')];
  const merged = await loadTrace({ 't.json': plain(...pids, ...[1, 2, 3].map((pid) => slice(`p${pid}`, 1, { pid }))) });
  expect([namesByRank(merged), merged.findings]).toEqual([['0 p2', '1 p1', '1 p3'], []]);
  const single = await loadTrace({ 't.json': pyTorch(5, 8, [named(50, 'scheduler_TP1'), slice('a', 1)]) });
  expect(rowsOf(single)).toEqual([[5, 'scheduler_TP1', 'thread 50']]);
});

test("SGLang's merged file beside the files that it was made from adds nothing", async () => {
  const files = filesNamed(['17.5-TP-0.trace.json', '17.5-TP-1.trace.json'], (rank) =>
    pyTorch(rank, 2, [slice('a', 1)]),
  );
  const merged = plain(slice('a', 1, { pid: '[TP00] 50' }), slice('a', 1, { pid: '[TP01] 50' }));
  expect(namesByRank(await loadTrace({ ...files, 'merged-17.5.trace.json': merged }))).toEqual(['0 a', '1 a']);
});

test.each([
  [
    'rocprof',
    ['CPU HIP API', 'COPY', 'GPU0', 'Markers and Ranges'],
    'work',
    ['GPU0', 'COPY', 'CPU HIP API', 'Markers and Ranges'],
  ],
  ['other tools', ['host threads', 'CUDA API', 'GPU 0 (A100)'], 'work', ['GPU 0 (A100)', 'host threads', 'CUDA API']],
  ['XLA', ['/host:CPU', '/device:GPU:0'], 'work', ['/device:GPU:0', '/host:CPU']],
  [
    'Horovod',
    ['fc.weight', 'lora_rank_4', 'lora_rank_8'],
    'NEGOTIATE_ALLREDUCE',
    ['fc.weight', 'lora_rank_4', 'lora_rank_8'],
  ],
])('the tracks of %s are the threads of one rank', async (_, tracks, name, threads) => {
  const text = plain(
    ...tracks.flatMap((track, pid) => [named(pid, track), slice(`${name}${'X'.repeat(pid)}`, 1, { pid })]),
  );
  const trace = await loadTrace({ 'r.0.json': text, 'r.1.json': text });
  expect([rowsOf(trace), kindsOf(trace)]).toEqual([
    [0, 1].map((rank) => [rank, undefined, ...threads]),
    ['rank-guessed'],
  ]);
});

test('processes with other names are ranks, and keep those names', async () => {
  const text = plain(
    named(1, 'Browser'),
    named(2, 'GPU Process'),
    slice('a', 1, { pid: 1 }),
    slice('b', 1, { pid: 2 }),
  );
  expect(rowsOf(await loadTrace({ 't.json': text }))).toEqual([
    [0, 'Browser', 'thread 50'],
    [1, 'GPU Process', 'thread 50'],
  ]);
});

const many = Array.from({ length: 400 }, (_, at) => slice('a', 1 + 9 * at));
test.each([
  ['after the events', (rank) => ({ traceEvents: many, distributedInfo: { rank, world_size: 2 } })],
  [
    'after the process groups',
    (rank) => ({ distributedInfo: { pg_config: [{ ranks: [0, 1] }], rank, world_size: 2 }, traceEvents: many }),
  ],
])('files that state their rank %s are one run', async (_, contentOf) => {
  for (const paths of [
    ['r/b/t.json', 'r/a/t.json'],
    ['r/b.json', 'r/a.json'],
  ]) {
    const trace = await loadTrace(
      filesNamed(paths, (rank) => JSON.stringify({ schemaVersion: 1, ...contentOf(rank) })),
    );
    expect([trace.processes.map(({ file }) => file), trace.findings]).toEqual([paths, []]);
  }
});

test("JAX's copy for Perfetto is no second trace", async () => {
  const files = filesNamed(['p/perfetto_trace.json', 'p/node.trace.json'], () => plain(slice('a', 1)));
  expect(namesByRank(await loadTrace(files))).toEqual(['0 a']);
});
