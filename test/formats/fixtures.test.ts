// Holds each fixture against its expected.json, whose `how` says which other tool or script made the counts.
// `call_time_ns` and `recorded_duration_ns` were summed from the files' text, or from `otf2-print`, by a separate script.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, openEngine } from '../support/load.ts';

const below = (path: string) => readdirSync(fixture(path)).map((name) => `${path}/${name}`);
const CASES = ['recorded', 'quirks', 'faults']
  .flatMap(below)
  .flatMap(below)
  .filter((path) => existsSync(join(fixture(path), 'expected.json')));

test.each(CASES)('%s', async (path) => {
  const expected = JSON.parse(readFileSync(join(fixture(path), 'expected.json'), 'utf8'));
  const opening = openEngine(join(fixture(path), expected.open ?? '.'));
  if (expected.refused) return expect(opening).rejects.toThrow(new RegExp(expected.refused, 'i'));
  const trace = await opening;
  const summary = await trace.query('summary', null);
  expect(summary.ranks).toEqual(expected.rank_ids ?? Array.from({ length: expected.ranks }, (_, rank) => rank));
  for (const table of ['calls', 'markers'] as const) {
    for (const [name, counts] of Object.entries(expected[table] ?? {}))
      expect(summary[table][name]?.count, name).toEqual(counts);
  }
  expect(Object.keys(summary.calls).filter((name) => name.startsWith('MPI_') && !(name in expected.calls))).toEqual([]);
  for (const [name, timesNs] of Object.entries(expected.call_time_ns ?? {}))
    expect(summary.calls[name].timeNs, name).toEqual(timesNs);

  if (expected.messages != null) expect(summary.messages?.sent ?? 0).toBe(expected.messages);
  if (expected.matched != null) expect(summary.messages?.matched).toBe(expected.matched);
  if (expected.message_bytes != null) expect(summary.messages?.bytes).toBe(expected.message_bytes);

  const recordedNs = expected.recorded_duration_ns ?? expected.duration_ns[0];
  expect((await trace.query('info', null)).durationNs.raw).toBe(recordedNs);
  // Aligning moves the ends of the run by no more than it moves the ranks apart.
  const { offsetNs } = summary.clocks;
  const movedNs = Math.max(...offsetNs) - Math.min(...offsetNs);
  expect(Math.abs(summary.durationNs - recordedNs)).toBeLessThanOrEqual(movedNs + recordedNs / 1e4);

  const kinds = summary.findings.map(({ kind }) => kind);
  expect(kinds).toEqual(expect.arrayContaining(expected.findings ?? []));
  expect(kinds.filter((kind) => expected.no_findings?.includes(kind))).toEqual([]);
  expect(summary.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
});
