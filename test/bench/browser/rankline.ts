import type { Page } from 'playwright-core';
import { drop, serveFolder, settle, TIMELINE, timelineData } from '../../support/browser.ts';
import { median } from '../report.ts';
import { addedMemory, inFreshBrowser, memoryOf, watchPeak } from './fresh-browser.ts';

/** Resolves in the page, with its own clock, once the timeline matches and that frame is done. */
const WHEN = `window.when = (selector) => new Promise((done) => {
  const timeline = document.querySelector('${TIMELINE}');
  const watch = new MutationObserver(() => {
    if (!timeline.matches(selector)) return;
    watch.disconnect();
    const channel = new MessageChannel();
    channel.port1.onmessage = () => done(performance.now());
    channel.port2.postMessage(null);
  });
  watch.observe(timeline, { attributes: true });
}); null`;

/** Turns of the wheel, sideways and down: 12 steps in, 6 to the right, and 11 out again, so that every one moves the view. */
export const ZOOM_STEPS = [...Array(12).fill([0, -240]), ...Array(6).fill([200, 0]), ...Array(11).fill([0, 240])];

export async function measureZoom(page: Page) {
  await page.evaluate(WHEN);
  await page.evaluate(`window.longestTaskMs = 0; new PerformanceObserver((tasks) => {
    for (const task of tasks.getEntries()) longestTaskMs = Math.max(longestTaskMs, task.duration);
  }).observe({ type: 'longtask' })`);
  const timesMs: number[] = [];
  for (const [deltaX, deltaY] of ZOOM_STEPS) {
    timesMs.push(
      await page.evaluate(`(async () => {
        const startMs = performance.now();
        const settled = when('[data-busy=false]');
        const wheel = { deltaX: ${deltaX}, deltaY: ${deltaY}, clientX: 700, clientY: 400, bubbles: true, cancelable: true };
        document.querySelector('${TIMELINE} canvas').dispatchEvent(new WheelEvent('wheel', wheel));
        return (await settled) - startMs;
      })()`),
    );
  }
  return {
    zoomMs: median(timesMs),
    slowestZoomMs: Math.max(...timesMs),
    longestTaskMs: Number(await page.evaluate('longestTaskMs')),
  };
}

/** From the drop to the painted overview. Memory and zoom are measured once the analyses are done too. */
export async function measureRankline(path: string, appFolder?: string, { watchesPeak = false } = {}) {
  const site = await serveFolder(appFolder);
  return inFreshBrowser(site.url, async (page, browser) => {
    const beforeBytes = await memoryOf(browser);
    await page.evaluate(WHEN);
    await page.evaluate(`addEventListener('drop', () => { window.droppedMs = performance.now() }, { capture: true });
      window.ready = when('[data-state=ready], [data-state=error]'); null`);
    const stopWatching = watchesPeak ? watchPeak(browser) : async () => NaN;
    await drop(page, path);
    const openMs = Number(await page.evaluate('ready.then((readyMs) => readyMs - droppedMs)'));
    await settle(page);
    const analysedMs = Number(await page.evaluate('performance.now() - droppedMs'));
    const peakBytes = (await stopWatching()) - beforeBytes;
    const { state, events, ranks } = await timelineData(page);
    if (state !== 'ready') throw new Error(`${path} did not open: ${await page.innerText('body')}`);
    const addedBytes = await addedMemory(browser, beforeBytes);
    return { openMs, analysedMs, addedBytes, peakBytes, events, ranks, ...(await measureZoom(page)) };
  }).finally(site.close);
}
