import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadSummary } from '../support/load.ts';
import { compile, EXEC, MPICH, OPEN_MPI, ROOT, removeScratch, run, scratch } from '../support/mpi.ts';

afterAll(removeScratch);

const RANKLINE = [process.execPath, join(ROOT, 'dist/cli/rankline.js')];
const rankline = (args: string[], options = {}) => run([...RANKLINE, ...args], options);
const library = async () => (await run([EXEC, '--print-lib'])).stdout.trim();

/** Which of where.c's two collectives each rank made. */
async function collectivesIn(folder: string) {
  const { calls } = await loadSummary(folder);
  return `${calls.MPI_Barrier?.count ?? 0} ${calls.MPI_Allreduce?.count ?? 0}`;
}

test('MPICH jobs of one size that start together each get a folder', async () => {
  const cwd = scratch();
  const job = [...MPICH.launcher, '-n', '2', EXEC, '-o', 'run', await compile(MPICH, 'where.c')];
  await library();
  await Promise.all(['barrier', 'reduce', 'barrier', 'reduce'].map((mode) => run([...job, mode], { cwd })));
  const found = await Promise.all(readdirSync(cwd).map((folder) => collectivesIn(join(cwd, folder))));
  expect(found.sort()).toEqual(['0 1,1', '0 1,1', '1,1 0', '1,1 0']);
});

test('two records into one folder each report their own jobs, one summary for each launch', async () => {
  const cwd = scratch();
  const launch = `${MPICH.launcher} -n 2 ${await compile(MPICH, 'where.c')}`;
  const [first, second] = await Promise.all(
    [`${launch}; ${launch}`, `${launch} reduce`].map((script) =>
      rankline(['record', '-o', 'X', '--', 'sh', '-c', script], { cwd }),
    ),
  );
  const summarised = ({ stderr }) => stderr.match(/^MPI_(Barrier|Allreduce)/gm);
  expect([summarised(first), summarised(second)]).toEqual([['MPI_Barrier', 'MPI_Barrier'], ['MPI_Allreduce']]);
  expect(readdirSync(cwd)).toEqual(['X', 'X.2', 'X.3']);
});

test.each([
  ["Slurm's", ['-pmi-port'], ['SLURM_PROCID=0', 'SLURM_STEP_NUM_TASKS=3']],
  ["an outer launcher's", [], ['OMPI_COMM_WORLD_RANK=1', 'OMPI_COMM_WORLD_SIZE=3']],
])("MPI's own rank has the last word over %s", async (_, options, inherited) => {
  const cwd = scratch();
  const program = await compile(MPICH, 'where.c');
  await run(['env', ...inherited, ...MPICH.launcher, ...options, '-n', '3', EXEC, '-o', 'run', program], { cwd });
  expect(readdirSync(cwd)).toEqual(['run']);
  expect(await loadSummary(join(cwd, 'run'))).toMatchObject({
    ranks: [0, 1, 2],
    calls: { MPI_Barrier: { count: [1, 1, 1] } },
  });
});

test.each([
  { mpi: OPEN_MPI, script: 'LAUNCH -x LD_PRELOAD=libm.so.6 PROGRAM' },
  { mpi: MPICH, script: 'LAUNCH -genv LD_PRELOAD libm.so.6 PROGRAM' },
  { mpi: MPICH, script: 'export LD_PRELOAD=libm.so.6; LAUNCH PROGRAM' },
  { mpi: MPICH, script: 'LAUNCH env LD_PRELOAD=libm.so.6 PROGRAM' },
])("the user's own preload stays beside ours: $script", async ({ mpi, script }) => {
  const command = script
    .replace('LAUNCH', `${mpi.launcher.join(' ')} -n 2`)
    .replace('PROGRAM', await compile(mpi, 'where.c'));
  const job = await rankline(['record', '--', 'sh', '-c', command]);
  expect(job.stdout.match(/tool=1/g)).toHaveLength(2);
  expect(job.stderr).toMatch(/^MPI_Barrier +2 /m);
});

test("a job script keeps the shell's exported functions", async () => {
  const env = { 'BASH_FUNC_module%%': '() { echo loaded "$2"; }' };
  expect((await rankline(['record', '--', 'bash', '-c', 'module load mpi'], { env })).stdout).toBe('loaded mpi\n');
});

test.each(['sh', 'bash'])('rankline-exec under %s passes on the variables that a shell would lose', async (shell) => {
  const cwd = scratch();
  const program = join(cwd, 'n=4');
  symlinkSync('/usr/bin/env', program);
  const env = { 'BASH_FUNC_module%%': `() { echo 'a' "$1"\n}`, 'a.b': '$(x) y', IFS: ':', PS1: '> ', OPTIND: '4' };
  const { stdout, stderr } = await run([shell, EXEC, program, '-0'], { env });
  expect(stderr).toBe('');
  expect(stdout.split('\0')).toEqual(expect.arrayContaining(Object.entries(env).map((entry) => entry.join('='))));
});

test('the library asks for nothing newer than glibc 2.17', async () => {
  const path = await library();
  const symbols = execFileSync('nm', ['-D', '--undefined-only', path, path.replace('.so', '-dlsym.so')], {
    encoding: 'utf8',
  });
  const versioned = [...symbols.matchAll(/(\w+)@GLIBC_2\.(\d+)/g)];
  expect(versioned.length).toBeGreaterThan(20);
  // glibc 2.38's headers would redirect these to new symbols.
  const tooNew = versioned.filter(
    ([, name, minor]) => Number(minor) > 17 || /^(strtou?ll?|atoi|__isoc99_sscanf)$/.test(name),
  );
  expect(tooNew.map(([symbol]) => symbol)).toEqual([]);
});

test('a library that the loader would refuse is left out, and the job runs', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'future.c'), 'void future(void) {}');
  writeFileSync(join(cwd, 'future.map'), 'GLIBC_2.99 { global: future; };');
  writeFileSync(join(cwd, 'user.c'), 'void future(void); void use(void) { future(); }');
  execFileSync(
    'cc',
    ['-shared', '-nostdlib', '-Wl,-soname,libm.so.6,--version-script=future.map', 'future.c', '-o', 'future.so'],
    { cwd },
  );
  execFileSync('cc', ['-shared', '-fPIC', 'user.c', 'future.so', '-o', 'librankline.so'], { cwd });
  const job = await rankline(['record', '--', 'sh', '-c', 'exit 9'], {
    env: { RANKLINE_LIB: join(cwd, 'librankline.so') },
  });
  expect(job).toMatchObject({ status: 9, stderr: expect.stringMatching(/does not load on .*GLIBC_2\.99.*untraced/) });
});

test('a job without a trace is told the cause, and what works', async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'static.c'), 'int main(void) { return 0; }');
  execFileSync('cc', ['-static', 'static.c', '-o', 'app'], { cwd });
  const said = async (...command: string[]) => (await rankline(['record', '--', ...command], { cwd })).stderr;
  expect(await said('./app')).toContain('app is linked statically');
  expect(await said('env', '-i', 'true')).toContain('env starts the program without LD_PRELOAD');
  const byHandle = "import ctypes; mpi = ctypes.CDLL('libmpich.so.12'); mpi.MPI_Init(None, None); mpi.MPI_Finalize()";
  expect(await said(...MPICH.launcher, '-n', '1', '/usr/bin/python3', '-c', byHandle)).toMatch(
    /python3 looked its MPI functions up .* --hook-dlsym/,
  );
});

test("under ulimit -v, the summary of a large trace works, and the status is the job's", async () => {
  const job = [...MPICH.launcher, '-n', '2', await compile(MPICH, 'many_calls.c'), '300000'].join(' ');
  const limited = await run([
    'sh',
    '-c',
    `ulimit -v 2000000; exec "$@" record -- sh -c '${job}; exit 5'`,
    'sh',
    ...RANKLINE,
  ]);
  expect(limited).toMatchObject({ status: 5, stderr: expect.stringMatching(/^MPI_\w+ +\d{3},\d{3}/m) });
  expect(limited.stderr).not.toContain('did not finish');
});
