// What the page's tests share: one browser for a file, a small trace whose picture is known, and pixels.

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import type { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { CallKind, callKindOf, shadeOf } from '../../src/model/call-kind.ts';
import { THEMES, type ThemeName } from '../../src/scene/theme.ts';
import { AXIS_PX } from '../../src/scene/viewport.ts';
import {
  launchChromium,
  openPage,
  type Site,
  serveFolder,
  settle,
  TIMELINE,
  timelineData,
} from '../support/browser.ts';
import { scratchFolder } from '../support/load.ts';

/** Gives the way to a fresh tab, which is closed after the test and must not have thrown. */
export function setUpViewer() {
  let browser: Browser;
  let site: Site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(), serveFolder()]);
  });
  afterAll(() => Promise.all([browser?.close(), site?.close()]));
  return async (options: BrowserContextOptions = {}) => {
    const page = await openPage(browser, site.url, options);
    onTestFinished(async () => {
      await page.close();
      expect(page.errors).toEqual([]);
    });
    return page;
  };
}

/** Over 1 s, rank r computes until (r + 1) * 100 ms, is in MPI_Allreduce until 600 ms, and writes from 800 ms on. */
export function staircase(ranks = [0, 1, 2, 3]) {
  const folder = join(scratchFolder(), 'staircase');
  mkdirSync(folder);
  for (const rank of ranks) {
    const call = (fromMs: number, toMs: number, more: object) => ({
      timestamp: 1.7e15 + fromMs * 1000,
      duration: (toMs - fromMs) * 1000,
      step: 0,
      ...more,
    });
    const records = [
      call(0, 20, { type: 'MPI', function: 'MPI_Bcast', size: 4096, root: 2, comm: '0x44000000' }),
      call((rank + 1) * 100, 600, { type: 'MPI', function: 'MPI_Allreduce', size: 8, root: 0, comm: '0x44000000' }),
      call(800, 1000, { type: 'POSIX', function: 'write', fd: 5, pathname: `/scratch/out-${rank}.h5`, bytes: 100 }),
      call(1000, 1000, { type: 'none', function: 'program exit' }),
    ];
    writeFileSync(
      join(folder, `rank0000${rank}.trace`),
      `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]\n`,
    );
  }
  return folder;
}

export function colourOf(name: string, theme: ThemeName = 'light') {
  return THEMES[theme].shades[shadeOf(name, callKindOf(name, name === 'write' ? CallKind.fileIo : CallKind.region))];
}

export function pixelAt({ data, width }: PNG, x: number, y: number) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return `#${data.subarray(at, at + 3).toString('hex')}`;
}

export function countPixels({ data }: PNG, colour: string) {
  const wanted = Buffer.from(`${colour.slice(1)}ff`, 'hex').readUInt32LE();
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (data.readUInt32LE(at) === wanted) count++;
  return count;
}

/** The place on the page of a time, on one of some equal rows that fill the timeline; clear of the bars' labels. */
export async function placeOf(page: Page, timeMs: number, row: number, rowCount = 4) {
  const { from, to } = await timelineData(page);
  const [timeline, strip] = await Promise.all(
    [TIMELINE, '[data-testid=overview]'].map((selector) => page.locator(selector).boundingBox()),
  );
  if (!timeline || !strip) throw new Error('no trace is shown');
  const canvasY = AXIS_PX + ((row + 0.3) * (timeline.height - AXIS_PX - 6)) / Math.max(4, rowCount);
  return { x: strip.x + ((timeMs * 1e6 - from) / (to - from)) * strip.width, y: timeline.y + canvasY, canvasY };
}

export async function colourAt(page: Page, timeMs: number, row: number, rowCount = 4) {
  await settle(page);
  const { x, canvasY } = await placeOf(page, timeMs, row, rowCount);
  const read = (canvas: HTMLCanvasElement, at: number[]) => [
    ...(canvas.getContext('2d')?.getImageData(at[0], at[1], 1, 1).data ?? []),
  ];
  const pixel = await page.$eval(`${TIMELINE} canvas`, read, [Math.floor(x), Math.floor(canvasY)]);
  return `#${Buffer.from(pixel.slice(0, 3)).toString('hex')}`;
}

/** The visible range in whole milliseconds, once it is painted. */
export async function rangeMs(page: Page) {
  await settle(page);
  const { from, to } = await timelineData(page);
  return [Math.round(from / 1e6), Math.round(to / 1e6)];
}
