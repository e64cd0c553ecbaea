import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { axeViolations, downloadOf, drop, openTrace, settle, timelineData } from '../support/browser.ts';
import { scratchFolder } from '../support/load.ts';
import { colourAt, colourOf, setUpViewer, staircase } from './viewer.ts';

const newPage = setUpViewer();

/** Two ranks leave MPI_Init at `initMs`, then ten times work in their regions and meet. Rank 1 works `slowMs` in each step. */
function run(folder: string, name: string, initMs: number, slowMs: number, regions = ['pack', 'solve']) {
  const events = [0, 1].flatMap((pid) => {
    const slice = (called: string, fromMs: number, toMs: number) => ({
      name: called,
      ph: 'X',
      pid,
      tid: 0,
      ts: 1000 * fromMs,
      dur: 1000 * (toMs - fromMs),
    });
    const steps = Array.from({ length: 10 }, (_, step) => {
      const [fromMs, workMs] = [initMs + step * (slowMs + 2), pid === 1 ? slowMs : 8];
      return [
        { name: 'step', ph: 'i', s: 't', pid, tid: 0, ts: 1000 * fromMs, args: { rankline_step: step } },
        ...regions.map((region) =>
          region === 'solve' ? slice(region, fromMs + 1, fromMs + workMs) : slice(region, fromMs, fromMs + 1),
        ),
        slice('MPI_Barrier', fromMs + workMs, fromMs + slowMs + 2),
      ];
    });
    return [slice('MPI_Init', 0, initMs), ...steps.flat()];
  });
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'trace.json'), JSON.stringify({ traceEvents: events }));
  return join(folder, name);
}

/** The visible range of A and of B, in whole milliseconds. */
async function rangesMs(page: Page) {
  await page.locator('[data-testid=timeline-b][data-state=ready][data-busy=false]').waitFor();
  await settle(page);
  return page.$$eval('.timeline', (timelines) =>
    timelines.map(({ dataset }) => [dataset.from, dataset.to].map((ns) => Math.round(Number(ns) / 1e6))),
  );
}

async function firstRow(page: Page, panel: string) {
  await page.getByRole('button', { name: panel, exact: true }).click();
  await page.locator('.split[aria-busy=false] .compared').waitFor();
  return page.locator('tbody tr').first().locator('th, td').allInnerTexts();
}

test('two runs share an axis, are told apart in words and tables, and stay together in a link, a figure and a shared file', async () => {
  const folder = scratchFolder();
  const [before, after] = [run(folder, 'before', 100, 8), run(folder, 'after', 40, 28, ['solve', 'extra'])];
  const page = await newPage();
  await openTrace(page, before);
  await page.getByRole('button', { name: 'Compare with' }).click();
  await drop(page, after);
  await page.getByText('B is 70% slower than A: 340 ms against 200 ms.').waitFor();
  const sentences = await page.locator('.sentences').innerText();
  expect(sentences).toContain('200 ms more on rank 1');
  expect(sentences).toContain('+20 ms ± 0 ns over 9 steps, which is more than the noise');
  expect(await rangesMs(page)).toEqual([
    [0, 340],
    [0, 340],
  ]);
  expect(await axeViolations(page)).toEqual([]);

  await page.getByLabel('Line up on').selectOption('init');
  await expect
    .poll(() => rangesMs(page))
    .toEqual([
      [0, 400],
      [-60, 340],
    ]);
  await page.locator('[data-testid=timeline-b] canvas').hover();
  await page.keyboard.press('w');
  await expect.poll(async () => (await rangesMs(page))[0][0]).toBeGreaterThan(0);
  const [a, b] = await rangesMs(page);
  expect(b.map((ms) => ms + 60)).toEqual(a);

  await firstRow(page, 'Calls');
  await page.getByLabel('Filter the rows').fill('name == solve and inclusiveNs > 300ms');
  await page.getByText('1 row', { exact: true }).waitFor();
  expect((await page.locator('tbody tr').first().locator('th, td').allInnerTexts()).slice(7, 10)).toEqual([
    '140 ms',
    '340 ms',
    '+200 ms',
  ]);

  const figure = await downloadOf(page, () => page.getByTestId('export-svg').click());
  expect(figure.bytes.toString()).toMatch(/>A: before[\s\S]*>B: after/);
  await page.getByRole('button', { name: 'Share' }).click();
  await page.getByLabel(/Anonymise/).check();
  const shared = await downloadOf(page, () => page.getByTestId('share-file').click());
  writeFileSync(join(folder, 'both.html'), shared.bytes);

  await page.reload();
  await drop(page, before, after);
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect.poll(() => rangesMs(page), { timeout: 30_000 }).toEqual([a, b]);
  await page.getByRole('button', { name: 'Swap' }).click();
  await page.getByText('B is 41% faster than A').waitFor();
  await page.getByRole('button', { name: 'End the comparison' }).click();
  await expect
    .poll(async () => [(await timelineData(page)).from, await page.locator('.timeline').count()])
    .toEqual([0, 1]);

  await page.goto(pathToFileURL(join(folder, 'both.html')).href);
  await expect.poll(() => rangesMs(page), { timeout: 30_000 }).toEqual([a, b]);
  expect(await page.locator('body').innerText()).not.toMatch(/before|after|solve/);
  await firstRow(page, 'Calls');
  const counts = await page.locator('tbody tr').evaluateAll((rows) =>
    rows.map((row) =>
      [...row.children]
        .slice(0, 3)
        .map((cell) => cell.textContent)
        .join(' '),
    ),
  );
  expect(
    counts
      .filter((row) => row.startsWith('name-'))
      .map((row) => row.slice(7))
      .sort(),
  ).toEqual(['0 20', '20 0', '20 20']);
});

test('the search box completes a filter, points at a mistake, draws only the hits, and keeps it in the link', async () => {
  const page = await newPage();
  const trace = staircase();
  await openTrace(page, trace);
  const box = page.getByLabel('Search calls');
  await box.pressSequentially('dura');
  await box.press('Tab');
  await box.pressSequentially('> 5MiB');
  expect(await page.locator('.filter-mistake mark').innerText()).toBe('5MiB');
  await box.fill('durationNs > 350ms');
  await page.locator('search output', { hasText: /^2$/ }).waitFor();
  const hits = async () => [
    (await colourAt(page, 500, 1)) === colourOf('MPI_Allreduce'),
    (await colourAt(page, 500, 2)) === colourOf('MPI_Allreduce'),
  ];
  await expect.poll(hits).toEqual([true, false]);
  await page.getByRole('button', { name: 'Events', exact: true }).click();
  await page.getByText('2 rows').waitFor();
  await page.getByLabel('Group by').selectOption('name');
  await page.getByText('1 group').waitFor();
  expect(await page.locator('tbody tr').innerText()).toMatch(/MPI_Allreduce\s+2\s+900 ms/);
  await page.reload();
  await openTrace(page, trace);
  await page.locator('search output', { hasText: /^2$/ }).waitFor();
  expect([await box.inputValue(), await hits()]).toEqual(['durationNs > 350ms', [true, false]]);
});
