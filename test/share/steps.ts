import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { downloadOf, settle } from '../support/browser.ts';
import { fixture, scratchFolder } from '../support/load.ts';

export const MELT = fixture('recorded/paraver/melt');
export const RING = fixture('recorded/otf2/ring');
export const MARKUP = fixture('quirks/tau-skel/markup-in-names');

export async function addNote(page: Page, text: string) {
  await page.keyboard.press('k');
  await page.getByLabel('New note').fill(text);
  await page.keyboard.press('Enter');
  await page.waitForSelector('dialog', { state: 'detached' });
  await settle(page);
}

/** Filters the ranks, zooms, selects a call and pins a note to it. */
export async function exploreAndAnnotate(page: Page) {
  await page.keyboard.press('r');
  await page.keyboard.type('1-3');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.mouse.move(900, 430);
  for (const key of 'wwwwww') await page.keyboard.press(key);
  await settle(page);
  await page.mouse.click(900, 430);
  await page.waitForSelector('[data-testid=details]');
  await addNote(page, 'rank <2> & "late"');
}

/** Clicks a button that downloads, and gives the file's path. */
export async function save(page: Page, testId: string) {
  const { name, bytes } = await downloadOf(page, () => page.click(`[data-testid=${testId}]`));
  const path = join(scratchFolder(), name);
  writeFileSync(path, bytes);
  return path;
}

/** As the browser's XML parser reads them. */
export function svgTexts(page: Page, path: string) {
  return page.evaluate(
    (xml) => {
      const svg = new DOMParser().parseFromString(xml, 'image/svg+xml');
      if (svg.querySelector('parsererror')) throw new Error('not well-formed');
      return [...svg.querySelectorAll('text')].map((text) => text.textContent ?? '');
    },
    readFileSync(path, 'utf8'),
  );
}
