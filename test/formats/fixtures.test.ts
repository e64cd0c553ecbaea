// Holds each fixture against its expected.json, whose `how` says which other tool or script made the counts.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, loadSummary } from '../support/load.ts';

const below = (path: string) => readdirSync(fixture(path)).map((name) => `${path}/${name}`);
const CASES = ['recorded', 'quirks']
  .flatMap(below)
  .flatMap(below)
  .filter((path) => existsSync(join(fixture(path), 'expected.json')));

test.each(CASES)('%s', async (path) => {
  const expected = JSON.parse(readFileSync(join(fixture(path), 'expected.json'), 'utf8'));
  const loading = loadSummary(join(fixture(path), expected.open ?? '.'));
  if (expected.refused) return expect(loading).rejects.toThrow(new RegExp(expected.refused, 'i'));
  const summary = await loading;
  expect(summary.ranks).toHaveLength(expected.ranks);
  expect(summary.ranks).toEqual(expected.rank_ids ?? summary.ranks);
  for (const table of ['calls', 'markers'] as const) {
    for (const [name, counts] of Object.entries(expected[table] ?? {}))
      expect(summary[table][name]?.count, name).toEqual(counts);
  }
  expect(Object.keys(summary.calls).filter((name) => name.startsWith('MPI_') && !(name in expected.calls))).toEqual([]);
  if (expected.messages) expect(summary.messages).toMatchObject({ sent: expected.messages });
  if (expected.message_bytes) expect(summary.messages).toMatchObject({ bytes: expected.message_bytes });
  const [leastNs, mostNs] = expected.duration_ns ?? [0, Infinity];
  expect(summary.durationNs >= leastNs && summary.durationNs <= mostNs).toBe(true);
  const kinds = summary.findings.map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(expected.findings ?? []));
  expect(kinds.filter((kind) => expected.no_findings?.includes(kind))).toEqual([]);
});
