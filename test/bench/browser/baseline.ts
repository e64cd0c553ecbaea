import { drop, serveFolder } from '../../support/browser.ts';
import { inFreshBrowser } from './fresh-browser.ts';

/** The time to list a dropped folder and only read its files, or to also `JSON.parse` them into columns. */
export async function measureBaseline(folder: string, work: 'read' | 'parse') {
  const site = await serveFolder(import.meta.dirname);
  return inFreshBrowser(`${site.url}baseline.html?${work}`, async (page) => {
    await drop(page, folder);
    const { ms, count } = (await page.evaluate('finished')) as { ms: number; count: number };
    if (!(count > 0)) throw new Error(`nothing was read from ${folder}`);
    return ms;
  }).finally(site.close);
}
