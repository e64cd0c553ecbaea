import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadTrace } from '../support/load.ts';
import { compile, MPICH, MPIS, OPEN_MPI, ROOT, removeScratch, run, scratch } from '../support/mpi.ts';
import { countsOf } from './inspect.ts';

afterAll(removeScratch);

const RANKLINE = [process.execPath, join(ROOT, 'dist/cli/rankline.js')];
const rankline = (args: string[], cwd = scratch()) => run([...RANKLINE, ...args], { cwd });

test.each(MPIS)("under $name, record prints the summary and returns the job's status", async (mpi) => {
  const job = await rankline(['record', '--', ...mpi.launcher, '-n', '2', await compile(mpi, 'endings.c'), 'status']);
  expect(job.status).toBe(7);
  expect(job.stderr).toMatch(/MPI_Sendrecv_replace +2 [\s\S]*rankline view rankline-trace\n$/);
});

test('--timeout ends every rank, even behind a shell script', async () => {
  const script = `${MPICH.launcher.join(' ')} -n 2 sh -c 'echo $$; exec "$0" hang' ${await compile(MPICH, 'endings.c')}; true`;
  await rankline(['config', '--lib']);
  const job = await rankline(['record', '--timeout', '3s', '--', 'sh', '-c', script]);
  expect(job.status).toBe(124);
  const pids = job.stdout.match(/^\d+$/gm) ?? [];
  expect(pids).toHaveLength(2);
  const isAlive = (pid: string) =>
    existsSync(`/proc/${pid}`) && !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z');
  expect(pids.filter(isAlive)).toEqual([]);
});

test("a signal to record ends the job, and is not taken for MPICH's success", async () => {
  const rank = `read -r _ _ _ launcher _ </proc/$PPID/stat; read -r _ _ _ record _ </proc/$launcher/stat; kill $record; sleep 60`;
  const { status } = await rankline(['record', '--', ...MPICH.launcher, '-n', '1', 'sh', '-c', rank]);
  // By chance, the launcher itself exits with 0 or with the signal's number.
  expect([15, 143]).toContain(status);
});

test.each([
  ['USR1', 0],
  ['USR2', 0],
  ['HUP', 0],
  ['TERM', 7],
])('SIG%s reaches the job, which takes %i s for its checkpoint and keeps its status', async (signal, seconds) => {
  const script = `trap 'kill $!; sleep ${seconds}; echo saved; exit 0' ${signal}; sleep 60 & kill -${signal} $PPID; wait`;
  const job = await run(['setsid', '-w', ...RANKLINE, 'record', '--', 'sh', '-c', script]);
  expect(job).toMatchObject({ status: 0, stdout: 'saved\n' });
});

test('under nohup, a hangup ends neither record nor the job', async () => {
  const job = [...RANKLINE, 'record', '--', 'sh', '-c', 'kill -HUP $PPID $$; sleep 0.5; echo alive'];
  expect(await run(['bash', '-c', 'nohup "$@"', 'bash', ...job])).toMatchObject({ status: 0, stdout: 'alive\n' });
});

test("the job has the shell's other descriptors", async () => {
  const job = [...RANKLINE, 'record', '--', 'bash', '-c', 'cat <&4 >&3; cat "$0" >&5'];
  const { stdout } = await run(['bash', '-c', 'echo a >in; "$@" <(echo b) 3>&1 4<in 5>out; cat out', 'bash', ...job]);
  expect(stdout).toBe('a\nb\n');
});

test('--no-io leaves out file I/O, and a second run goes to a new folder', async () => {
  const cwd = scratch();
  const job = [...OPEN_MPI.launcher, '-x', 'HOME', '-n', '1', await compile(OPEN_MPI, 'file_io.c')];
  await rankline(['record', '-o', 'my run/', '--no-io', '--', ...job], cwd);
  expect((await rankline(['record', '-o', 'my run', ...job], cwd)).stderr).toContain("rankline view 'my run.2'");
  const [first, second] = await Promise.all(['my run', 'my run.2'].map((name) => loadTrace(join(cwd, name))));
  expect(countsOf(first, 0, /./)).toEqual({ MPI_Init: 1, MPI_Finalize: 1 });
  expect(countsOf(second, 0, /./)).toMatchObject({ pread: 1 });
});

test('a command without MPI keeps its output and status, and leaves nothing', async () => {
  const cwd = scratch();
  const job = await rankline(['record', '--', 'sh', '-c', 'echo hello; kill -USR1 $$'], cwd);
  expect(job).toMatchObject({
    status: 138,
    stdout: 'hello\n',
    stderr: expect.stringContaining('no trace was written'),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  [['record', '--', 'no-such-launcher'], 'no-such-launcher: no such program'],
  [['record', '--timeout', 'soon', '--', 'true'], '"soon" is not a time'],
  [['config'], '--cflags'],
])('%j is bad usage', async (args, message) => {
  expect(await rankline(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('config names files that exist', async () => {
  const { stdout } = await rankline(['config', '--cflags', '--lib', '--pythonpath', '--julia', '--fortran']);
  const [flag, library, python, ...sources] = stdout.trim().split('\n');
  const files = [join(flag.slice(2), 'rankline.h'), library, join(python, 'rankline.py'), ...sources];
  expect(files.filter(existsSync)).toHaveLength(5);
});
