import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from '../../support/browser.ts';

const LONGEST_MS = 900_000;

export interface Opened {
  openMs: number;
  addedBytes: number;
  /** The median time from a zoom step to its final picture. */
  zoomMs?: number;
}

/** The proportional set size of all the browser's processes, without mapped files such as its own code. */
export async function memoryOf(browser: Browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  let bytes = 0;
  for (const { id } of processInfo) {
    try {
      const rollup = readFileSync(`/proc/${id}/smaps_rollup`, 'utf8');
      for (const [, kilobytes] of rollup.matchAll(/^Pss_(?:Anon|Shmem):\s+(\d+)/gm)) bytes += 1024 * Number(kilobytes);
    } catch {
      // The process has ended meanwhile.
    }
  }
  return bytes;
}

/** Reads the memory ten times a second, which slows the browser a little. The result ends that, and gives the most. */
export function watchPeak(browser: Browser): () => Promise<number> {
  let isWatching = true;
  const peak = (async () => {
    let mostBytes = 0;
    for (; isWatching; await sleep(100)) mostBytes = Math.max(mostBytes, await memoryOf(browser));
    return mostBytes;
  })();
  return () => {
    isWatching = false;
    return peak;
  };
}

/** Runs one measurement in a browser of its own, which can reach nothing but the page's own server. */
export async function inFreshBrowser<Result>(url: string, measure: (page: Page, browser: Browser) => Promise<Result>) {
  const { host } = new URL(url);
  // The first rule that matches wins. Perfetto would look for a helper on another local port.
  const browser = await launchChromium([`--host-resolver-rules=MAP ${host} ${host}, MAP * ~NOTFOUND`]);
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    page.setDefaultTimeout(LONGEST_MS);
    await page.goto(url);
    await sleep(1500);
    return await measure(page, browser);
  } finally {
    await browser.close();
  }
}

/** Memory is read a little after the work, so that every viewer has had the same time to tidy up. */
export async function addedMemory(browser: Browser, beforeBytes: number) {
  await sleep(2000);
  return (await memoryOf(browser)) - beforeBytes;
}
