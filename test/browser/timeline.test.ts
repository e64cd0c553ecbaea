import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { THEMES } from '../../src/scene/theme.ts';
import {
  axeViolations,
  downloadOf,
  openTrace,
  settle,
  TIMELINE,
  timelineData,
  timelinePixels,
} from '../support/browser.ts';
import { fixture, scratchFolder } from '../support/load.ts';
import { colourAt, colourOf, countPixels, pixelAt, placeOf, rangeMs, setUpViewer, staircase } from './viewer.ts';

const newPage = setUpViewer();
const ALLREDUCE = colourOf('MPI_Allreduce');
const { track, dim, text } = THEMES.light;

async function openStaircase() {
  const page = await newPage();
  await openTrace(page, staircase());
  return page;
}

async function drag(page: Page, from: { x: number; y: number }, to: { x: number; y: number }) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

async function rowsAt(page: Page, timeMs: number, rowCount = 4) {
  const colours = [];
  for (let row = 0; row < rowCount; row++) colours.push(await colourAt(page, timeMs, row));
  return colours;
}

test('each rank has its row, with each call at its time', async () => {
  const page = await openStaircase();
  expect(await rangeMs(page)).toEqual([0, 1000]);
  expect(await rowsAt(page, 250)).toEqual([ALLREDUCE, ALLREDUCE, track, track]);
  expect(await colourAt(page, 900, 3)).toBe(colourOf('write'));
  await page.getByRole('button', { name: 'Dark theme' }).click();
  expect(await colourAt(page, 250, 0)).toBe(colourOf('MPI_Allreduce', 'dark'));
});

test('the wheel zooms at the pointer, busy until painted, and down to nanoseconds', async () => {
  const page = await openStaircase();
  const { x, y } = await placeOf(page, 300, 2);
  await page.mouse.move(x, y);
  await page.evaluate(
    `addEventListener('wheel', () => { window.busy = document.querySelector('${TIMELINE}').dataset.busy })`,
  );
  await page.mouse.wheel(0, -400);
  await page.waitForFunction('window.busy');
  expect(await page.evaluate('window.busy')).toBe('true');
  const [from, to] = await rangeMs(page);
  expect(to - from).toBeLessThan(500);
  expect(Math.abs((await placeOf(page, 300, 2)).x - x)).toBeLessThan(5);
  expect([await colourAt(page, 299, 2), await colourAt(page, 301, 2)]).toEqual([track, ALLREDUCE]);
  for (let step = 0; step < 12; step++) await page.mouse.wheel(0, -600);
  await expect
    .poll(async () => timelineData(page).then((data) => data.to - data.from), { timeout: 30_000 })
    .toBeLessThan(10);
});

test('keys, drags and the overview move the view, and back and forward retrace it', async () => {
  const page = await openStaircase();
  await page.getByRole('button', { name: 'Zoom in' }).click();
  expect(await rangeMs(page)).toEqual([250, 750]);
  await page.keyboard.press('d');
  expect(await rangeMs(page)).toEqual([310, 810]);
  await page.keyboard.press('[');
  expect(await rangeMs(page)).toEqual([250, 750]);
  await page.getByRole('button', { name: 'Forward' }).click();
  expect(await rangeMs(page)).toEqual([310, 810]);
  await drag(page, await placeOf(page, 400, 1), await placeOf(page, 600, 1));
  expect(await rangeMs(page)).toEqual([110, 610]);
  await page.keyboard.press('s');
  const [from, to] = await rangeMs(page);
  expect(to - from).toBe(700);
  await page.keyboard.press('0');
  expect(await rangeMs(page)).toEqual([0, 1000]);
  const y = ((await page.getByTestId('overview').boundingBox())?.y ?? 0) + 10;
  await drag(page, { ...(await placeOf(page, 700, 0)), y }, { ...(await placeOf(page, 900, 0)), y });
  expect(await rangeMs(page)).toEqual([700, 900]);
});

test('ranks zoom and pan too, and a click on a rank opens its threads', async () => {
  const page = await newPage();
  const folder = scratchFolder();
  // Rank r's first thread works for r + 1 ms, and its second one waits throughout.
  const events = Array.from({ length: 100 }, (_, pid) => [
    { ph: 'X', name: 'work', pid, tid: 1, ts: 0, dur: (pid + 1) * 1000 },
    { ph: 'X', name: 'MPI_Wait', pid, tid: 2, ts: 0, dur: 100_000 },
  ]);
  writeFileSync(join(folder, 'trace.json'), JSON.stringify(events.flat()));
  await openTrace(page, folder);
  const top = await placeOf(page, 0.5, 0, 100);
  const rankAt = async (y: number) => {
    await settle(page);
    await page.mouse.move(top.x + 1, y);
    await page.mouse.move(top.x, y);
    return Number(/rank\s+(\d+)/.exec(await page.getByRole('tooltip').innerText())?.[1]);
  };
  const waitPixels = async () =>
    settle(page).then(async () => countPixels(await timelinePixels(page), colourOf('MPI_Wait')));
  const middle = (await placeOf(page, 0, 50, 100)).y;
  expect(await rankAt(middle)).toBe(50);
  await page.mouse.move(20, middle);
  await page.mouse.wheel(0, -300);
  await page.getByRole('button', { name: 'Back' }).and(page.locator(':enabled')).waitFor();
  expect(await rankAt(middle)).toBe(50);
  await page.keyboard.press('ArrowDown');
  expect(await rankAt(middle)).toBe(54);
  expect(await rangeMs(page)).toEqual([0, 100]);
  expect(await waitPixels()).toBe(0);
  await page.mouse.click(20, middle);
  expect(await waitPixels()).toBeGreaterThan(10_000);
});

test('the ruler measures a range, and the view zooms to it', async () => {
  const page = await openStaircase();
  await page.keyboard.down('Shift');
  await drag(page, await placeOf(page, 500, 1), await placeOf(page, 300, 2));
  await page.keyboard.up('Shift');
  await page.getByRole('button', { name: 'Zoom to 200 ms' }).click();
  expect(await rangeMs(page)).toEqual([296, 504]);

  const start = await placeOf(page, 400, 1);
  await page.keyboard.down('Shift');
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.keyboard.up('Shift');
  await page.mouse.move(start.x + 300, start.y);
  await page.keyboard.press('0');
  const end = await placeOf(page, 900, 1);
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
  await page.getByRole('button', { name: /^Zoom to (499|500|501) ms/ }).waitFor();
});

test('hover names a call, and a click outlines it and gives its arguments', async () => {
  const page = await openStaircase();
  const write = await placeOf(page, 900, 2);
  await page.mouse.move(write.x, write.y);
  expect(await page.getByRole('tooltip').innerText()).toMatch(/write\s+rank\s+2.*200 ms.*\/scratch\/out-2\.h5/s);
  const bcast = await placeOf(page, 10, 1);
  await page.mouse.click(bcast.x, bcast.y);
  expect(await page.getByTestId('details').innerText()).toMatch(
    /MPI_Bcast\s+rank\s+1.*root\s+2.*size\s+4,096.*MPI_COMM_WORLD/s,
  );
  await page.keyboard.press('.');
  await page.getByTestId('details').getByRole('heading', { name: 'MPI_Allreduce' }).waitFor();
  expect(await colourAt(page, 200, 1)).toBe(text);
  expect(await axeViolations(page)).toEqual([]);
  await page.keyboard.press('f');
  await expect.poll(() => rangeMs(page), { timeout: 30_000 }).toEqual([0, 800]);
});

test('search highlights its matches and steps through them, both ways', async () => {
  const page = await openStaircase();
  const expectRank = (rank: number) =>
    page.getByTestId('details').locator('dd').first().getByText(`${rank}`, { exact: true }).waitFor();
  await page.keyboard.press('/');
  await page.keyboard.type('allred');
  await page.keyboard.press('Enter');
  await expectRank(0);
  expect(await page.locator('search output').innerText()).toBe('1 of 4');
  expect([await colourAt(page, 500, 3), await colourAt(page, 900, 3)]).toEqual([ALLREDUCE, dim]);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expectRank(2);
  await page.keyboard.press('Shift+Enter');
  await expectRank(1);
  expect(await page.locator('search output').innerText()).toBe('2 of 4');
  await page.keyboard.press('Escape');
  expect(await page.getByRole('searchbox').inputValue()).toBe('allred');
  await page.getByLabel('Ranks', { exact: true }).fill('2-3');
  await page.locator('search output', { hasText: /^2$/ }).waitFor();
  await page.getByLabel('Next match').click();
  await expectRank(2);
  await page.getByRole('searchbox').fill('out-3.h5');
  await page.keyboard.press('Enter');
  await expectRank(3);
  await page.getByRole('searchbox').fill('');
  expect(await colourAt(page, 500, 0)).toBe(ALLREDUCE);
});

test('the legend hides and highlights, and the rank filter picks rows', async () => {
  const page = await openStaircase();
  await page.getByRole('button', { name: 'Hide write' }).click();
  expect(await colourAt(page, 900, 0)).toBe(track);
  await page.getByRole('button', { name: 'Highlight MPI_Bcast' }).click();
  expect([await colourAt(page, 10, 0), await colourAt(page, 500, 0)]).toEqual([colourOf('MPI_Bcast'), dim]);
  await page.getByRole('button', { name: 'Reset' }).click();
  await page.getByLabel('Ranks', { exact: true }).fill('0,2-3');
  expect(await rowsAt(page, 350)).toEqual([ALLREDUCE, ALLREDUCE, track, THEMES.light.background]);
  await page.getByLabel('Ranks', { exact: true }).fill('3-1');
  expect(await page.getByRole('alert').innerText()).toContain('"3-1" is not a rank');
  expect(await rowsAt(page, 350, 3)).toEqual([ALLREDUCE, ALLREDUCE, track]);
});

test('the PNG holds the visible range, with an axis, rank labels and a legend', async () => {
  const page = await openStaircase();
  await page.getByRole('button', { name: 'Zoom in' }).click();
  await settle(page);
  const { name, bytes } = await downloadOf(page, () => page.getByTestId('export-png').click());
  expect(name).toMatch(/^staircase.*\.png$/);
  const png = PNG.sync.read(bytes);
  const share = (picture: PNG, colour: string) => countPixels(picture, colour) / countPixels(picture, track);
  expect(share(png, ALLREDUCE)).toBeCloseTo(share(await timelinePixels(page), ALLREDUCE), 1);
  expect(countPixels(png, colourOf('write'))).toBe(0);
  const coloursIn = (left: number, top: number, right: number, bottom: number) => {
    const colours = new Set<string>();
    for (let y = top * png.height; y < bottom * png.height; y++)
      for (let x = left * png.width; x < right * png.width; x++) colours.add(pixelAt(png, x, y));
    return colours;
  };
  expect(coloursIn(0.3, 0.06, 0.7, 0.09), 'axis').toContain(THEMES.light.quietText);
  expect(coloursIn(0, 0.15, 0.035, 0.85), 'rank labels').toContain(text);
  expect(coloursIn(0, 0.93, 0.3, 1), 'legend').toContain(ALLREDUCE);
});

test.each(['light', 'dark'] as const)(
  'the main screens have no serious accessibility fault in the %s theme',
  async (colorScheme) => {
    const page = await newPage({ colorScheme });
    await page.locator('.samples').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await openTrace(page, fixture('recorded/tau-skel/killed-2020'));
    await page.getByRole('button', { name: /^Findings/ }).click();
    await page.getByRole('button', { name: 'Highlight MPI_Bcast' }).click();
    expect(await page.locator('.finding').first().innerText()).toContain('rank00000.trace');
    expect(await axeViolations(page)).toEqual([]);
    await page.keyboard.press('?');
    expect(await page.getByRole('dialog').innerText()).toContain('Zoom in and out in time');
    expect(await axeViolations(page)).toEqual([]);
  },
);

test('keys select in sight and across ranks, the card leaves the call free, and the rank filter stays', async () => {
  const page = await openStaircase();
  const details = page.getByTestId('details');
  const expectSelected = (name: string, rank: number) =>
    expect.poll(() => details.innerText(), { timeout: 30_000 }).toMatch(new RegExp(`^${name}\\s+rank\\s+${rank}\\s`));
  await page.getByLabel('Ranks', { exact: true }).fill('0-2');
  await page.keyboard.press('Escape');
  for (const key of 'wwwwwwddddddddddddddddddddddddddddddd') await page.keyboard.press(key);
  const range = await rangeMs(page);
  expect(range[0]).toBeGreaterThan(800);
  await page.keyboard.press('.');
  await expectSelected('write', 1);
  expect(await rangeMs(page)).toEqual(range);
  const [card, { y }] = [await details.boundingBox(), await placeOf(page, 900, 1)];
  expect(card.y > y + 100 || card.y + card.height < y - 30).toBe(true);
  await page.keyboard.press('Shift+ArrowDown');
  await expectSelected('write', 2);
  await page.getByRole('button', { name: /^Time per rank/ }).click();
  await page.locator('tbody button').first().click();
  await page.getByRole('button', { name: 'Filter to rank 0' }).waitFor();
  expect(await page.getByLabel('Ranks', { exact: true }).inputValue()).toBe('0-2');
});

test('a time keeps its inner zeros, and nothing of a trace is left in the next or on the start page', async () => {
  const page = await newPage();
  const folder = scratchFolder();
  const events = [0, 1_729_000.39].map((ts) => ({ ph: 'X', name: `at ${ts}`, pid: 0, tid: 0, ts, dur: 1e5 }));
  writeFileSync(join(folder, 'trace.json'), JSON.stringify(events));
  await openTrace(page, folder);
  await page.getByRole('searchbox').fill('at 17');
  await page.keyboard.press('Enter');
  expect(await page.getByTestId('details').innerText()).toContain('1.729 000 390 s');
  await page.getByLabel('Ranks', { exact: true }).fill('3');
  await page.getByRole('alert').waitFor();
  await openTrace(page, staircase());
  expect(await page.locator('[role=alert], [data-testid=details]').count()).toBe(0);
  expect([await page.getByRole('searchbox').inputValue(), await colourAt(page, 500, 0)]).toEqual(['', ALLREDUCE]);
  await page.getByRole('button', { name: 'Rankline' }).click();
  await page.getByText('Drop a trace folder here').waitFor();
  expect(await timelineData(page)).toMatchObject({ state: 'empty', ranks: 0 });
});

test('a click on an arrow selects its message, and L lines the ranks up on an event', async () => {
  const page = await newPage();
  const folder = scratchFolder();
  const events = [0, 1, 2, 3].flatMap((pid) => [
    { ph: 'X', name: 'MPI_Bcast', pid, tid: 0, ts: 0, dur: 1e4 },
    { ph: 'X', name: `MPI_Allreduce`, pid, tid: 0, ts: (pid + 1) * 2e5, dur: 1e5 },
  ]);
  const flow = { name: 'message', cat: 'flow', id: 1, tid: 0 };
  const ends = [
    { ...flow, ph: 's', pid: 0, ts: 2e5 },
    { ...flow, ph: 'f', bp: 'e', pid: 2, ts: 6.5e5 },
  ];
  writeFileSync(join(folder, 'trace.json'), JSON.stringify([...events, ...ends]));
  await openTrace(page, folder);
  const [{ x }, top, next] = [await placeOf(page, 300, 0), await placeOf(page, 0, 0), await placeOf(page, 0, 1)];
  await page.mouse.click(x, top.y + 0.7 * (next.y - top.y));
  expect(await page.getByTestId('details').innerText()).toMatch(/^MPI_Allreduce\s+rank\s+0/);
  await page.keyboard.press('l');
  await page.getByText('Lined up on the start of MPI_Allreduce').waitFor();
  await page.keyboard.press('Escape');
  expect(await rangeMs(page)).toEqual([-800, 100]);
  expect([await rowsAt(page, -50), await rowsAt(page, 90)]).toEqual([track, ALLREDUCE].map((it) => [it, it, it, it]));
  await page.getByLabel('Back to the common clock').click();
  await expect.poll(() => rangeMs(page), { timeout: 30_000 }).toEqual([0, 900]);
});
