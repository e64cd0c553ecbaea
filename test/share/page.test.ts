import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { decodeView } from '../../src/protocol/saved-view.ts';
import { viewOfFigure } from '../../src/scene/export/figure.ts';
import {
  axeViolations,
  downloadOf,
  drop,
  launchChromium,
  openPage,
  openTrace,
  type Site,
  serveFolder,
  settle,
  timelineData,
  timelinePixels,
} from '../support/browser.ts';
import { fixture, ROOT, scratchFolder } from '../support/load.ts';
import { addNote, exploreAndAnnotate, MARKUP, MELT, RING, save, svgTexts } from './steps.ts';

let browser: Browser;
let site: Site;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serveFolder()]);
});
afterAll(() => Promise.all([browser.close(), site.close()]));

const notice = (page: Page, words: string | RegExp) => page.locator('.notice', { hasText: words }).waitFor();
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

async function pageWith(trace: string, options = {}) {
  const page = await openPage(browser, site.url, options);
  await openTrace(page, trace);
  return page;
}

async function expectSamePicture(page: Page, wanted: PNG) {
  await settle(page);
  expect((await timelinePixels(page)).data.equals(wanted.data)).toBe(true);
}

describe('figures', () => {
  test('a PNG and an SVG bring their view back, before, with or after the trace', async () => {
    const page = await pageWith(MELT);
    await exploreAndAnnotate(page);
    const picture = await timelinePixels(page);
    const [png, svg] = [await save(page, 'export-png'), await save(page, 'export-svg')];
    const saved = viewOfFigure(readFileSync(png), png);
    expect(saved?.view).toMatchObject({ ranks: '1-3', notes: [{ text: 'rank <2> & "late"' }], selection: {} });
    expect(viewOfFigure(readFileSync(svg), svg)).toEqual(saved);
    expect(await svgTexts(page, svg)).toEqual(expect.arrayContaining(['rank <2> & "late"', 'melt/melt.prv.gz']));

    const after = await pageWith(MELT);
    expect((await timelinePixels(after)).data.equals(picture.data)).toBe(false);
    await drop(after, png);
    await after.waitForSelector('[data-testid=details]');
    await expectSamePicture(after, picture);

    const together = await openPage(browser, site.url);
    await openTrace(together, svg, MELT);
    await expectSamePicture(together, picture);

    const before = await openPage(browser, site.url);
    await drop(before, png);
    await notice(before, 'melt.prv.gz.png shows a view of melt');
    await openTrace(before, MELT);
    await expectSamePicture(before, picture);
    expect([page, after, together, before].flatMap(({ errors }) => errors)).toEqual([]);
  });

  test('a foreign, damaged or plain image is explained, and leaves the trace alone', async () => {
    const page = await pageWith(RING);
    const state = await timelineData(page);
    const good = readFileSync(fixture('share/v1/figure.png'));
    const files = {
      'other.png': [good, 'shows another trace: melt'],
      'cut.png': [good.subarray(0, 90), 'cut.png: the image is damaged'],
      'plain.png': [PNG.sync.write(new PNG({ width: 2, height: 2 })), 'plain.png: it carries no Rankline view'],
      'empty.svg': ['', 'empty.svg: it is damaged, or not a PNG, an SVG or a PDF'],
    } as const;
    for (const [name, [bytes, words]] of Object.entries(files)) {
      const path = join(scratchFolder(), name);
      writeFileSync(path, bytes);
      await drop(page, path);
      await notice(page, words);
      expect(await timelineData(page)).toEqual(state);
    }
  });

  test('the dialog sets the title, size, scale and background, and C copies', async () => {
    const page = await pageWith(RING, CLIPBOARD);
    await page.click('[data-testid=figure]');
    await page.getByLabel('Title').fill('Figure 3');
    await page.getByLabel('Width').fill('50');
    await page.getByText('at least 200 pixels').waitFor();
    await page.getByLabel('Close', { exact: true }).click();
    await page.click('[data-testid=figure]');
    expect(await page.getByLabel('Width').inputValue()).toBe('1600');
    await page.getByRole('button', { name: 'mm', exact: true }).click();
    const pdf = await downloadOf(page, () => page.getByText('Save PDF').click());
    expect(pdf.bytes.toString('latin1')).toMatch(/^%PDF.*\/MediaBox \[0 0 240\.94.*\/FontFile2/s);
    await page.waitForSelector('dialog', { state: 'detached' });
    await page.click('[data-testid=figure]');
    await page.getByRole('button', { name: 'px', exact: true }).click();
    await page.getByLabel('Width').fill('700');
    await page.getByLabel('Height', { exact: true }).fill('400');
    for (const name of ['3×', 'Dark']) await page.getByRole('button', { name, exact: true }).click();
    await page.getByText('2100 × 1200').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    const png = PNG.sync.read((await downloadOf(page, () => page.getByText('Save PNG').click())).bytes);
    expect([png.width, png.height, ...png.data.subarray(0, 4)]).toEqual([2100, 1200, 0x14, 0x17, 0x1c, 255]);
    await page.waitForSelector('dialog', { state: 'detached' });
    const texts = await svgTexts(page, await save(page, 'export-svg'));
    expect(texts).toContain('Figure 3');
    expect(texts.some((text) => text.startsWith('ring/eztrace_log.otf2 · 4 ranks'))).toBe(true);
    await page.keyboard.press('c');
    await notice(page, 'Copied the figure');
    const copiedWidth =
      'navigator.clipboard.read().then(([it]) => it.getType("image/png")).then(createImageBitmap).then((it) => it.width)';
    expect(await page.evaluate(copiedWidth)).toBe(2100);
  });

  test("users' text stays text in an SVG and in Markdown", async () => {
    const page = await pageWith(MARKUP, CLIPBOARD);
    const text = '</text><script>alert(1)</script>';
    await addNote(page, text);
    const svg = await save(page, 'export-svg');
    expect(await svgTexts(page, svg)).toContain(text);
    expect(readFileSync(svg, 'utf8')).not.toMatch(/<(script|img)/);
    await page.click('[data-testid=share]');
    expect(await axeViolations(page)).toEqual([]);
    await page.click('[data-testid=copy-markdown]');
    await notice(page, 'Copied the report');
    const markdown: string = await page.evaluate('navigator.clipboard.readText()');
    expect(markdown).toContain('\\</text\\>\\<script\\>');
    expect(markdown).toMatch(/### Findings.*### Calls\n\n\| Call \| Count/s);
    expect(markdown).not.toMatch(/(?<!\\)</);
  });
});

describe('notes', () => {
  test('are pinned to a time or a range, changed and removed', async () => {
    const page = await pageWith(RING);
    const bare = await timelinePixels(page);
    await addNote(page, 'a time');
    await page.keyboard.press('m');
    await page.waitForSelector('.chip');
    await addNote(page, 'a range');
    await page.click('[data-testid=notes]');
    await page.getByLabel('Note 1', { exact: true }).fill('this time');
    expect(await axeViolations(page)).toEqual([]);
    await page.waitForFunction(() => location.hash !== '');
    await expect
      .poll(
        () =>
          decodeView(new URL(page.url()).hash.slice(1), 'link').view.notes.map(({ text, range }) => [
            text,
            range.toNs > range.fromNs,
          ]),
        { timeout: 20_000 },
      )
      .toEqual([
        ['this time', false],
        ['a range', true],
      ]);
    for (let i = 0; i < 2; i++) await page.getByLabel('Remove note 1').click();
    await expectSamePicture(page, bare);
  });

  test('come back after another trace and a reload, and show on a call that never returned', async () => {
    const hung = join(ROOT, 'public/samples/deadlock.tar.gz');
    const page = await pageWith(hung);
    await page.getByRole('button', { name: 'Close the panel' }).click();
    await page.mouse.move(1585, 300);
    for (const key of 'wwwwwwwwwwww.') await page.keyboard.press(key);
    await page.getByTestId('details').getByText('never returned').waitFor();
    await addNote(page, 'hangs here');
    expect(await svgTexts(page, await save(page, 'export-svg'))).toContain('hangs here');
    await openTrace(page, RING);
    expect(await page.getByTestId('notes').innerText()).toBe('Note');
    await page.reload();
    await openTrace(page, hung);
    expect(await svgTexts(page, await save(page, 'export-svg'))).toContain('hangs here');
  });
});

describe('links', () => {
  test('?trace= opens a served trace, and reload, back and forward keep the view', async () => {
    const page = await openPage(browser, `${site.url}?trace=samples/lammps-melt.tar.gz`, CLIPBOARD);
    const origins = new Set<string>();
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    const rangeIs = (wanted: unknown) => expect.poll(() => timelineData(page), { timeout: 30_000 }).toEqual(wanted);
    await settle(page);
    const whole = await timelineData(page);
    expect(whole).toMatchObject({ state: 'ready', from: 0 });
    await page.getByLabel('Zoom in').click();
    await addNote(page, 'kept');
    const zoomed = await timelineData(page);
    const picture = await timelinePixels(page);
    expect(zoomed.from).toBeGreaterThan(0);
    await page.goBack();
    await rangeIs(whole);
    await page.goForward();
    await rangeIs(zoomed);
    await page.reload();
    await rangeIs(zoomed);
    await expectSamePicture(page, picture);
    await page.click('[data-testid=share]');
    await page.click('[data-testid=copy-link]');
    await notice(page, 'Copied the link');
    await expectSamePicture(await openPage(browser, await page.evaluate('navigator.clipboard.readText()')), picture);
    expect([...origins]).toEqual([new URL(site.url).origin]);

    await openTrace(page, RING);
    expect(page.url()).toBe(site.url);
  });

  test('a link of version 1 waits for its trace; a damaged or newer one is explained', async () => {
    const code = readFileSync(fixture('share/v1/link.txt'), 'utf8').trim();
    const page = await openPage(browser, `${site.url}#${code}`);
    await notice(page, 'The link shows a view of melt');
    await openTrace(page, MELT);
    const state = await timelineData(page);
    expect(state).toMatchObject({ from: 300e6, to: 320e6 });
    for (const [hash, words] of [
      [code.slice(0, -9), 'damaged or cut short'],
      ['v=2&view=x', 'newer Rankline'],
    ]) {
      await page.evaluate(`location.hash = '${hash}'`);
      await notice(page, words);
      expect(await timelineData(page)).toEqual(state);
    }
    expect(page.errors).toEqual([]);
  });

  test('an HTTP error and a server without CORS are explained', async () => {
    const other = await serveFolder();
    for (const [trace, words] of [
      ['gone.zip', 'HTTP 404'],
      [`${other.url}samples/lammps-melt.tar.gz`, 'Access-Control-Allow-Origin'],
    ]) {
      const page = await openPage(browser, `${site.url}?trace=${encodeURIComponent(trace)}`);
      await notice(page, words);
      expect((await timelineData(page)).state).toBe('error');
    }
    await other.close();
  });
});
