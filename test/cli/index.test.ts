import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readChecked, writeChecked } from '../../src/cli/index/checked-file.ts';
import { launcherShare } from '../../src/cli/index/launcher-share.ts';
import { PagedStore } from '../../src/cli/index/paged-store.ts';
import { generate as generateChrome } from '../bench/generate/chrome.ts';
import { generate } from '../bench/generate/skel.ts';
import { fixture, loadSummary, ROOT, rankline, scratchFolder } from '../support/load.ts';
import { MPI_ENV, MPIS, run } from '../support/mpi.ts';
import { RANKLINE } from '../support/view-server.ts';

function setUp(write = (folder: string) => generate(16, 32_000, folder)) {
  const root = scratchFolder();
  const [trace, cache] = [join(root, 'run'), join(root, 'cache')];
  mkdirSync(trace);
  write(trace);
  const env = { ...MPI_ENV, RANKLINE_INDEX_DIR: cache };
  const command = (...args: string[]) => {
    const { status, stdout, stderr } = rankline(args, { env });
    expect([status, stderr]).toEqual([0, '']);
    return stdout;
  };
  const indexFiles = (ending: string, parent = cache) =>
    (existsSync(parent) ? readdirSync(parent, { recursive: true, encoding: 'utf8' }) : [])
      .filter((name) => name.endsWith(ending))
      .map((name) => join(parent, name));
  return { root, trace, env, command, indexFiles, summary: () => JSON.parse(command('summary', trace, '--json')) };
}

const stateOf = (folder: string) => readdirSync(folder).map((name) => [name, statSync(join(folder, name)).mtimeMs]);

test('leaves the trace alone, and answers from the index without reading it again', async () => {
  const { trace, command, summary } = setUp();
  const file = join(trace, 'rank00009.trace');
  utimesSync(file, 1e9, 1e9);
  const [before, expected] = [stateOf(trace), await loadSummary(trace)];
  expect(command('index', trace)).toMatch(/^Built 16 shards and kept 0, in /);
  expect(stateOf(trace)).toEqual(before);
  writeFileSync(file, ' '.repeat(statSync(file).size));
  utimesSync(file, 1e9, 1e9);
  expect([summary(), summary()]).toEqual([expected, expected]);
});

test('a rank with more rows than a thread holds gives the same answers, and leaves no scratch file', async () => {
  const { trace, command, indexFiles, summary } = setUp((folder) => generate(1, 800_000, folder));
  const expected = await loadSummary(trace);
  command('index', trace);
  expect(summary()).toEqual(expected);
  expect(indexFiles('.unfinished')).toEqual([]);
});

test('a changed trace is indexed anew, and the stale index removed', () => {
  const { trace, command, summary, indexFiles } = setUp();
  command('index', trace);
  appendFileSync(
    join(trace, 'rank00003.trace'),
    '{"timestamp": 1700000000900000, "duration": 1, "function": "late"}\n',
  );
  expect(summary().calls.late.count[3]).toBe(1);
  expect(indexFiles('.pages').length).toBe(16);
});

test('an index follows the code of an installation, and not the times of its files', () => {
  const { root, trace, env } = setUp();
  const dist = join(root, 'installed/dist/cli');
  cpSync(join(ROOT, 'dist/cli'), dist, { recursive: true });
  for (const name of ['package.json', 'node_modules']) symlinkSync(join(ROOT, name), join(root, 'installed', name));
  const reader = join(dist, 'reader-thread.js');
  const indexInstalledAt = (seconds: number) => {
    utimesSync(reader, seconds, seconds);
    return execFileSync(process.execPath, [join(dist, 'rankline.js'), 'index', trace], { env, encoding: 'utf8' });
  };
  expect(indexInstalledAt(1)).toMatch(/^Built 16 shards/);
  // Some package managers give every file of every release the same time.
  appendFileSync(reader, '// another release\n');
  expect(indexInstalledAt(1)).toMatch(/^Built 16 shards/);
  expect(indexInstalledAt(2)).toMatch(/kept 16/);
});

test('shards that are cut, changed or without their metadata are built again, and no others', async () => {
  const { trace, command, summary, indexFiles } = setUp();
  command('index', trace);
  const [cut, changed, bare, garbled] = indexFiles('.pages');
  truncateSync(cut, 1000);
  writeFileSync(changed, readFileSync(changed).fill(7, 5000, 5010));
  rmSync(bare.replace(/pages$/, 'meta'));
  writeFileSync(garbled.replace(/pages$/, 'meta'), 'garbled');
  expect(command('index', trace)).toMatch(/^Built 4 shards and kept 12/);
  expect(summary()).toEqual(await loadSummary(trace));
});

test('damage that left no sign on the files is found when a page is used, and mended', () => {
  const { root, trace, command, indexFiles } = setUp();
  const render = (name: string) => {
    command('render', trace, '-o', join(root, name));
    return readFileSync(join(root, name), 'utf8');
  };
  const expected = render('from-memory.svg');
  command('index', trace);
  for (const pages of indexFiles('.pages').slice(0, 3)) {
    const meta = pages.replace(/pages$/, 'meta');
    writeFileSync(pages, readFileSync(pages).fill(7, 200));
    writeChecked(meta, { ...readChecked<object>(meta), pagesModifiedMs: statSync(pages).mtimeMs });
  }
  expect(render('from-index.svg')).toBe(expected);
});

test('a run that was killed resumes', async () => {
  const { trace, env, command, summary, indexFiles } = setUp((folder) => generate(24, 480_000, folder));
  const child = spawn(process.execPath, [RANKLINE, 'index', trace], { env: { ...env, RANKLINE_THREADS: '1' } });
  await expect.poll(() => indexFiles('.meta').length, { interval: 5, timeout: 60_000 }).toBeGreaterThan(1);
  child.kill('SIGKILL');
  await once(child, 'close');
  const done = indexFiles('.meta').length;
  expect(command('index', trace)).toMatch(new RegExp(`^Built ${24 - done} shards? and kept ${done},`));
  expect([summary().events, indexFiles('.unfinished')]).toEqual([480_000, []]);
});

describe.each(MPIS)('under $name', ({ launcher }) => {
  test('three tasks share the work, and the answers equal those of one process', async () => {
    const { root, trace, env, summary, indexFiles } = setUp();
    const job = await run(
      [...launcher, '-n', '3', process.execPath, RANKLINE, 'index', trace, '-o', join(root, 'shared')],
      { env },
    );
    const built = [...job.stdout.matchAll(/^Task \d of 3 built (\d+) shards and kept 0/gm)].map(([, count]) =>
      Number(count),
    );
    expect(built.sort()).toEqual([5, 5, 6]);
    const before = indexFiles('.pages', join(root, 'shared')).map((path) => statSync(path).mtimeMs);
    expect(summary()).toEqual(await loadSummary(trace));
    expect(indexFiles('.pages', root).map((path) => statSync(path).mtimeMs)).toEqual(before);
  });
});

test('tasks share one large file too', async () => {
  const { trace, env, summary, indexFiles } = setUp((folder) => generateChrome(4, 300_000, folder));
  const job = await run([...MPIS[0].launcher, '-n', '2', process.execPath, RANKLINE, 'index', trace], { env });
  expect(job.stdout.match(/built [1-9]/g)?.length).toBe(2);
  expect(indexFiles('.pages').length).toBe(1);
  expect(summary()).toEqual(await loadSummary(trace));
});

test.each([
  'recorded/otf2/melt',
  'recorded/paraver/melt',
  'recorded/caliper/ring-messages',
  'quirks/tau-skel/tar-gz/skel.tar.gz',
])('%s gives the same answers from a paged index', async (name) => {
  const { command } = setUp(() => {});
  expect(JSON.parse(command('summary', fixture(name), '--json', '--memory', '1M'))).toEqual(
    await loadSummary(fixture(name)),
  );
});

test("srun's tasks take shares, and a batch script does not", () => {
  expect(launcherShare({ SLURM_PROCID: '3', SLURM_STEP_NUM_TASKS: '8', SLURM_NTASKS: '64' })).toEqual({
    task: 3,
    tasks: 8,
  });
  expect(launcherShare({ SLURM_PROCID: '0', SLURM_NTASKS: '64' })).toBeNull();
});

test('the paged store stays under its cap', () => {
  const store = new PagedStore(100_000, () => join(scratchFolder(), 'added'));
  const ids = Array.from({ length: 50 }, (_, i) => store.put(new Uint8Array(10_000).fill(i)));
  for (const id of [...ids, ...ids.toReversed()]) {
    expect(store.read(id, (page) => page[9999])).toBe(id);
    expect(store.cachedBytes).toBeLessThanOrEqual(100_000);
  }
});
