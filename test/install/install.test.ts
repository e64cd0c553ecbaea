import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { ROOT, rankline, scratchFolder } from '../support/load.ts';
import { compile, MPICH, removeScratch } from '../support/mpi.ts';

const INSTALL_MS = 480_000;
const NOT_SOURCE = /^(node_modules|dist|test|\.git|\.cache|capture\/build)$/;
const QUICK = ['--prefer-offline', '--no-audit', '--no-fund'];

afterAll(removeScratch);

/** Without what `npm test` tells its children about this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local_prefix)|NODE_ENV$|VITEST)/.test(name),
  ),
);

function run(cwd: string, command: string, args: string[], more = {}) {
  return promisify(execFile)(command, args, { cwd, env: { ...env, ...more }, timeout: INSTALL_MS });
}

/** The sources as a fresh clone has them, and an empty folder to work in. */
function freshFolders() {
  const home = scratchFolder();
  const [checkout, work] = [join(home, 'checkout'), join(home, 'work')];
  cpSync(ROOT, checkout, { recursive: true, filter: (path) => !NOT_SOURCE.test(relative(ROOT, path)) });
  mkdirSync(work);
  return { checkout, work };
}

async function expectEveryCommandToRun(bin: string, work: string) {
  const command = join(bin, 'rankline');
  const program = await compile(MPICH, 'installed.c');
  const cache = { RANKLINE_CACHE: join(work, '../cache') };
  await run(
    work,
    command,
    ['record', '-o', 'run1', '--timeout', '100s', '--', 'mpirun.mpich', '-n', '2', program],
    cache,
  );
  await run(
    work,
    'timeout',
    ['100', 'mpirun.mpich', '-n', '2', join(bin, 'rankline-exec'), '-o', 'run2', program],
    cache,
  );
  await run(work, command, ['share', 'run2', '-o', 'run2.html']);
  for (const trace of ['run1', 'run2.html']) {
    const summary = JSON.parse((await run(work, command, ['summary', trace, '--json'])).stdout);
    expect(summary).toMatchObject({
      ranks: [0, 1],
      calls: { MPI_Barrier: { count: [1, 1] } },
      markers: { 7: { count: [1, 1] } },
    });
  }
  await run(work, command, ['render', 'run1', '-o', 'run1.png', '--width', '640']);
  expect(PNG.sync.read(readFileSync(join(work, 'run1.png'))).width).toBe(640);
  const paths = (await run(work, command, ['config', '--cflags', '--pythonpath', '--julia', '--fortran'])).stdout;
  const [include, python, ...files] = paths.trim().replace('-I', '').split('\n');
  for (const path of [`${include}/rankline.h`, `${python}/rankline.py`, ...files])
    expect(readFileSync(path, 'utf8')).toMatch(/event/);

  const server = spawn(command, ['view', 'run1', '--port', '0', '--no-open'], { cwd: work, env });
  onTestFinished(() => void server.kill());
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const script = /src="(.*?\.js)"/.exec(await (await fetch(url)).text())?.[1] ?? '';
  for (const path of [script, 'samples/index.json']) expect((await fetch(new URL(path, url))).status).toBe(200);
}

test('the package from npm pack works outside the checkout', { timeout: INSTALL_MS }, async () => {
  const { checkout, work } = freshFolders();
  symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
  const name = (await run(checkout, 'npm', ['pack', '--silent'])).stdout.trim();
  await run(work, 'npm', ['init', '--yes']);
  await run(work, 'npm', ['install', ...QUICK, join(checkout, name)]);
  rmSync(checkout, { recursive: true });
  await expectEveryCommandToRun(join(work, 'node_modules/.bin'), work);
});

test('so does a global install from a git URL', { timeout: INSTALL_MS }, async () => {
  const { checkout, work } = freshFolders();
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'All']]) await run(checkout, 'git', args);
  await run(work, 'npm', ['install', '--global', '--prefix', work, ...QUICK, `git+${pathToFileURL(checkout)}`]);
  rmSync(checkout, { recursive: true });
  await expectEveryCommandToRun(join(work, 'bin'), work);
});

test('every command has help with an example of itself', async () => {
  const { stdout } = rankline(['--help']);
  const names = [...stdout.split('Commands:')[1].matchAll(/^ {2}(\w+) \[options\]/gm)].map((match) => match[1]);
  expect(names).toEqual(
    expect.arrayContaining('view record config summary diagnose render share convert index'.split(' ')),
  );
  for (const name of names)
    expect(rankline([name, '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(`Examples?:\\n.*rankline ${name} `),
    });
  expect((await run(ROOT, 'capture/bin/rankline-exec', ['--help'])).stdout).toMatch(/Examples?:\s.*rankline-exec /);
});
