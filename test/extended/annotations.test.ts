import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { expectCaliperRegions } from '../capture/shared-checks.ts';
import { loadTrace, pointsOf } from '../support/load.ts';
import { EXEC, OPEN_MPI, ROOT, removeScratch, run, scratch } from '../support/mpi.ts';
import { condaPrefix } from './tools.ts';

afterAll(removeScratch);

// No distribution packages Caliper.
const caliper = process.env.RANKLINE_CALIPER_PREFIX;

test.skipIf(!caliper)("the real Caliper's macros become regions", () =>
  expectCaliperRegions(OPEN_MPI, [
    `-I${caliper}/include`,
    `-L${caliper}/lib`,
    '-lcaliper',
    `-Wl,-rpath,${caliper}/lib`,
  ]),
);

test("Extrae.jl's calls are recorded once, also through another copy of the library", async () => {
  const cwd = scratch();
  const copy = join(cwd, 'librankline.so');
  copyFileSync((await run([EXEC, '--print-lib'])).stdout.trim(), copy);
  const julia = [join(condaPrefix('julia'), 'bin/julia'), '--startup-file=no'];
  const job = await run([EXEC, ...julia, join(ROOT, 'test/programs/extrae.jl'), copy], { cwd });
  expect(job).toMatchObject({ status: 0, stderr: '' });
  const points = pointsOf(await loadTrace(join(cwd, 'rankline-trace')));
  expect(points).toMatchObject([{ name: 'phase', value: 7, args: { meaning: 'write' } }]);
}, 600_000);
