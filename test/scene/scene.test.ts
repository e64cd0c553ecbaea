import { createCanvas, ImageData } from '@napi-rs/canvas';
import { cross, lab, rgb } from 'd3';
import { expect, test } from 'vitest';
import { CallKind } from '../../src/model/call-kind.ts';
import { DEFAULT_VIEW, type ViewSettings } from '../../src/protocol/view.ts';
import { drawFigure, type Figure } from '../../src/scene/figure.ts';
import { drawGaps } from '../../src/scene/gaps.ts';
import type { Raster } from '../../src/scene/graphics.ts';
import { drawGutter } from '../../src/scene/gutter.ts';
import { paint } from '../../src/scene/paint.ts';
import { THEMES } from '../../src/scene/theme.ts';
import { createViewportMaker, xOfTime } from '../../src/scene/viewport.ts';
import { fixture, type Input, openEngine } from '../support/load.ts';
import { FRAME, flatten, infoOf, textsOf } from './frame.ts';

async function figureOf(input: Input, view: Partial<ViewSettings> = {}) {
  const engine = await openEngine(input);
  return drawFigure(
    engine,
    await engine.query('info', null),
    { ...DEFAULT_VIEW, ...view },
    { ...FRAME, figure: { title: 'A title', hasStamp: true, isFromZero: false, legendPx: 50 } },
  );
}

/** One rank's events in Chrome's format, whose times are in microseconds. */
const chrome = (...events: object[]) => ({
  'rank0.json': JSON.stringify(events.map((event) => ({ pid: 1, tid: 1, ...event }))),
});
const work = { ph: 'X', name: 'work', ts: 0, dur: 1000 };

function coloursAlong({ graphics }: Figure, y: number, fromX: number, toX: number) {
  const context = createCanvas(FRAME.widthPx, FRAME.heightPx).getContext('2d');
  const imageOf = ({ pixels, widthPx, heightPx }: Raster) => {
    const spare = createCanvas(widthPx, heightPx);
    spare.getContext('2d').putImageData(new ImageData(pixels, widthPx, heightPx), 0, 0);
    return spare;
  };
  paint({ context, imageOf }, graphics, 1);
  return new Set(
    new Uint32Array(context.getImageData(Math.ceil(fromX), Math.round(y), Math.floor(toX - fromX), 1).data.buffer),
  );
}

test('a figure has its title, and a legend of just what is in view', async () => {
  const trace = chrome(work, { ph: 'X', name: 'MPI_Send', ts: 2000, dur: 1 }, { ph: 'i', name: 'converged', ts: 1900 });
  expect(textsOf((await figureOf(trace)).graphics)).toEqual(
    expect.arrayContaining(['A title', 'work', 'MPI_Send', 'converged']),
  );
  const early = textsOf((await figureOf(trace, { range: { fromNs: 0, toNs: 1e6 } })).graphics);
  expect(early.filter((text) => ['MPI_Send', 'converged'].includes(text))).toEqual([]);
});

test('a missing rank is a labelled gap between its neighbours', async () => {
  const { graphics } = await figureOf(fixture('quirks/tau-skel/missing-rank'));
  const yOf = (text: string) =>
    flatten(graphics).flatMap((graphic) => (graphic.type === 'text' && graphic.text === text ? graphic.y : []))[0];
  expect(yOf('rank 2 is missing')).toBeGreaterThan(yOf('1'));
  expect(yOf('rank 2 is missing')).toBeLessThan(yOf('3'));
});

test('a call that never returned is hatched to the edge, and one that did is plain', async () => {
  const figure = await figureOf(
    chrome(work, { ph: 'B', name: 'MPI_Recv', ts: 1000 }, { ph: 'i', name: 'tick', ts: 2000 }),
  );
  const { viewport } = figure;
  const y = viewport.plot.y + viewport.request.bands[0].topPx + 4;
  const right = viewport.plot.x + viewport.plot.width;
  expect(coloursAlong(figure, y, xOfTime(viewport, 1e5), xOfTime(viewport, 9e5)).size).toBe(1);
  expect(coloursAlong(figure, y, right - 30, right).size).toBeGreaterThan(1);
  expect(textsOf(figure.graphics)).toContain('MPI_Recv never returned');
});

test('markers that touch share a glyph with their count, and a lone one keeps its place', async () => {
  const times = [100, 101, 102, 103, 104, 700];
  const { viewport, graphics } = await figureOf(chrome(work, ...times.map((ts) => ({ ph: 'i', name: 'hit', ts }))));
  const [glyphs] = flatten(graphics).filter(
    (graphic) => graphic.type === 'path' && graphic.fill === THEMES.light.markers[0],
  );
  expect(glyphs.type === 'path' && glyphs.lines.map(([x]) => Math.round(x))).toEqual(
    [1e5, 7e5].map((ns) => Math.round(xOfTime(viewport, ns))),
  );
  expect(textsOf(graphics)).toContain('×5');
});

test('a thin gap is named under the rows, and a rank with no threads is only a gap', () => {
  const info = { ...infoOf(200), missingRanks: [[7, 7]] };
  info.processes[7].laneCount = 0;
  const viewport = createViewportMaker()(info, DEFAULT_VIEW, FRAME);
  expect(viewport.list.rows.filter(({ rank }) => rank === 7).map(({ process }) => process)).toEqual([null]);
  const [label] = flatten(drawGaps(viewport)).filter(({ type }) => type === 'text');
  expect(label.text).toBe('rank 7 is missing');
  expect([label.y - 5 > viewport.plot.y + viewport.plot.height, label.y + 5 < FRAME.heightPx]).toEqual([true, true]);
});

test('opened rows keep their labels, however thin their threads are', () => {
  const viewport = createViewportMaker()(infoOf(32, [3, 2]), { ...DEFAULT_VIEW, rowMode: 'open' }, FRAME);
  expect(textsOf(drawGutter(viewport)).filter((text) => /^\d+$/.test(text))).toHaveLength(32);
});

test('a counter gets a labelled subrow that rises where its value does', async () => {
  const samples = [
    [0, 1],
    [500, 40],
  ].map(([ts, depth]) => ({ ph: 'C', name: 'queue', ts, args: { depth } }));
  const figure = await figureOf(chrome(work, ...samples), { rowMode: 'open' });
  expect((await figureOf(chrome(work, ...samples))).viewport.layout.counters).toEqual([]);
  const { viewport } = figure;
  const y = viewport.plot.y + viewport.layout.counters[0].y + viewport.layout.counters[0].height / 2;
  const [before, after] = [3e5, 6e5].map((ns) => [
    ...coloursAlong(figure, y, xOfTime(viewport, ns), xOfTime(viewport, ns + 1e5)),
  ]);
  expect([before.length, after.length]).toEqual([1, 1]);
  expect(after).not.toEqual(before);
  expect(textsOf(figure.graphics).join('|')).toMatch(/queue.*max 40/);
});

// Machado, Oliveira and Fernandes (2009), full severity, on linear RGB.
const DEFICIENCIES = {
  protanopia: [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
  ],
  deuteranopia: [
    [0.367, 0.861, -0.228],
    [0.28, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
  ],
};

test.each(Object.entries(DEFICIENCIES))(
  'the families of calls, and those of GPU work, stay apart with %s',
  (_, matrix) => {
    const seen = (colour: string) => {
      const { r, g, b } = rgb(colour);
      const linear = [r, g, b].map((channel) => (channel / 255) ** 2.2);
      const [red, green, blue] = matrix.map(
        (row) =>
          255 *
          Math.max(
            0,
            row.reduce((sum, weight, i) => sum + weight * linear[i], 0),
          ) **
            (1 / 2.2),
      );
      return lab(rgb(red, green, blue));
    };
    const { region, fileIo, pointToPoint, waiting, collective, gpuCompute, gpuCopy, gpuCommunication } = CallKind;
    const families = [
      [region, fileIo, pointToPoint, waiting, collective],
      [region, gpuCompute, gpuCopy, gpuCommunication],
    ];
    for (const [theme, kinds] of cross(Object.values(THEMES), families)) {
      const colours = kinds.map((kind) => seen(theme.shades[kind * 8]));
      const distances = colours.flatMap((one, i) =>
        colours.slice(i + 1).map((other) => Math.hypot(one.l - other.l, one.a - other.a, one.b - other.b)),
      );
      expect(Math.min(...distances), theme.name).toBeGreaterThan(15);
    }
  },
);
