import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AXIS_PX } from '../../src/scene/viewport.ts';
import { generateInto } from '../bench/generate/generated.ts';
import {
  APP_FOLDER,
  axeViolations,
  drop,
  openTrace,
  settle,
  TIMELINE,
  timelineData,
  timelinePixels,
} from '../support/browser.ts';
import { fixture, loadSummary, scratchFolder } from '../support/load.ts';
import { colourOf, countPixels, pixelAt, rangeMs, setUpViewer, staircase } from './viewer.ts';

const newPage = setUpViewer();

test('every sample opens with one click, and nothing is asked of another origin', async () => {
  const page = await newPage();
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  for (const { file, title } of JSON.parse(readFileSync(join(APP_FOLDER, 'samples/index.json'), 'utf8'))) {
    await page.goto(page.url().split(/[?#]/)[0]);
    await page.waitForSelector(`${TIMELINE}[data-state=empty]`);
    await page.locator('.samples').getByText(title, { exact: true }).click();
    await settle(page);
    const { ranks, events } = await loadSummary(join(APP_FOLDER, 'samples', file));
    expect(await timelineData(page)).toMatchObject({ state: 'ready', ranks: ranks.length, events });
  }
  expect([...origins]).toEqual([new URL(page.url()).origin]);
});

test('a dropped trace of each format shows what its summary counts', async () => {
  const page = await newPage();
  for (const name of ['tau-skel/melt-2026', 'paraver/melt', 'caliper/ring-messages', 'otf2/ring']) {
    const folder = fixture(`recorded/${name}`);
    await openTrace(page, folder);
    const { ranks, events, durationNs } = await loadSummary(folder);
    const shown = await timelineData(page);
    expect(shown, name).toMatchObject({ ranks: ranks.length, events, from: 0 });
    expect(shown.to, name).toBeGreaterThanOrEqual(durationNs - 1);
    expect(countPixels(await timelinePixels(page), colourOf('MPI_Allreduce')), name).toBeGreaterThan(0);
  }
});

test('the pickers open a folder and an archive', async () => {
  const page = await newPage();
  const pick = async (button: string, path: string) => {
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: button }).click(),
    ]);
    await chooser.setFiles(path);
  };
  await pick('Choose a folder', staircase());
  await page.waitForSelector(`${TIMELINE}[data-state=ready][data-ranks="4"][data-events="12"]`);
  await pick('Open files', join(APP_FOLDER, 'samples/lammps-melt.tar.gz'));
  await page.waitForSelector(`${TIMELINE}[data-state=ready][data-ranks="8"]`);
  expect(await page.title()).toContain('lammps-melt');
});

test('a refusal says why, and leaves the open trace and its view alone', async () => {
  const page = await newPage();
  await openTrace(page, staircase());
  await page.keyboard.press('w');
  const range = await rangeMs(page);
  await drop(page, fixture('quirks/tau-skel/not-a-trace'));
  await page.waitForSelector(`${TIMELINE}[data-state=error]`);
  expect(await page.getByRole('alert').innerText()).toMatch(/not-a-trace.*Rankline reads/s);
  expect(await axeViolations(page)).toEqual([]);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  expect(await rangeMs(page)).toEqual(range);
  expect(await timelineData(page)).toMatchObject({ state: 'ready', ranks: 4, events: 12 });
});

test('a folder with two traces asks which one', async () => {
  const page = await newPage();
  const folder = scratchFolder();
  cpSync(staircase(), join(folder, 'small'), { recursive: true });
  cpSync(fixture('recorded/tau-skel/melt-2026/skel'), join(folder, 'melt'), { recursive: true });
  await drop(page, folder);
  await page.getByRole('dialog').waitFor();
  expect(await axeViolations(page)).toEqual([]);
  await page.getByRole('dialog').getByRole('button', { name: /melt/ }).click();
  await settle(page);
  expect(await timelineData(page)).toMatchObject({ state: 'ready', ranks: 8 });
});

test('a trace that is too large is offered in part', async () => {
  const page = await newPage();
  // The engine's worker is made from a blob, and is told here that the machine has 2 MiB of memory.
  await page.addInitScript(`Blob = new Proxy(Blob, { construct: (Real, [parts, options]) => new Real(
    /javascript/.test(options?.type) ? ['Object.defineProperty(navigator, "deviceMemory", { value: 1 / 512 });', ...parts] : parts, options) })`);
  await page.reload();
  await page.waitForSelector(`${TIMELINE}[data-state=empty]`);
  const folder = scratchFolder();
  await generateInto('skel', 64, 200_000, folder);
  await drop(page, folder);
  expect(await page.getByRole('dialog').innerText()).toContain('rankline view');
  await page.getByRole('dialog').getByRole('textbox').fill('0-2');
  await page.getByRole('button', { name: 'Open these ranks' }).click();
  await settle(page);
  expect(await timelineData(page)).toMatchObject({ state: 'ready', ranks: 3 });
});

test('2,048 ranks all show at first, and cancelling their load brings back the trace before', async () => {
  const page = await newPage();
  const folder = scratchFolder();
  await generateInto('skel', 2048, 60_000, folder);
  await openTrace(page, staircase());
  await page.keyboard.press('w');
  const range = await rangeMs(page);
  // Clicked from inside the page, as soon as bytes are being read, so that the load cannot finish first.
  await page.evaluate(`new MutationObserver((_, observer) => {
    if (!document.querySelector('.progress')?.textContent.includes('Read')) return;
    observer.disconnect();
    document.querySelector('.progress button').click();
  }).observe(document.body, { subtree: true, childList: true, characterData: true })`);
  await openTrace(page, folder);
  expect((await timelineData(page)).ranks).toBe(4);
  expect(await rangeMs(page)).toEqual(range);

  await openTrace(page, folder);
  expect((await timelineData(page)).ranks).toBe(2048);
  const pixels = await timelinePixels(page);
  const hasCall = (y: number) =>
    Array.from({ length: pixels.width }, (_, x) => pixelAt(pixels, x, y)).includes(colourOf('MPI_Allreduce'));
  expect([AXIS_PX, pixels.height >> 1, pixels.height - 7].map(hasCall)).toEqual([true, true, true]);
});

test('markup in names stays text', async () => {
  const page = await newPage();
  await openTrace(page, fixture('quirks/tau-skel/markup-in-names'));
  await page.getByRole('button', { name: 'Highlight __proto__' }).click();
  await page.getByRole('searchbox').fill('<b>');
  await page.keyboard.press('Enter');
  expect(await page.locator('[data-testid=details] h2').innerText()).toBe('<b>&amp;');
  expect(await page.locator('#root b, #root img, #root script').count()).toBe(0);
});
