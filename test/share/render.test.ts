import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodeView, encodeView } from '../../src/protocol/saved-view.ts';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import { viewOfFigure } from '../../src/scene/export/figure.ts';
import { encodePng } from '../../src/scene/export/png.ts';
import { svgOf } from '../../src/scene/export/svg.ts';
import { launchChromium } from '../support/browser.ts';
import { fixture, rankline, scratchFolder } from '../support/load.ts';
import { MELT, RING } from './steps.ts';

const LINK = readFileSync(fixture('share/v1/link.txt'), 'utf8').trim();

function render(name: string, args: string[], env = {}) {
  const path = join(scratchFolder(), name);
  const { status, stdout, stderr } = rankline(['render', MELT, '-o', path, ...args], {
    env: { ...process.env, ...env },
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: '', stderr: '' });
  return readFileSync(path);
}

function noise(widthPx: number, heightPx: number) {
  let state = 1;
  const pixels = new Uint8ClampedArray(4 * widthPx * heightPx).map(() => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state >>> 24;
  });
  return { pixels, widthPx, heightPx };
}

test('the link and the figures of version 1 hold the same view', () => {
  const saved = decodeView(LINK, 'link');
  expect(saved.view).toMatchObject({ range: { fromNs: 300e6, toNs: 320e6 }, ranks: '1-3', hidden: ['MPI_Wait'] });
  expect(saved.view.notes.map(({ text }) => text)).toEqual([
    'This send waits for rank 3',
    'Größe ≥ 4 µs',
    'One exchange',
  ]);
  for (const path of ['png', 'svg'].map((ending) => fixture(`share/v1/figure.${ending}`))) {
    expect(viewOfFigure(readFileSync(path), path)).toEqual(saved);
    expect(render('again.svg', ['--view', path]).toString()).toContain('>Größe ≥ 4 µs</text>');
  }
});

test('any text survives a view code, and a code that is cut anywhere is refused', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), fc.nat(), (text, cut) => {
    const view = { ...DEFAULT_VIEW, hidden: [text], notes: [{ text, range: { fromNs: 0.5, toNs: 2 }, event: null }] };
    const code = encodeView({ fingerprint: 'f', title: text }, view);
    expect(code).toMatch(/^[\w=&-]+$/);
    expect(decodeView(code, 'it')).toEqual({ fingerprint: 'f', reading: 2, title: text, view });
    expect(() => decodeView(code.slice(0, cut % code.length), 'it')).toThrow('it: its view is damaged');
  });
  fc.assert(property, { seed: 6 });
});

test.each([{ ranks: 'x' }, { range: { fromNs: 5, toNs: 1 } }, { selection: { lane: -1, row: 0 } }, { notes: [1] }])(
  'a view with the impossible setting %j is refused',
  (setting) => {
    const code = encodeView({ fingerprint: 'f', title: '' }, { ...DEFAULT_VIEW, ...setting } as never);
    expect(() => decodeView(code, 'it')).toThrow('damaged');
  },
);

test('render keeps to the size, the range and the ranks that are asked for', () => {
  const args = ['--from', '0.3s', '--to', '320ms', '--ranks', '1,3', '--width', '801', '--height', '333'];
  const bytes = render('a.png', args);
  expect(PNG.sync.read(bytes)).toMatchObject({ width: 801, height: 333 });
  expect(viewOfFigure(bytes, 'a.png')?.view).toMatchObject({ range: { fromNs: 300e6, toNs: 320e6 }, ranks: '1,3' });
  const texts = [
    ...render('a.svg', args)
      .toString()
      .matchAll(/>([^<]*)<\/text>/g),
  ].map((match) => match[1]);
  expect(texts.filter((text) => /^\d$/.test(text))).toEqual(['1', '3']);
  expect(texts).toEqual(expect.arrayContaining(['310 ms', 'MPI_Send']));
  expect(texts).not.toContain('MPI_Init');
});

test('a figure for a paper has its size and font in every format, and only what is switched on', () => {
  const args = ['--width', '3in', '--height', '50.8mm', '--font-size', '9', '--from', '0.3s', '--to', '320ms'];
  const pdf = render('a.pdf', args);
  expect(/\/MediaBox \[([^\]]*)/.exec(pdf.toString('latin1'))[1].trim().split(' ').map(Number)).toEqual([
    0, 0, 216, 144,
  ]);
  expect(pdf.includes('/FontFile2')).toBe(true);
  expect(viewOfFigure(pdf, 'a.pdf')?.view.range).toEqual({ fromNs: 300e6, toNs: 320e6 });
  const png = render('a.png', args);
  expect(PNG.sync.read(png)).toMatchObject({ width: 900, height: 600 });
  expect(png.readUInt32BE(png.indexOf('pHYs') + 4) * 0.0254).toBeCloseTo(300, 1);
  const svg = render('a.svg', [...args, '--from-zero']).toString();
  // 3 inches are 216 points, in which the 11 pixels of a label are 9.
  expect(svg).toContain('width="3in" height="2in" viewBox="0 0 264 176"');
  expect(svg).toMatch(/>10 ms<.*4 ranks.*>computation</s);
  const bare = render('a.svg', [...args, '--title', '', '--no-stamp', '--no-legend', '--counters']).toString();
  expect(bare).toMatch(/>310 ms</);
  expect(bare).not.toMatch(/ranks ·|>computation<|>melt/);
});

test('text is drawn on a machine without fonts', () => {
  // Where no font has a letter, all letters look alike.
  const [first, ...others] = ['Ж and a', 'Ю and a', 'Ж and b'].map(
    (title) => PNG.sync.read(render('a.png', ['--title', title], { DISABLE_SYSTEM_FONTS_LOAD: '1' })).data,
  );
  expect(others.map((other) => other.equals(first))).toEqual([false, false]);
});

test('an SVG, rasterised by a browser, looks like the PNG', async () => {
  const args = ['--view', `https://example.org/#${LINK}`, '--width', '900', '--height', '400'];
  const path = join(scratchFolder(), 'a.svg');
  writeFileSync(path, render('a.svg', args));
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 900, height: 400 } });
  await page.goto(`file://${path}`);
  const drawn = PNG.sync.read(await page.screenshot()).data;
  await browser.close();
  const painted = PNG.sync.read(render('a.png', args)).data;
  expect(drawn.filter((value, i) => Math.abs(value - painted[i]) > 48).length / painted.length).toBeLessThan(0.02);
});

test('a dense area is stored exactly, unless that would take the SVG over 2 MB', () => {
  const small = noise(7, 5);
  expect([...PNG.sync.read(Buffer.from(encodePng(small))).data]).toEqual([...small.pixels]);
  const image = { type: 'image', x: 0, y: 0, width: 1500, height: 760, raster: noise(1500, 760) } as const;
  expect(svgOf({ widthPx: 1600, heightPx: 900, title: '', metadata: '' }, [image]).length).toBeLessThan(2e6);
});

test.each([
  [['-o', 'a.gif'], 'a.gif: a figure ends in .png, .svg or .pdf'],
  [['--width', '20mm'], 'With a font of 7 pt, a figure must be at least 36 by 24.7 mm'],
  [['--from', '5'], '"5" is not a time'],
  [['--from', '1h'], 'is beyond its end; it lasts'],
  [['--from', '2ms', '--to', '1ms'], '--from must be before --to'],
  [['--ranks', '9'], 'none of the ranks 9, only ranks 0-3'],
  [['--width', '0'], 'from 200 to 16000'],
  [['--width', '9000', '--scale', '4'], 'too large'],
  [['--view', fixture('share/v1/figure.png')], 'it shows another trace'],
])('render refuses %j', (args, words) => {
  const cwd = scratchFolder();
  const { status, stderr } = rankline(['render', RING, '-o', 'a.png', ...args], { cwd });
  expect([status, stderr.trim().split('\n').length, existsSync(join(cwd, 'a.png'))]).toEqual([2, 1, false]);
  expect(stderr).toContain(words);
});
