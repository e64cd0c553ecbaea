import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDuration } from '../../src/base/units.ts';
import { clampRange } from '../../src/protocol/view.ts';
import { timeTicks } from '../../src/scene/axis.ts';

const read = (label: string) => parseDuration(label.replace(/[+ ]/g, ''));

test('labels are short near the start, and count on from a round time deep in a trace', () => {
  expect(timeTicks({ fromNs: 0, toNs: 1.2e9 }, 180).ticks.map(({ label }) => label)).toEqual(['0', '0.5 s', '1.0 s']);
  const { base, ticks } = timeTicks({ fromNs: 12_345_678_050, toNs: 12_345_678_090 }, 120);
  expect([base, ...ticks.map(({ label }) => label)]).toEqual(['12.345 678 s', '+60 ns', '+80 ns']);
});

test('at any zoom of a day-long run, each label reads back as the time of its tick', () => {
  const day = { fromNs: 0, toNs: 86_400e9 };
  const exponent = fc.double({ min: 0, max: 14, noNaN: true });
  const property = fc.property(exponent, exponent, (start, span) => {
    const range = clampRange({ fromNs: 10 ** start, toNs: 10 ** start + 10 ** span }, day);
    const { base, ticks } = timeTicks(range, 1400);
    expect(ticks.length).toBeGreaterThan(3);
    for (const { timeNs, label } of ticks) expect(read(base ?? '0') + read(label)).toBe(timeNs);
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
