import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  axeViolations,
  downloadOf,
  launchChromium,
  openPage,
  openTrace,
  serveFolder,
  timelineData,
} from '../support/browser.ts';
import { fixture, loadSummary } from '../support/load.ts';

let browser: Awaited<ReturnType<typeof launchChromium>>;
let site: Awaited<ReturnType<typeof serveFolder>>;
beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serveFolder()]);
});
afterAll(() => Promise.all([browser.close(), site.close()]));

test('a trace of each format opens in the page, and converts there', async () => {
  const page = await openPage(browser, site.url);
  expect(await page.getByTestId('convert').count()).toBe(0);
  for (const [path, format, ending] of [
    ['recorded/paraver/melt', 'skel', '-skel.zip'],
    ['recorded/caliper/ring-messages', 'chrome', '-chrome.json'],
    ['recorded/otf2/ring', 'chrome', '-chrome.json'],
    ['quirks/chrome/rank-in-file-name', 'csv', '-events.csv'],
  ]) {
    const { ranks, events, calls } = await loadSummary(fixture(path));
    await openTrace(page, fixture(path));
    expect(await timelineData(page)).toMatchObject({ ranks: ranks.length, events });
    await page.getByTestId('convert').click();
    if (format === 'csv') expect(await axeViolations(page)).toEqual([]);
    const { name, bytes } = await downloadOf(page, () => page.getByTestId(`convert-${format}`).click());
    expect(name.endsWith(ending)).toBe(true);
    if (format === 'csv') expect(bytes.toString().trim().split('\n')).toHaveLength(1 + events);
    else expect((await loadSummary({ [name]: bytes })).calls).toEqual(calls);
  }
  expect(page.errors).toEqual([]);
});
