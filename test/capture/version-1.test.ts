// The traces were recorded, and their summaries printed, by release 0.1.0.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture, loadSummary } from '../support/load.ts';

const SUMMARIES = JSON.parse(readFileSync(fixture('rankline/v1-summaries.json'), 'utf8'));

test.each(Object.keys(SUMMARIES))('a version 1 trace opens whole: %s', async (run) => {
  const { faults, ...expected } = SUMMARIES[run];
  const summary = await loadSummary(fixture(`rankline/v1/${run}`));
  expect(summary).toMatchObject(expected);
  expect(Object.keys(summary.calls)).toEqual(Object.keys(expected.calls));
  const found = summary.findings.filter(({ severity }) => severity !== 'info');
  expect(found.map(({ kind, ranks }) => [kind, ranks])).toEqual(faults);
});
