import { expect, test } from 'vitest';
import { THEMES } from '../../src/scene/theme.ts';
import { axeViolations, openTrace, settle, timelinePixels } from '../support/browser.ts';
import { fixture } from '../support/load.ts';
import { countPixels, rangeMs, setUpViewer } from './viewer.ts';

const newPage = setUpViewer();

test('Findings opens with the efficiency and its plot, and a key draws the critical path', async () => {
  const page = await newPage();
  await openTrace(page, fixture('recorded/paraver/melt'));
  await page.locator('.tab', { hasText: 'Findings' }).click();
  await page
    .getByRole('region', { name: 'Efficiency' })
    .getByText(/^Parallel efficiency is \d+%/)
    .waitFor();
  const slices = page.locator('[data-chart="Efficiency over time"] .mark');
  await slices.first().waitFor();
  expect(await axeViolations(page)).toEqual([]);

  const inkPixels = async () => {
    await settle(page);
    return countPixels(await timelinePixels(page), THEMES.light.text);
  };
  const without = await inkPixels();
  await page.keyboard.press('y');
  await expect.poll(inkPixels, { timeout: 20_000 }).toBeGreaterThan(without + 500);

  const [, wholeMs] = await rangeMs(page);
  await slices.nth(30).click();
  const [fromMs, toMs] = await rangeMs(page);
  expect([fromMs / wholeMs, toMs / wholeMs]).toEqual([expect.closeTo(30 / 60, 2), expect.closeTo(31 / 60, 2)]);
});
