import { describe, expect, test } from 'vitest';
import { callsOf, loadSummary, openEngine } from '../support/load.ts';
import { randomOf } from '../support/random-calls.ts';
import { gpuJob } from './support/gpu-job.ts';

const WHOLE = { clock: 'aligned', range: null } as const;
const WORLD = [0, 1, 2, 3];
const ask = async (files, kind, request = WHOLE) => (await openEngine(files)).query(kind, request);
const stragglerOf = async (files) => (await loadSummary(files)).findings.find(({ kind }) => kind === 'straggler');
const fileOf = (traceEvents) => ({
  't.json': JSON.stringify({ schemaVersion: 1, distributedInfo: { rank: 0 }, traceEvents }),
});
const onGpu = (name, ts, dur, tid = 7, more = {}) => ({ ph: 'X', cat: 'kernel', name, pid: 0, tid, ts, dur, ...more });
const onHost = (name, ts, dur, more = {}) => ({ ph: 'X', cat: 'cpu_op', name, pid: 9, tid: 9, ts, dur, ...more });

describe('the table gpu', () => {
  test.each([1, 2, 3])('equals a count of every microsecond, in the run and in a range (seed %i)', async (seed) => {
    const random = randomOf(seed);
    const names = ['gemm', 'ncclDevKernel_AllReduce', 'Memcpy HtoD', 'Stream Sync'];
    const events = Array.from({ length: 60 }, (_, index) => {
      const cat = ['kernel', 'kernel', 'gpu_memcpy', 'cuda_sync'][index % 4];
      return onGpu(names[index % 4], 1 + Math.floor(random() * 900), 1 + Math.floor(random() * 30), index % 5, { cat });
    });
    const others = [onHost('gemm', 1, 990), onGpu('forward', 1, 990, 1, { cat: 'gpu_user_annotation' })];
    const engine = await openEngine(fileOf([...events, ...others]));
    for (const [from, to] of [
      [0, 2000],
      [200, 700],
    ]) {
      const runs = (name, us) =>
        events.some((event) => event.name === name && event.ts <= us && us < event.ts + event.dur);
      const moments = Array.from({ length: to - from }, (_, at) =>
        names.slice(0, 3).map((name) => runs(name, 1 + from + at)),
      );
      const isBusy = (moment) => moment.includes(true);
      const span = moments.slice(moments.findIndex(isBusy), moments.findLastIndex(isBusy) + 1);
      const nsOf = (holds) => 1000 * span.filter(holds).length;
      const { rows } = await engine.query('gpuTable', {
        clock: 'aligned',
        range: { fromNs: 1000 * from, toNs: 1000 * to },
      });
      expect(rows).toMatchObject([
        {
          spanNs: 1000 * span.length,
          idleNs: nsOf((moment) => !isBusy(moment)),
          computeNs: nsOf(([computes]) => computes),
          communicationNs: nsOf(([, communicates]) => communicates),
          exposedNs: nsOf(([computes, communicates]) => communicates && !computes),
        },
      ]);
    }
  });

  test('a kernel belongs to the step that launched it, and the time between cycles lowers no efficiency', async () => {
    const launch = (ts, correlation) =>
      onHost('cudaLaunchKernel', ts, 1, { cat: 'cuda_runtime', args: { correlation } });
    const files = fileOf([
      ...[onHost('ProfilerStep#1', 1, 9), launch(2, 1), onGpu('a', 11, 20, 7, { args: { correlation: 1 } })],
      ...[onHost('ProfilerStep#2', 10, 30), launch(12, 2), onGpu('b', 31, 5, 7, { args: { correlation: 2 } })],
      ...[onHost('ProfilerStep#9', 900, 30), launch(901, 3), onGpu('c', 905, 20, 7, { args: { correlation: 3 } })],
    ]);
    const { rows } = await ask(files, 'gpuSteps');
    expect(rows.map(({ step, computeNs }) => [step, computeNs])).toEqual([
      [1, 20_000],
      [2, 5000],
      [9, 20_000],
    ]);
    expect((await loadSummary(files)).efficiency.parallel).toBe(45 / 50);
  });

  test('a trace without kernels says so', async () => {
    expect(await ask(fileOf([onHost('a', 1, 1)]), 'gpuTable')).toEqual({
      cannotTell: expect.stringMatching(/no kernels/),
    });
  });
});

describe('the straggler', () => {
  const slowKernel = (rank, step) => [
    { kernel: 'attention', us: 4000 + 370 * step ** 2 },
    { kernel: 'gemm', us: rank === 2 ? 9000 : 6000 },
    { collective: 'all_reduce', group: WORLD },
  ];

  test.each([
    ['as recorded', {}],
    ['on an old PyTorch', { isOld: true }],
    ['without steps', { hasSteps: false }],
    ['with clocks that make another rank look late', { skewUs: [0, 250_000, -40_000, 0] }],
    ['with clocks that differ by less than a transfer', { skewUs: [0, 5000, 0, 0], transferUs: 20_000 }],
  ])('is named with its kernel, %s', async (_, options) => {
    const summary = await loadSummary(gpuJob({ ranks: 4, program: slowKernel, ...options }));
    expect(summary.clocks.offsetNs).toEqual(WORLD.map((rank) => 0 - 1000 * (options.skewUs?.[rank] ?? 0)));
    expect(summary.findings).toMatchObject([
      {
        kind: 'straggler',
        ranks: [2],
        waitNs: 3 * 4 * 3e6,
        message: expect.stringMatching(/computed 12 ms longer.* in gemm/),
      },
    ]);
  });

  test('a slow input is named, and not the kernels that run late because of it', async () => {
    const program = (rank) => [{ host: 'DataLoader', us: rank === 1 ? 5000 : 100 }, ...slowKernel(0, 0)];
    const finding = await stragglerOf(gpuJob({ ranks: 4, program }));
    expect(finding).toMatchObject({ ranks: [1], message: expect.stringMatching(/idle .* more in DataLoader/) });
  });

  test('a rank that is late because it waited in another group is not blamed', async () => {
    const program = (rank) => [
      { kernel: 'gemm', us: rank === 3 ? 9000 : 5000 },
      { collective: 'all_gather', group: rank < 2 ? [0, 1] : [2, 3] },
      { collective: 'all_reduce', group: rank % 2 ? [1, 3] : [0, 2] },
    ];
    const { rows } = await ask(gpuJob({ ranks: 4, program }), 'waitTable');
    expect(rows.map(({ rank, causedNs, lostNs }) => [rank, causedNs / 1e6, lostNs / 1e6])).toEqual([
      [3, 48, 0],
      [0, 0, 16],
      [1, 0, 16],
      [2, 0, 16],
    ]);
  });

  test('ranks that take turns at being late, or only have wrong clocks, give none', async () => {
    const program = (rank, step) => [
      { kernel: 'gemm', us: rank === step ? 7000 : 6000 },
      { collective: 'all_reduce', group: WORLD },
    ];
    expect(await stragglerOf(gpuJob({ ranks: 4, program }))).toBeUndefined();
    expect(
      await stragglerOf(gpuJob({ ranks: 4, program: () => slowKernel(0, 0), skewUs: [0, 1500, 0, 0] })),
    ).toBeUndefined();
  });
});

describe('matching', () => {
  const random = randomOf(7);
  const lengthsUs = Array.from({ length: 24 }, () => 3000 + Math.floor(random() * 9000));
  const program = (rank, step) =>
    [0, 1, 2].flatMap((at) => [
      { kernel: 'gemm', us: lengthsUs[3 * step + at] + 500 * rank },
      { collective: 'all_reduce', group: [0, 1] },
    ]);

  test.each([
    ['one window starts later and the other ends sooner', (rank, at) => at === (rank ? 0 : 23), 22],
    ['both files are thinned out', (rank, at) => at % 3 === rank, 8],
  ])('finds the true partners when %s', async (_, isDropped, count) => {
    for (const more of [{}, { hasSteps: false }, { hasSteps: false, skewUs: [0, 30_000] }]) {
      const { rows } = await ask(
        gpuJob({ ranks: 2, steps: 8, program, isDropped, isOld: true, ...more }),
        'gpuCollectives',
      );
      const matched = rows.filter(({ ranks }) => ranks.length === 2).map(({ lastRank, waitNs }) => [lastRank, waitNs]);
      expect(matched).toEqual(Array(count).fill([1, 500_000]));
    }
  });

  test("bandwidth is reckoned as nccl-tests does, from the last member's kernel", async () => {
    const both = (rank) =>
      ['all_reduce', 'all_gather'].flatMap((collective) => [
        { kernel: 'a', us: 100 + 900 * rank },
        { collective, group: WORLD },
      ]);
    const { rows } = await ask(gpuJob({ ranks: 4, steps: 1, program: both }), 'gpuCollectives');
    expect(rows).toMatchObject([
      { operation: 'all_reduce', bytes: 4e6, transferNs: 2e6, bytesPerSecond: 2e9, busBytesPerSecond: 3e9 },
      { operation: 'all_gather', bytes: 4e6, transferNs: 2e6, bytesPerSecond: 8e9, busBytesPerSecond: 6e9 },
    ]);
  });

  test('a kernel leads to its launch and its fellow members, and an operator to its kernels', async () => {
    const engine = await openEngine(gpuJob({ ranks: 2, steps: 1, program }));
    const { trace } = engine.current;
    const partnersOf = (name) => {
      const call = callsOf(trace).find((own) => own.name === name);
      const lane = trace.lanes.findIndex(({ key }) => key === call.thread);
      const row = callsOf(trace)
        .filter((own) => own.thread === call.thread)
        .findIndex((own) => own.name === name);
      return engine.query('partners', { clock: 'aligned', id: { lane, row } });
    };
    expect(await partnersOf('gemm')).toMatchObject({
      partners: [{ role: 'launch', name: 'cudaLaunchKernel', startNs: 0 }],
      sentence: expect.stringMatching(/Launched in aten::gemm/),
    });
    expect(await partnersOf('aten::gemm')).toMatchObject({ partners: [{ role: 'kernel', name: 'gemm', startNs: 0 }] });
    expect(await partnersOf('ncclDevKernel_Generic')).toMatchObject({
      partners: [
        { role: 'member', rank: 1 },
        { role: 'launch', rank: 0 },
      ],
      waitNs: 500_000,
      sentence: expect.stringMatching(/Rank 1 came last.* computed .* gemm/),
    });
  });
});

describe('a job on Gloo', () => {
  /** Rank 2 loads for 80 ms and the others for 5. Its clock is 3 s ahead. Collectives run on threads of their own. */
  const fileOfRank = (rank) => {
    const [fromUs, loadUs] = rank === 2 ? [4e6, 80_000] : [1e6, 5000];
    const steps = [0, 1, 2, 3].flatMap((step) => {
      const ts = fromUs + 90_000 * step;
      return [
        onHost(`ProfilerStep#${step}`, ts, 90_000),
        onHost('load', ts, loadUs),
        onHost('<built-in function sleep>', ts + 1, loadUs - 2),
        onHost('gloo:all_reduce', ts + loadUs, 82_000 - loadUs, { tid: 10 + (step % 2) }),
      ];
    });
    const traceEvents = [onHost('train.py(1): <module>', fromUs, 360_000), ...steps];
    return JSON.stringify({ schemaVersion: 1, distributedInfo: { rank, world_size: 3 }, traceEvents });
  };
  const files = Object.fromEntries([0, 1, 2].map((rank) => [`job/rank${rank}.json`, fileOfRank(rank)]));

  test('has no efficiency, but names its straggler and what that did', async () => {
    const { efficiency, findings, clocks } = await loadSummary(files);
    expect(efficiency.parallel).toBeNull();
    expect(findings).toMatchObject([
      { kind: 'straggler', ranks: [2], message: expect.stringContaining('in <built-in function sleep>, within load') },
    ]);
    expect(clocks.offsetNs[2] - clocks.offsetNs[0]).toBeCloseTo(-3e9, -6);
    expect(findings[0].waitNs).toBeCloseTo(2 * 4 * 75e6, -7);
  });

  test('gives no useful time', async () => {
    expect((await ask(files, 'rankTimes')).efficiency).toEqual({ cannotTell: expect.any(String) });
  });
});

test("MTIA's events are a device's work", async () => {
  const events = [onGpu('fc', 1, 30), onGpu('dma_request', 41, 10), onGpu('event_record', 61, 5), onGpu('add', 91, 10)];
  const { rows } = await ask(fileOf(events.map((event) => ({ ...event, cat: 'mtia_ccp_events' }))), 'gpuTable');
  expect(rows).toMatchObject([{ spanNs: 100_000, computeNs: 40_000, copyNs: 10_000, idleNs: 50_000 }]);
});
