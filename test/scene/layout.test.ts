import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import { hitRequestAt } from '../../src/scene/hit.ts';
import { drawScene } from '../../src/scene/scene.ts';
import { createViewportMaker } from '../../src/scene/viewport.ts';
import { FRAME, flatten, infoOf, textsOf } from './frame.ts';

const rankCounts = fc.oneof(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 300, max: 16_384 }));
const frames = fc
  .record({ heightPx: fc.integer({ min: 120, max: 1400 }), pixelRatio: fc.constantFrom(1, 1.25, 1.5, 2) })
  .map((size) => ({ ...FRAME, ...size }));

test('at first every rank is in exactly one band, in order', () => {
  const property = fc.property(rankCounts, frames, (rankCount, frame) => {
    const lanes = createViewportMaker()(infoOf(rankCount), DEFAULT_VIEW, frame).request.bands.flatMap(
      (band) => band.lanes,
    );
    expect(lanes.length).toBe(rankCount);
    expect(lanes.every((lane, place) => lane === place)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('bands are whole pixels, inside the raster and apart, and the pointer finds each, whatever is opened', () => {
  const views = fc.record({
    rowMode: fc.constantFrom('auto', 'flat', 'open'),
    openedRanks: fc.array(fc.nat(40), { maxLength: 4 }),
    rowWindow: fc.option(
      fc.tuple(fc.nat(4000), fc.nat(4000)).map(([from, height]) => ({ from: from / 13, to: (from + height) / 13 })),
    ),
  });
  const threads = fc.array(fc.nat(12), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    fc.integer({ min: 1, max: 900 }),
    threads,
    views,
    frames,
    (rankCount, depths, view, frame) => {
      const viewport = createViewportMaker()(infoOf(rankCount, depths), { ...DEFAULT_VIEW, ...view }, frame);
      let freePx = 0;
      for (const { topPx, heightPx, lanes } of viewport.request.bands) {
        if (!Number.isInteger(topPx) || !Number.isInteger(heightPx) || heightPx < 1 || topPx < freePx) return false;
        freePx = topPx + heightPx;
        const y = viewport.plot.y + (topPx + heightPx / 2) / frame.pixelRatio;
        if (hitRequestAt(viewport, 600, y)?.lanes !== lanes) return false;
      }
      return freePx > 0 && freePx <= viewport.request.heightPx;
    },
  );
  fc.assert(property, { seed: 2, numRuns: 100 });
});

test('a row shows depth, then only threads, then one bar as room runs out, unless it is opened', () => {
  const subrowsOfRank0 = (rankCount: number, openedRanks: number[] = []) =>
    createViewportMaker()(infoOf(rankCount, [4, 2]), { ...DEFAULT_VIEW, openedRanks }, FRAME)
      .request.bands.filter(({ lanes }) => lanes[0] < 2)
      .map(({ lanes, depth }) => `${lanes[0]}:${depth}`);
  const all = ['0:0', '0:1', '0:2', '0:3', '1:0', '1:1'];
  expect(subrowsOfRank0(4)).toEqual(all);
  expect(subrowsOfRank0(12)).toEqual(['0:-1', '1:-1']);
  expect(subrowsOfRank0(40)).toEqual(['0:-1']);
  expect(subrowsOfRank0(40, [0])).toEqual(all);
});

test('a zoom in time reuses the layout, and the frame of 16,384 ranks takes few graphics', () => {
  const viewportOf = createViewportMaker();
  const info = infoOf(16_384);
  const first = viewportOf(info, DEFAULT_VIEW, FRAME);
  const zoomed = viewportOf(info, { ...DEFAULT_VIEW, range: { fromNs: 5, toNs: 500 } }, FRAME);
  expect(zoomed.request.bands).toBe(first.request.bands);
  expect(flatten(drawScene(zoomed, null)).length).toBeLessThan(60);
  expect(textsOf(drawScene(first, null))).toEqual(expect.arrayContaining(['0', '8192', '15360']));
});
