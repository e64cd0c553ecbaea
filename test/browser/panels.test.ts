import { csvParse } from 'd3';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { THEMES } from '../../src/scene/theme.ts';
import { axeViolations, downloadOf, openTrace, settle, timelineData, timelinePixels } from '../support/browser.ts';
import { fixture } from '../support/load.ts';
import { colourAt, colourOf, countPixels, placeOf, setUpViewer, staircase } from './viewer.ts';

const newPage = setUpViewer();
const { accent, dim } = THEMES.light;

async function openPanel(page: Page, title: string) {
  await page.locator('.tab', { hasText: title }).click();
  await page.locator('.split[aria-busy=false], .panel > .empty:not(:text("Analysing"))').waitFor();
  await settle(page);
}

async function csvOf(page: Page) {
  const { bytes } = await downloadOf(page, () => page.getByRole('button', { name: 'CSV' }).click());
  return [...csvParse(bytes.toString().replace(/^\ufeff/, ''))];
}

async function pixelsOf(page: Page, colour: string) {
  await settle(page);
  return countPixels(await timelinePixels(page), colour);
}

const firstColumn = (page: Page) => page.locator('tbody th').allInnerTexts();

test('selecting a collective outlines its partners and names the rank that came last', async () => {
  const page = await newPage();
  await openTrace(page, staircase());
  expect(await pixelsOf(page, accent)).toBe(0);
  const { x, y } = await placeOf(page, 500, 0);
  await page.mouse.click(x, y);
  await page.getByTestId('details').getByText('This call waited 300 ms for rank 3 to enter the collective.').waitFor();
  expect([await colourAt(page, 200, 1), await colourAt(page, 300, 2)]).toEqual([accent, accent]);
  await page.getByRole('button', { name: 'with rank 3' }).click();
  await page.getByTestId('details').getByText('This call waited for nobody.').waitFor();
});

test('the calls table sorts, follows the ruler, saves as CSV and leads to the timeline', async () => {
  const page = await newPage();
  await openTrace(page, staircase());
  await openPanel(page, 'Calls');
  expect(await firstColumn(page)).toEqual(['MPI_Allreduce', 'write', 'MPI_Bcast']);
  await page.getByRole('button', { name: 'Bytes', exact: true }).click();
  expect((await firstColumn(page))[0]).toBe('MPI_Bcast');
  expect((await csvOf(page)).find((row) => row.name === 'MPI_Allreduce')).toMatchObject({
    count: '4',
    inclusiveNs: '1400000000',
    minNs: '200000000',
    maxNs: '500000000',
    maxRank: '0',
  });
  await page.locator('svg[data-chart]').getByText('write', { exact: true }).click();
  await page.locator('.tab', { hasText: 'Calls' }).click();
  expect([await colourAt(page, 500, 0), await colourAt(page, 900, 0)]).toEqual([dim, colourOf('write')]);

  await page.getByRole('button', { name: 'Zoom in' }).click();
  await openPanel(page, 'Calls');
  await page.getByRole('button', { name: 'Visible range' }).click();
  await page.locator('.panel:has(.split[aria-busy=false])', { hasText: '250 ms to 750 ms' }).waitFor();
  const rows = await csvOf(page);
  expect(rows.map((row) => [row.name, row.inclusiveNs])).toEqual([['MPI_Allreduce', '1200000000']]);
});

test('waits, time per rank and files give the figures of the run, and messages say why there are none', async () => {
  const page = await newPage();
  await openTrace(page, staircase());
  await openPanel(page, 'Waits');
  expect((await csvOf(page))[0]).toMatchObject({ rank: '3', collectiveNs: '600000000' });
  await openPanel(page, 'Time per rank');
  expect((await csvOf(page)).map((row) => Number(row.collectiveNs) / 1e6)).toEqual([520, 420, 320, 220]);
  await openPanel(page, 'Files');
  await page.getByRole('button', { name: '/scratch/out-2.h5' }).click();
  expect(await page.getByTestId('details').innerText()).toMatch(/write\s+rank\s+2/);
  await openPanel(page, 'Matrix');
  expect(await page.locator('.panel').innerText()).toContain('no point-to-point messages');
});

test('no name runs as a formula in a CSV', async () => {
  const page = await newPage();
  await openTrace(page, fixture('quirks/tau-skel/markup-in-names'));
  await openPanel(page, 'Calls');
  expect((await csvOf(page)).map((row) => row.name).sort()).toEqual([
    "'=1+1",
    '<b>&amp;',
    '__proto__',
    'constructor',
    'fopen',
  ]);
});

test('the clock panel gives the offsets, and the switch brings back the raw times', async () => {
  const page = await newPage();
  await openTrace(page, fixture('recorded/tau-skel/melt-2026'));
  const alignedNs = (await timelineData(page)).to;
  await openPanel(page, 'Clocks');
  const offsetsNs = (await csvOf(page)).map((row) => Number(row.offsetNs));
  expect((Math.max(...offsetsNs) - Math.min(...offsetsNs)) / 1e9).toBeCloseTo(0.67, 2);
  await page.locator('.toolbar').getByRole('button', { name: 'Raw' }).click();
  expect((await timelineData(page)).to - alignedNs).toBeGreaterThan(0.5e9);
});

test('a finding marks its ranks, and the marker table shows where the markers are', async () => {
  const page = await newPage();
  await openTrace(page, fixture('recorded/paraver/markers-first-rank-only'));
  await page.locator('.tab', { hasText: 'Findings' }).click();
  await page.locator('.finding', { hasText: 'uneven-markers' }).getByRole('button').click();
  await page.getByRole('button', { name: 'Filter to ranks 1-3' }).waitFor();
  expect(await pixelsOf(page, accent)).toBeGreaterThan(500);
  await openPanel(page, 'Markers');
  expect((await csvOf(page)).map((row) => [row.rank, row.count, row.firstNs !== ''])).toEqual([
    ['0', '2', true],
    ['1', '0', false],
    ['2', '0', false],
    ['3', '0', false],
  ]);
});

test('messages are arrows and a matrix, and no panel has a serious accessibility fault', async () => {
  const page = await newPage();
  await openTrace(page, fixture('recorded/paraver/ring'));
  const { background } = THEMES.light;
  const clearWithArrows = await pixelsOf(page, background);
  await page.getByLabel('Arrows').uncheck();
  expect(await pixelsOf(page, background)).toBeGreaterThan(clearWithArrows + 50);
  await openPanel(page, 'Matrix');
  expect((await csvOf(page)).reduce((sum, row) => sum + Number(row.messages), 0)).toBe(30);
  for (const title of ['Time per rank', 'Calls', 'Where ranks are', 'Matrix']) {
    await openPanel(page, title);
    expect(await axeViolations(page), title).toEqual([]);
  }
});

test('a deadlock opens its finding, whose click zooms to it, and its cycle is drawn', async () => {
  const page = await newPage({ colorScheme: 'dark' });
  await page.locator('.samples button', { hasText: /deadlock/i }).click();
  await settle(page);
  const whole = await timelineData(page);
  await page.locator('.finding', { hasText: 'error · deadlock' }).getByRole('button').click();
  await page.getByTestId('details').getByText('never returned').waitFor();
  const zoomed = await timelineData(page);
  expect(zoomed.to - zoomed.from).toBeLessThan(whole.to / 2);
  await openPanel(page, 'Where ranks are');
  const cycle = page.locator('svg[data-chart^="The cycle"]');
  await cycle.waitFor();
  const rankCount = await cycle.locator('.mark').count();
  expect(rankCount).toBeGreaterThan(1);
  expect(await cycle.locator('path').count()).toBe(rankCount);
  expect(await axeViolations(page)).toEqual([]);
});
