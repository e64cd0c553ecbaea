import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Trace } from '../../src/model/trace.ts';
import { collectSpans } from '../../src/zoom/lane-spans.ts';
import { Spans } from '../../src/zoom/spans.ts';
import { buildTrace } from '../support/load.ts';
import { nestedCalls, type PlainCall } from '../support/random-calls.ts';

const CELLS = 24;

interface Window {
  fromNs: number;
  cellNs: number;
}

type TimeByCell = Map<string, number>;

function spread(
  times: TimeByCell,
  { fromNs, cellNs }: Window,
  name: string,
  startNs: number,
  endNs: number,
  share: number,
) {
  for (let cell = Math.max(0, Math.floor((startNs - fromNs) / cellNs)); cell < CELLS; cell++) {
    const overlapNs = Math.min(endNs, fromNs + (cell + 1) * cellNs) - Math.max(startNs, fromNs + cell * cellNs);
    if (overlapNs <= 0) return;
    times.set(`${cell} ${name}`, (times.get(`${cell} ${name}`) ?? 0) + share * overlapNs);
  }
}

/** From the calls as they were made up: a call's own time is its whole time less that of the calls inside it. */
function plainScan(calls: PlainCall[], window: Window, wantedDepth: number) {
  const times: TimeByCell = new Map();
  const callers: string[] = [];
  for (const { name, startNs, durationNs, depth } of calls) {
    callers[depth] = name;
    if (wantedDepth < 0 || depth === wantedDepth) spread(times, window, name, startNs, startNs + durationNs, 1);
    if (wantedDepth < 0 && depth > 0) spread(times, window, callers[depth - 1], startNs, startNs + durationNs, -1);
  }
  return times;
}

function zoomed(trace: Trace, window: Window, depth: number, maxBinNs: number) {
  const [lane] = trace.lanes;
  const spans = new Spans();
  const isExact = collectSpans(
    trace,
    lane,
    depth,
    { fromNs: window.fromNs, toNs: window.fromNs + CELLS * window.cellNs, maxBinNs },
    spans,
  );
  const times: TimeByCell = new Map();
  for (let i = 0; i < spans.count; i++)
    spread(times, window, lane.strings.texts[spans.name[i]], spans.fromNs[i], spans.toNs[i], spans.share[i]);
  return { times, isExact, spanCount: spans.count };
}

function traceOf(calls: PlainCall[]) {
  return buildTrace((builder) => {
    const lane = builder.lane(Object.assign(builder.process('p'), { rank: 0 }), 0);
    for (const { name, startNs, durationNs } of calls)
      lane.call(builder.strings.nameOf(name), startNs, startNs + durationNs);
  });
}

function largestDifference(a: TimeByCell, b: TimeByCell) {
  return Math.max(0, ...[...a.keys(), ...b.keys()].map((key) => Math.abs((a.get(key) ?? 0) - (b.get(key) ?? 0))));
}

test('the zoom summary shares out each cell as a plain scan does, at any zoom and depth', () => {
  let summarised = 0;
  for (const seed of [11, 12, 13]) {
    const calls = nestedCalls(seed, 20_000);
    const trace = traceOf(calls);
    fc.assert(
      fc.property(
        fc.integer({ min: 2, max: 12 }),
        fc.double({ min: 0, max: 1, noNaN: true }),
        fc.integer({ min: -1, max: 3 }),
        (power, place, depth) => {
          const cellNs = 4 ** power;
          const window = { cellNs, fromNs: Math.floor((place * calls[0].durationNs) / cellNs - 4) * cellNs };
          const expected = plainScan(calls, window, depth);
          const fromSummary = zoomed(trace, window, depth, cellNs);
          summarised += Number(!fromSummary.isExact);
          expect(largestDifference(fromSummary.times, expected)).toBeLessThan(2e-4 * cellNs);
          expect(largestDifference(zoomed(trace, window, depth, 0).times, expected)).toBeLessThan(1e-6);
        },
      ),
      { seed, numRuns: 40 },
    );
  }
  expect(summarised).toBeGreaterThan(30);
});

test('an overview reads far fewer spans than there are calls', () => {
  const calls = nestedCalls(5, 40_000);
  const cellNs = calls[0].durationNs / CELLS;
  expect(zoomed(traceOf(calls), { fromNs: 0, cellNs }, -1, cellNs).spanCount).toBeLessThan(calls.length / 5);
});

test('where calls overlap, the one that started last is shown', () => {
  const calls = Array.from({ length: 9000 }, (_, i) => ({
    name: i % 2 ? 'odd' : 'even',
    startNs: 16 * i,
    durationNs: i % 2 ? 20 : 40,
    depth: 0,
  }));
  const { times, isExact } = zoomed(traceOf(calls), { fromNs: 0, cellNs: 4096 }, -1, 4096);
  expect(isExact).toBe(false);
  expect([...times.values()].map(Math.round)).toEqual(new Array(2 * CELLS).fill(2048));
});
