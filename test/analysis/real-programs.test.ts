import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { loadSummary, rankline } from '../support/load.ts';
import {
  allReady,
  compile,
  EXEC,
  MPIS,
  OPEN_MPI,
  ROOT,
  type RunOptions,
  record,
  removeScratch,
  run,
  scratch,
} from '../support/mpi.ts';
import { verdicts } from './support/mpi-text.ts';

afterAll(removeScratch);

const HANG = { killWhen: allReady(4), settleMs: 1200 };

describe.each(MPIS)('$name', { timeout: 120_000 }, (mpi) => {
  const recorded = async (args: string[], options: RunOptions = {}) =>
    (await record(mpi, 4, [await compile(mpi, 'faults.c'), ...args], options)).folder;
  const summaryOf = async (args: string[], options: RunOptions = {}) => loadSummary(await recorded(args, options));

  test.each<[string, RunOptions, string[]]>([
    ['small-sends', {}, ['unsafe-send 0,1']],
    ['wrong-tag', HANG, ['deadlock 3']],
    ['mismatch', HANG, ['collective-mismatch 0,1,2,3']],
    ['crash', {}, ['unfinished-rank 2 blocked 0,1,3']],
    ['spin', HANG, ['unfinished-rank 3 blocked 0,1,2']],
    ['file', HANG, ['deadlock 0,1 blocked 2,3']],
  ])('%s', async (name, options, expected) => {
    expect(verdicts((await summaryOf([name], options)).findings)).toEqual(expected);
  });

  test('large sends deadlock, while the job runs and after it is killed', async () => {
    const cwd = scratch();
    let live: string[] = [];
    const whileRunning = async () => {
      live = verdicts((await loadSummary(join(cwd, 'trace'))).findings);
    };
    const folder = await recorded(['large-sends'], { ...HANG, cwd, whileRunning });
    const json = rankline(['diagnose', folder, '--json']);
    expect([json.status, verdicts(JSON.parse(json.stdout).findings), live]).toEqual([
      1,
      ['deadlock 0,1 blocked 2,3'],
      ['deadlock 0,1 blocked 2,3'],
    ]);
    expect(rankline(['diagnose', folder]).stdout).toContain('rank 0 is in MPI_Send of 1 MiB to rank 1, tag 7');
  });

  test('a fatal error inside a receive is no deadlock', async () => {
    const errors = (await summaryOf(['fatal-error'])).findings.filter(({ severity }) => severity === 'error');
    expect(errors.map(({ kind, ranks }) => [kind, ranks.includes(1)])).toEqual([
      ['mpi-error', true],
      ['unfinished-rank', true],
    ]);
  });

  test('a healthy job that is killed is only unfinished', async () => {
    const { findings } = await summaryOf(['endless'], { killWhen: allReady(4), settleMs: 200 });
    expect(verdicts(findings)).toEqual([expect.stringMatching(/^unfinished-rank /)]);
  });

  test('a planted straggler is named first', async () => {
    const { findings } = await summaryOf(['straggler']);
    const found = findings.find(({ kind }) => kind === 'straggler' || kind === 'late-sender');
    expect([found?.ranks[0], verdicts(findings)]).toEqual([2, []]);
    expect(found?.waitNs).toBeGreaterThan(3e8);
  });

  test('the healthy twins raise nothing, and all their messages are matched', async () => {
    const folder = await recorded(['all', 'healthy']);
    const { findings, messages, clocks } = await loadSummary(folder);
    expect([verdicts(findings), messages?.sent, messages?.matched, clocks.method]).toEqual([[], 66, 66, 'none']);
    expect(rankline(['diagnose', folder]).status).toBe(0);
  });

  test('a skewed clock is found and corrected', async () => {
    const cwd = scratch();
    const [program, skew] = await Promise.all([
      compile(mpi, 'faults.c'),
      compile(mpi, 'skewed_clock.c', ['-shared', '-fPIC']),
    ]);
    const rank = [EXEC, '-o', join(cwd, 'trace'), program, 'straggler', 'healthy'];
    await run(
      [
        ...mpi.launcher,
        '-n',
        '2',
        ...rank,
        ':',
        '-n',
        '1',
        'env',
        `LD_PRELOAD=${skew}`,
        ...rank,
        ':',
        '-n',
        '1',
        ...rank,
      ],
      { cwd },
    );
    const { clocks, findings, durationNs } = await loadSummary(join(cwd, 'trace'));
    expect([verdicts(findings), clocks.method]).toEqual([[], 'collectives+messages']);
    expect(Math.abs(clocks.offsetNs[2] + 500e9)).toBeLessThanOrEqual((clocks.uncertaintyNs[2] ?? -1) + 1e5);
    for (const other of [0, 1, 3])
      expect(Math.abs(clocks.offsetNs[other])).toBeLessThanOrEqual(clocks.uncertaintyNs[other] ?? -1);
    expect(durationNs).toBeLessThan(100e9);
  });
});

test('LAMMPS raises nothing, and all its messages are matched', { timeout: 120_000 }, async () => {
  const input = join(ROOT, 'test/programs/melt.lammps');
  const job = await record(OPEN_MPI, 4, ['lmp', '-in', input, '-var', 'steps', '20', '-screen', 'none']);
  const { findings, messages } = await loadSummary(job.folder);
  expect(verdicts(findings)).toEqual([]);
  expect(messages?.sent).toBeGreaterThan(500);
  expect(messages?.matched).toBe(messages?.sent);
});
