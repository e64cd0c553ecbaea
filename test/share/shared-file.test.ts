import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import puppeteer from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { viewOfFigure } from '../../src/scene/export/figure.ts';
import {
  axeViolations,
  drop,
  launchChromium,
  openPage,
  openTrace,
  serveFolder,
  settle,
  TIMELINE,
  timelineData,
  timelinePixels,
} from '../support/browser.ts';
import { fixture, ROOT, rankline, scratchFolder } from '../support/load.ts';
import { exploreAndAnnotate, MARKUP, MELT, save, svgTexts } from './steps.ts';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

function shareByCommand(trace: string, ...flags: string[]) {
  const path = join(scratchFolder(), 'shared.html');
  expect(rankline(['share', trace, '-o', path, ...flags])).toMatchObject({ status: 0, stdout: '', stderr: '' });
  return path;
}

/** From disk, with no network. */
async function openOffline(path: string) {
  const page = await openPage(browser, pathToFileURL(path).href, { offline: true });
  await page.waitForSelector(`${TIMELINE}[data-state=ready]`);
  await settle(page);
  return page;
}

async function shareByButton(page: Page, ...ticks: string[]) {
  await page.click('[data-testid=share]');
  for (const label of ticks) await page.getByLabel(label).check();
  const path = await save(page, 'share-file');
  await page.waitForSelector('dialog', { state: 'detached' });
  return path;
}

test('the button on a static host makes a file with the same picture, which can share a part of itself', {
  timeout: 300_000,
}, async () => {
  const site = await serveFolder();
  onTestFinished(site.close);
  const page = await openPage(browser, site.url);
  await openTrace(page, MELT);
  await exploreAndAnnotate(page);
  const [picture, state] = [await timelinePixels(page), await timelineData(page)];
  const figure = await save(page, 'export-png');

  const shared = await openOffline(await shareByButton(page));
  expect(await timelineData(shared)).toEqual(state);
  expect((await timelinePixels(shared)).data.equals(picture.data)).toBe(true);
  expect(await axeViolations(shared)).toEqual([]);
  await shared.keyboard.press('0');
  await drop(shared, figure);
  await expect.poll(() => timelineData(shared), { timeout: 30_000 }).toEqual(state);
  const details = await shared.locator('[data-testid=details] h2').innerText();

  const path = await shareByButton(shared, 'Only what is in view', 'Anonymise');
  expect(readFileSync(path, 'utf8')).not.toContain('melt');
  const part = await openOffline(path);
  const { events, ...rest } = await timelineData(part);
  expect(rest).toEqual({ state: 'ready', ranks: 3, from: state.from, to: state.to });
  expect(events).toBeLessThan(state.events / 3);
  expect(await part.locator('[data-testid=details] h2').innerText()).toBe(details);
  expect(await svgTexts(part, await save(part, 'export-svg'))).toContainEqual(expect.stringMatching(/^rank .*name-\d/));

  await openTrace(page, path);
  expect(await timelineData(page)).toEqual(await timelineData(part));
  expect([page, shared, part].flatMap(({ errors }) => errors)).toEqual([]);
});

test('a file made under rankline view keeps neither the token nor the way to the server', async () => {
  const server = spawn(process.execPath, [
    join(ROOT, 'dist/cli/rankline.js'),
    'view',
    MARKUP,
    '--port',
    '0',
    '--no-open',
  ]);
  onTestFinished(() => void server.kill());
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const page = await openPage(browser, url);
  await page.waitForSelector(`${TIMELINE}[data-state=ready]`);
  await page.getByLabel('Zoom in').click();
  await page.waitForURL(/\?token=\w+#v=1/);
  const state = await timelineData(page);
  await page.reload();
  await expect.poll(() => timelineData(page), { timeout: 30_000 }).toEqual(state);
  const path = await shareByButton(page);
  server.kill();
  const html = readFileSync(path, 'utf8');
  expect(
    [new URL(url).searchParams.get('token'), '<meta name="rankline-engine"'].filter((it) => html.includes(`${it}`)),
  ).toEqual([]);
  const shared = await openOffline(path);
  expect([await timelineData(shared), shared.errors]).toEqual([state, []]);
});

// Under remote control, and only then, Firefox stalls about 1 in 30 workers that start other workers.
test('a file from rankline share opens in Firefox, under a title that stays text', { retry: 3 }, async () => {
  const trace = join(scratchFolder(), '<script>x="&amp;<!--.json');
  writeFileSync(
    trace,
    JSON.stringify([0, 1, 2].map((pid) => ({ ph: 'X', name: '</script>', pid, tid: 0, ts: 1, dur: 9 }))),
  );
  const path = shareByCommand(trace, '--from', '2us', '--to', '5us');
  const executablePath = execSync('command -v firefox-esr || command -v firefox').toString().trim();
  const firefox = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 90_000 });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(pathToFileURL(path).href);
  const timeline = await page.waitForSelector(`${TIMELINE}[data-state=ready][data-busy=false]`, { timeout: 20_000 });
  expect(await timeline?.evaluate((it) => ({ ...(it as HTMLElement).dataset }))).toMatchObject({
    ranks: '3',
    events: '3',
    from: '2000',
    to: '5000',
  });
  expect(await page.title()).toBe('<script>x="&amp;<!--.json · Rankline');

  // A link to the file wins over the view that it was saved with.
  await page.keyboard.press('w');
  await expect.poll(() => page.evaluate('location.hash'), { timeout: 30_000 }).toMatch(/^#v=1/);
  const stateOf = () => page.$eval(TIMELINE, (it) => [location.hash, (it as HTMLElement).dataset.from]);
  const zoomed = await stateOf();
  expect(zoomed[1]).not.toBe('2000');
  await page.reload();
  await page.waitForSelector(`${TIMELINE}[data-state=ready][data-busy=false][data-analysing=false]`, {
    timeout: 20_000,
  });
  expect(await stateOf()).toEqual(zoomed);
});

test('the commands read a shared file, with its view', () => {
  const path = shareByCommand(MELT, '--view', fixture('share/v1/figure.png'));
  expect(rankline(['summary', path, '--json']).stdout).toBe(rankline(['summary', MELT, '--json']).stdout);
  const figure = join(scratchFolder(), 'a.svg');
  rankline(['render', path, '-o', figure]);
  expect(viewOfFigure(readFileSync(figure), '')).toMatchObject(
    viewOfFigure(readFileSync(fixture('share/v1/figure.png')), ''),
  );
  expect(rankline(['share', path, '-o', path])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is being read'),
  });
});

test('a chart is saved as a PNG and an SVG that name the trace and carry the view', async () => {
  const page = await openOffline(shareByCommand(MELT));
  await page.getByRole('button', { name: 'Calls', exact: true }).click();
  const box = await page.locator('svg[data-chart]').boundingBox();
  const [png, svg] = [await save(page, 'chart-png'), await save(page, 'chart-svg')];
  expect(await svgTexts(page, svg)).toEqual(expect.arrayContaining(['MPI_Send', 'melt/melt.prv.gz']));
  const { width, data } = PNG.sync.read(readFileSync(png));
  expect(width).toBe(2 * (box?.width ?? 0));
  expect(new Set(new Int32Array(data.buffer, data.byteOffset, data.length / 4)).size).toBeGreaterThan(20);
  expect([png, svg].map((path) => viewOfFigure(readFileSync(path), path)?.title)).toEqual([
    'melt/melt.prv.gz',
    'melt/melt.prv.gz',
  ]);
});
