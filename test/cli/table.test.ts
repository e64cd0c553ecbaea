import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { expect, test } from 'vitest';
import { fixture, rankline, scratchFolder } from '../support/load.ts';

const [RING, MELT] = [fixture('recorded/paraver/ring'), fixture('recorded/paraver/melt')];

test('a question gives the same rows as JSON and as CSV, in memory and through an index', () => {
  const question = ['table', RING, 'messages', '--where', 'bytes >= 1KiB', '--group-by', 'sender', '--from', '1ms'];
  const rows = JSON.parse(rankline([...question, '--format', 'json']).stdout);
  expect(rows.map(({ sender, count, bytes }) => [sender, count, bytes])).toEqual(
    [0, 1, 2, 3].map((rank) => [rank, 5, 5120]),
  );
  const folder = scratchFolder();
  const env = { ...process.env, RANKLINE_INDEX_DIR: join(folder, 'index') };
  expect(rankline([...question, '--memory', '1M', '-o', join(folder, 'a.csv')], { env }).status).toBe(0);
  expect(
    [...csvParse(readFileSync(join(folder, 'a.csv'), 'utf8'))].map((row) => Object.values(row).map(Number)),
  ).toEqual(rows.map(Object.values));
});

test('a mistake is told before the trace is read, and a missing fact by its name', () => {
  expect(rankline(['table', 'no-such-trace', 'events', '--where', 'rank == x'])).toMatchObject({
    status: 2,
    stderr: 'rankline: in the filter, rank needs a number\n  rank == x\n          ^\n',
  });
  expect(rankline(['table', fixture('recorded/tau-skel/ring-2026'), 'messages'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('record no point-to-point messages'),
  });
});

test('convert takes --to for both the format and the time', () => {
  const rows = csvParse(
    rankline(['convert', RING, '--to', '0.5s', '--to', 'csv', '--from', '400ms', '--ranks', '2', '-o', '-']).stdout,
  );
  expect(rows.length).toBeGreaterThan(0);
  expect(
    rows.filter(
      (row) => row.rank !== '2' || Number(row.start_ns) >= 5e8 || Number(row.start_ns) + Number(row.duration_ns) < 4e8,
    ),
  ).toEqual([]);
});

test('compare fails just when the later run is slower than allowed', () => {
  const slower = rankline(['compare', MELT, RING, '--json', '--fail-if-slower', '5%']);
  const { runs, changes } = JSON.parse(slower.stdout);
  const percent = (100 * runs[1].durationNs) / runs[0].durationNs - 100;
  expect([slower.status, changes[0].slowerBy]).toEqual([1, expect.closeTo(percent / 100, 6)]);
  expect(rankline(['compare', MELT, RING, '--fail-if-slower', `${percent + 0.01}`])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ring is .* slower than melt/),
  });
});
