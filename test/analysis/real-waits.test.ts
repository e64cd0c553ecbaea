import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { HeaderAt } from '../../src/formats/rankline/format.ts';
import { parseHeader } from '../../src/formats/rankline/header.ts';
import { checkLiveness, isRecent } from '../../src/formats/rankline/liveness.ts';
import { callsOf, loadSummary, loadTrace, rankline } from '../support/load.ts';
import { allReady, compile, OPEN_MPI, record, removeScratch, scratch } from '../support/mpi.ts';
import { engineOf, told } from './support/mpi-text.ts';
import { MS, WHOLE } from './support/waits.ts';

afterAll(removeScratch);

describe('rank 0 sleeps for 400 ms, and is charged with the waiting of both others', () => {
  const MODES = ['chain', 'poll', 'probe', 'iprobe', 'receiver', 'scatterv', 'fence', 'file', 'epoch'];
  let trace: Awaited<ReturnType<typeof loadTrace>>;
  let engine: Awaited<ReturnType<typeof engineOf>>;
  beforeAll(async () => {
    trace = await loadTrace((await record(OPEN_MPI, 3, [await compile(OPEN_MPI, 'late.c'), ...MODES])).folder);
    engine = await engineOf(trace);
  }, 120_000);

  test.each([
    ['chain', 'lateSenderNs'],
    ['poll', 'lateSenderNs'],
    ['probe', 'lateSenderNs'],
    ['iprobe', 'lateSenderNs'],
    ['receiver', 'lateReceiverNs'],
    ['scatterv', 'collectiveNs'],
    ['fence', 'collectiveNs'],
    ['file', 'collectiveNs'],
    ['epoch', 'oneSidedNs'],
    ['finalize', 'collectiveNs'],
  ] as const)('%s', async (mode, column) => {
    const [region] = callsOf(trace).filter(({ name, rank }) => name === mode && rank === 0);
    const range = { fromNs: region.startNs, toNs: region.startNs + region.durationNs };
    const [first] = (await told(engine.query('waitTable', { ...WHOLE, range }))).rows;
    // On a busy machine, the others may come late too.
    expect([first.rank, first[column] > 550 * MS]).toEqual([0, true]);
  });
});

describe('a hybrid job that hangs, and is stopped', { timeout: 120_000 }, () => {
  const errorOf = async (mode: string) => {
    const program = await compile(OPEN_MPI, 'hybrid_hang.c', ['-fopenmp']);
    const { folder } = await record(OPEN_MPI, 2, [program, mode], { killWhen: allReady(2), settleMs: 1500 });
    const [error] = (await loadSummary(folder)).findings;
    return { ranks: error.ranks, text: [error.message, ...(error.evidence ?? []), error.advice].join('\n') };
  };

  test('on a tag, gives the thread, the peer, the time and the message that nearly matches', async () => {
    const { text } = await errorOf('tag');
    expect(text).toMatch(/rank 0, thread 1, has been for [\d.]+ m?s in MPI_Recv from rank 1, tag 7/);
    expect(text).toContain('rank 1 called MPI_Send of 4 B to rank 0, tag 1, but rank 0 asks for tag 7');
    expect(text).not.toContain('crash');
  });

  test('on a lock, says that the rank was alive', async () => {
    const { ranks, text } = await errorOf('lock');
    expect(text).toContain(
      'Rank 0 was alive, outside MPI, after MPI_Init_thread; rank 1 waits in MPI_Barrier for rank 0.',
    );
    expect([ranks, /crash/.test(text)]).toEqual([[0], false]);
  });
});

test('a healthy job that runs is no error, and a rank whose heartbeat stops is', { timeout: 120_000 }, async () => {
  const cwd = scratch();
  const folder = join(cwd, 'trace');
  const diagnose = () => {
    const { status, stdout } = rankline(['diagnose', folder, '--json']);
    const findings: { kind: string; ranks: number[]; message: string }[] = JSON.parse(stdout).findings;
    return { status, verdict: findings.find(({ kind }) => /running|unfinished|deadlock/.test(kind)) };
  };
  const whileRunning = async () => {
    expect(diagnose()).toMatchObject({ status: 0, verdict: { kind: 'still-running' } });
    process.kill((await loadTrace(folder)).processes[1].pid as number, 'SIGSTOP');
    await expect.poll(diagnose, { interval: 2500, timeout: 60_000 }).toMatchObject({
      status: 1,
      verdict: {
        kind: 'unfinished-rank',
        ranks: [1],
        message: expect.stringMatching(/^The heartbeat of rank 1 stopped [\d.]+ m?s ago/),
      },
    });
  };
  await record(OPEN_MPI, 4, [await compile(OPEN_MPI, 'faults.c'), 'endless'], {
    cwd,
    killWhen: allReady(4),
    whileRunning,
  });
});

describe('a job that was killed a moment ago is not said to run', { timeout: 120_000 }, () => {
  const killed = async (ranks: number) => {
    const program = await compile(OPEN_MPI, 'faults.c');
    return (await record(OPEN_MPI, ranks, [program, 'endless'], { killWhen: allReady(ranks) })).folder;
  };
  const endingsOf = async (folder: string) => new Set((await loadTrace(folder)).processes.map(({ ending }) => ending));

  test('with so many ranks that not every file is sniffed', async () => {
    expect(await endingsOf(await killed(18))).toEqual(new Set(['cut']));
  });

  test('with a last beat that comes after its files were first seen', async () => {
    const path = join(await killed(2), 'rank-0.rkl');
    const head = readFileSync(path);
    const last = Buffer.from(head);
    last.writeBigInt64LE(head.readBigInt64LE(HeaderAt.lastAliveNs) + 1000n, HeaderAt.lastAliveNs);
    const seen = { file: { path }, head, isSeekable: true };
    const files = { range: () => [last] };
    expect(isRecent(parseHeader(head, path), Date.now())).toBe(true);
    expect(await checkLiveness([seen], files)).toMatchObject({ isRunning: false });
  });
});
