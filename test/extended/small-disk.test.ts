// A real disk of 16 MiB, which only root can mount.
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadSummary } from '../support/load.ts';
import { compile, EXEC, OPEN_MPI, removeScratch, run, scratch } from '../support/mpi.ts';

afterAll(removeScratch);

const ON_SMALL_DISK = 'mkdir disk && mount -t tmpfs -o size=16m none disk && cd disk && "$@" && du -sk t && cp -r t ..';

test.skipIf(process.getuid?.() !== 0).each([
  [1, 1, 8192],
  [14_000, 1, 2384],
  [14_000, 3500, 2384],
])('a job writes %i KiB in %i pieces beside its trace, which takes at most %i KiB', async (kib, pieces, mostKib) => {
  const cwd = scratch();
  const job = [
    ...OPEN_MPI.launcher,
    '-n',
    '2',
    EXEC,
    '-o',
    't',
    await compile(OPEN_MPI, 'disk_filler.c'),
    `${kib}`,
    `${pieces}`,
  ];
  const { status, stdout, stderr } = await run(['unshare', '--mount', 'sh', '-c', ON_SMALL_DISK, 'sh', ...job], {
    cwd,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(Number.parseInt(stdout, 10)).toBeLessThanOrEqual(mostKib);
  const { calls, findings } = await loadSummary(join(cwd, 't'));
  expect(calls.MPI_Barrier.count).toEqual([1_000_002, 1_000_002]);
  expect(findings.find(({ kind }) => kind === 'dropped-events')?.message).toContain('room on its disk');
  expect(findings.filter(({ kind, severity }) => severity === 'error' || /skipped|truncated/.test(kind))).toEqual([]);
});
