import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pacer } from '../../src/base/pacer.ts';
import { CallLayer } from '../../src/engine/views/call-layer.ts';
import { RankSummary } from '../../src/engine/views/rank-summary.ts';
import { paintFromSummary } from '../../src/engine/views/summary-layer.ts';
import { axisOf } from '../../src/model/clock.ts';
import { buildTrace } from '../support/load.ts';
import { tileRequest } from '../support/tiles.ts';

const RANKS = 1000;
const END_NS = 1e7;

/** Each rank sends for 6 ms. Then come short calls: waits on the odd hundreds of ranks, and sends on the others. */
const trace = buildTrace((builder) => {
  const [send, wait] = ['MPI_Send', 'MPI_Wait'].map((name) => builder.strings.nameOf(name));
  for (let rank = 0; rank < RANKS; rank++) {
    const lane = builder.lane(Object.assign(builder.process(`${rank}`), { rank }), 0);
    lane.call(send, 0, 6e6);
    for (let at = 8e6; at < END_NS; at += 5e4) lane.call(Math.floor(rank / 100) % 2 ? wait : send, at, at + 25e3);
    if (rank === 20) lane.call(wait, 7e6, 7e6);
  }
});
const axis = axisOf(trace, null);

function requestOf(fromNs: number, toNs: number, ranks = Array.from({ length: RANKS }, (_, rank) => rank)) {
  const bands = Array.from({ length: ranks.length / 4 }, (_, topPx) => ({
    lanes: ranks.slice(4 * topPx, 4 * topPx + 4),
    depth: -1,
    topPx,
    heightPx: 1,
  }));
  return tileRequest({ fromNs, toNs, widthPx: 800, heightPx: bands.length, bands });
}

const summary = new RankSummary(trace, axis, requestOf(0, 1));
await summary.build(3000, new Pacer());

/** The shares of a stretch of a row that are red and blue. */
function inkOf(pixels: Int32Array, from: number, count: number) {
  const ink = [0, 0];
  for (const pixel of pixels.subarray(from, from + count))
    for (const [i, shift] of [0, 16].entries())
      ink[i] += (((pixel >> shift) & 255) / 255) * ((pixel >>> 24) / 255) ** 2;
  return ink.map((total) => total / count);
}

test('a picture from the summary shares its time as one from the calls does', () => {
  let fromSummary = 0;
  const property = fc.property(
    fc.integer({ min: 5e6, max: 9e6 }),
    fc.integer({ min: 5e5, max: 8e6 }),
    (toNs, lengthNs) => {
      const request = requestOf(toNs + 1e6 - lengthNs, toNs + 1e6);
      const painted = paintFromSummary(summary, request);
      if (!painted) return;
      fromSummary++;
      const exact = new Int32Array(new CallLayer(trace, axis, request).draw().raster?.buffer ?? new ArrayBuffer(8e5));
      for (let from = 0; from < exact.length; from += 200 * 13) {
        const [got, wanted] = [painted.pixels, exact].map((pixels) => inkOf(pixels, from, 200));
        expect(Math.max(Math.abs(got[0] - wanted[0]), Math.abs(got[1] - wanted[1]))).toBeLessThan(0.03);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25 });
  expect(fromSummary).toBeGreaterThan(15);
});

test('it is deep only where calls are dense, and keeps a lone call of no duration', () => {
  expect(paintFromSummary(summary, requestOf(9e6, 9.4e6))).not.toBeNull();
  expect(paintFromSummary(summary, requestOf(1e6, 1.4e6))).toBeNull();
  const { pixels } = paintFromSummary(summary, requestOf(0, END_NS));
  const inked = (row: number) => pixels.subarray(800 * row + 500, 800 * row + 620).filter(Boolean).length;
  expect([inked(4), inked(5) > 0, inked(6)]).toEqual([0, true, 0]);
});

test('it does not stand in for ranks whose neighbours are filtered out', () => {
  const { isPainted } = paintFromSummary(summary, requestOf(0, END_NS, [0, 1, 2, 3, 100, 102, 104, 106]));
  expect(isPainted).toEqual([true, false]);
});
