import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { generateWrappers } from '../../capture/generator/wrappers.ts';
import { Tag } from '../../src/formats/rankline/format.ts';
import { loadTrace } from '../support/load.ts';
import { compile, EXEC, MPICH, OPEN_MPI, ROOT, record, removeScratch, run, scratch } from '../support/mpi.ts';

afterAll(removeScratch);

const CAPTURE = join(ROOT, 'capture');

test('the generated wrappers are up to date: npm run generate -w capture', () => {
  const files = readdirSync(join(CAPTURE, 'src/generated')).map((name) => `src/generated/${name}`);
  expect(new Map(files.map((path) => [path, readFileSync(join(CAPTURE, path), 'utf8')]))).toEqual(generateWrappers());
});

test('the writer and the reader number the records alike', () => {
  const tags = readFileSync(join(CAPTURE, 'src/log/format.h'), 'utf8');
  const camel = (name: string) => name.toLowerCase().replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  expect(Object.fromEntries([...tags.matchAll(/X\(RL_(\w+), (\d+)/g)].map(([, name, n]) => [camel(name), +n]))).toEqual(
    Tag,
  );
});

test('the library has no warning, and runs clean under the address and undefined-behaviour sanitizers', async () => {
  const build = scratch();
  const flags = [
    'CFLAGS=-O1 -fsanitize=address,undefined -fno-sanitize-recover=all',
    'WARNINGS=-Wall -Wextra -Wshadow -Werror',
  ];
  expect(
    await run(['make', '-s', '-j2', '-C', CAPTURE, `BUILD=${build}`, ...flags], { timeoutMs: 250_000 }),
  ).toMatchObject({ status: 0, stderr: '' });
  const runtime = execFileSync('cc', ['-print-file-name=libasan.so'], { encoding: 'utf8' }).trim();
  const sanitized = ['env', `LD_PRELOAD=${runtime}:${build}/librankline.so`, 'ASAN_OPTIONS=detect_leaks=0'];
  for (const [mpi, ranks, source] of [
    [OPEN_MPI, 2, 'messages.c'],
    [OPEN_MPI, 4, 'collectives.c'],
    [OPEN_MPI, 2, 'threads.c'],
    [OPEN_MPI, 1, 'file_io.c'],
    [MPICH, 1, 'polls.c'],
    [MPICH, 2, 'mpi4.c'],
  ] as const) {
    // The sanitizer must be ready before any library starts, which only the program can see to.
    const job = await record(mpi, ranks, [...sanitized, await compile(mpi, source, ['-fsanitize=address'])]);
    expect({ source, ...job }).toMatchObject({ source, status: 0, stderr: '' });
    expect((await loadTrace(job.folder)).processes).toHaveLength(ranks);
  }
}, 400_000);

test('ranks that start together build once, through a link, into a cache with a space in its path', async () => {
  const cwd = scratch();
  cpSync(CAPTURE, join(cwd, 'the package'), { recursive: true });
  mkdirSync(join(cwd, 'bin'));
  symlinkSync('../the package/bin/rankline-exec', join(cwd, 'bin/rankline-exec'));
  const compiler = join(cwd, 'counting-cc');
  writeFileSync(
    compiler,
    `#!/bin/sh\ncase "$*" in *librankline.so*) echo >>${cwd}/links;; esac\nexec cc "$@" -O0 -foptimize-sibling-calls\n`,
    { mode: 0o755 },
  );
  const env = { RANKLINE_CACHE: join(cwd, 'the cache'), RANKLINE_CC: compiler };
  const program = await compile(OPEN_MPI, 'staircase.c');
  const job = await run([...OPEN_MPI.launcher, '-n', '6', 'bin/rankline-exec', program], { cwd, env });
  expect(job).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(join(cwd, 'links'), 'utf8')).toBe('\n');
  expect((await loadTrace(join(cwd, 'rankline-trace'))).processes).toHaveLength(6);
});

test('a rank opens no source file, and yet any change to one gives another library', async () => {
  const cwd = scratch();
  const [sources, log] = [join(cwd, 'capture'), join(cwd, 'opened')];
  cpSync(CAPTURE, sources, { recursive: true });
  const env = { RANKLINE_CACHE: join(cwd, 'cache') };
  const library = (await run([EXEC, '--print-lib'])).stdout.trim();
  cpSync(dirname(library), join(cwd, 'cache', basename(dirname(library))), { recursive: true });
  const exec = join(sources, 'bin/rankline-exec');
  // With no compiler, it names the folder of the build that it lacks.
  const buildName = async () => {
    const { stdout, stderr } = await run([exec, '--print-lib'], { env: { ...env, RANKLINE_CC: 'false' } });
    return /capture-\w+-\d+/.exec(stdout + stderr)?.[0];
  };
  const names = [await buildName()];
  expect(names).toEqual([basename(dirname(library))]);

  await run(['strace', '-f', '-y', '-z', '-e', 'trace=open,openat', '-o', log, exec, 'true'], { env });
  const opened = readFileSync(log, 'utf8').match(new RegExp(`= \\d+<${cwd}/.*`, 'g'));
  expect(opened?.length).toBeLessThanOrEqual(7);

  const header = join(sources, 'src/log/base.h');
  const { atime, mtime } = statSync(header);
  writeFileSync(header, readFileSync(header, 'utf8').replace('What', 'WHAT'));
  utimesSync(header, atime, mtime);
  names.push(await buildName());
  for (const text of ['int one;', 'int two;']) {
    writeFileSync(join(sources, 'src/log/new.c'), text);
    names.push(await buildName());
  }
  expect(new Set(names).size).toBe(4);
});

test('without a compiler, the job runs untraced', async () => {
  const job = await run([EXEC, 'sh', '-c', 'exit 9'], { env: { RANKLINE_CACHE: scratch(), RANKLINE_CC: 'false' } });
  expect(job.status).toBe(9);
  expect(job.stderr).toMatch(/^rankline-exec: cannot build[^\n]*untraced\n$/);
});

test.each([[[]], [['-o']], [['--wrong', 'true']]])('rankline-exec %j is bad usage', async (args) => {
  expect(await run([EXEC, ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining('--help') });
});
