import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generate } from '../bench/generate/skel.ts';
import { fixture, loadSummary, rankline, scratchFolder } from '../support/load.ts';

test('the table has a row for each call, and then the findings', () => {
  const { status, stdout, stderr } = rankline(['summary', fixture('recorded/tau-skel/ring-2020')]);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/^Efficiency is unknown: TAU skel .*^tau-skel: 4 ranks, /ms);
  expect(stdout).toMatch(/^MPI_Bcast +24( +[\d.]+ [mµ]s){3} +[\d.]+%$/m);
  expect(stdout).toMatch(/^info \[repaired-records\] ring-2020\/skel\/rank00000.trace, line \d+: /m);
});

test('threads give the same JSON as one thread', async () => {
  const folder = scratchFolder();
  generate(16, 64_000, folder);
  const { stdout } = rankline(['summary', folder, '--json'], { env: { ...process.env, RANKLINE_THREADS: '3' } });
  expect(JSON.parse(stdout)).toEqual(await loadSummary(folder));
  expect(JSON.parse(stdout).events).toBe(64_000);
});

test('names cannot steer the terminal', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'rank00000.trace'), '[{"timestamp": 1, "duration": 1, "function": "a\\u001b[2Jb\\nc"}]');
  expect(rankline(['summary', folder]).stdout).toContain('a\\u{1b}[2Jb\\u{a}c');
});

test('several traces are listed, and one can be picked', () => {
  const folder = scratchFolder();
  cpSync(fixture('recorded/tau-skel/ring-2020'), join(folder, 'first'), { recursive: true });
  cpSync(fixture('recorded/paraver/ring'), join(folder, 'second'), { recursive: true });
  const { status, stderr } = rankline(['summary', folder]);
  expect(status).toBe(2);
  const [, number] = /^ {2}(\d) .*second\/ring.prv \(paraver/m.exec(stderr) ?? [];
  expect(stderr).toMatch(/first\/skel \(tau-skel, 4 files/);
  expect(JSON.parse(rankline(['summary', folder, '--json', '--pick', number]).stdout).format).toBe('paraver');
});

test.each(['paraver/melt/melt.prv.gz', 'paraver/ring/ring.pcf', 'otf2/ring/eztrace_log.otf2'])(
  '%s brings the files that belong with it',
  (file) => {
    const summaryOf = (path: string) => JSON.parse(rankline(['summary', fixture(`recorded/${path}`), '--json']).stdout);
    expect(summaryOf(file).calls).toEqual(summaryOf(file.replace(/\/[^/]*$/, '')).calls);
  },
);

test.each([
  [[]],
  [['summary']],
  [['summary', '.', '--jsno']],
  [['summary', '.', '--memory', 'lots']],
  [['frobnicate']],
])('bad usage %j is status 2', (args) => {
  const { status, stdout, stderr } = rankline(args);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^(error|Usage): /);
});
