// Makes the pictures in docs/images from the built page: npm run screenshots
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Page } from 'playwright-core';
import { decodeView, encodeView } from '../src/protocol/saved-view.ts';
import { DEFAULT_VIEW, type TimeRange, type ViewSettings } from '../src/protocol/view.ts';
import { generateInto } from '../test/bench/generate/generated.ts';
import { launchChromium, openPage, openTrace, serveFolder, settle } from '../test/support/browser.ts';

const ROOT = resolve(import.meta.dirname, '..');
const scratch = mkdtempSync(join(tmpdir(), 'rankline-screenshots-'));

interface Shot {
  name: string;
  trace: string;
  heightPx: number;
  view: Partial<ViewSettings>;
  panel?: string;
}

const sample = (name: string): string => join(ROOT, `public/samples/${name}.tar.gz`);
const seconds = (from: number, to: number): TimeRange => ({ fromNs: from * 1e9, toNs: to * 1e9 });
const manyRanks = join(scratch, 'synthetic-halo-exchange');

const SHOTS: Shot[] = [
  {
    name: 'timeline',
    trace: sample('lammps-slab'),
    heightPx: 620,
    view: { range: seconds(1.085, 1.255), rowMode: 'flat' },
  },
  {
    name: 'markers',
    trace: sample('markers-on-one-rank'),
    heightPx: 760,
    view: { range: seconds(2.05, 2.67) },
    panel: 'Markers',
  },
  {
    name: 'deadlock',
    trace: sample('deadlock'),
    heightPx: 720,
    view: { range: seconds(2.45, 3.15) },
    panel: 'Where ranks are',
  },
  { name: 'many-ranks', trace: manyRanks, heightPx: 560, view: { showsArrows: false } },
];

/** Through a link, which needs the trace's fingerprint: any change of view puts that in the address. */
async function show(page: Page, view: Partial<ViewSettings>): Promise<void> {
  await page.keyboard.press('w');
  await page.waitForURL(/#v=/);
  const trace = decodeView(new URL(page.url()).hash.slice(1), 'the address');
  await page.goto(page.url().replace(/#.*/, `#${encodeView(trace, { ...DEFAULT_VIEW, ...view })}`));
}

await generateInto('rankline', 2048, 2048 * 8 * 6, manyRanks);
const [browser, site] = await Promise.all([launchChromium(), serveFolder()]);
try {
  for (const { name, trace, heightPx, view, panel } of SHOTS) {
    const page = await openPage(browser, site.url, { viewport: { width: 1360, height: heightPx } });
    await openTrace(page, trace);
    await show(page, view);
    if (panel) await page.getByRole('button', { name: panel, exact: true }).click();
    await page.mouse.move(0, 0);
    await settle(page);
    await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(scratch, { recursive: true });
}
