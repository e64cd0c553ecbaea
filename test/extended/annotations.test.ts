import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { decodeArgs } from '../../src/model/args.ts';
import { pointsAt } from '../../src/model/trace.ts';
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
  const trace = await loadTrace(join(cwd, 'rankline-trace'));
  expect(pointsOf(trace)).toMatchObject([{ name: 'phase', value: 7 }]);
  const [{ series, strings }] = trace.lanes.filter((lane) => lane.series.length > 0);
  const { args, argLength } = pointsAt(trace, series[0].blocks[0]);
  expect(decodeArgs(args, 0, argLength[0], strings.texts)).toEqual([{ key: 'meaning', value: 'write' }]);
}, 600_000);
