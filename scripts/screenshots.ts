// Makes the pictures in docs/images from the built page: npm run screenshots
import { execFileSync } from 'node:child_process';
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
  panel?: RegExp;
}

const sample = (name: string): string => join(ROOT, `public/samples/${name}.tar.gz`);
const seconds = (from: number, to: number): TimeRange => ({ fromNs: from * 1e9, toNs: to * 1e9 });
const manyRanks = join(scratch, 'synthetic-halo-exchange');

const SHOTS: Shot[] = [
  {
    name: 'timeline',
    trace: sample('lammps-imbalance'),
    heightPx: 720,
    view: { range: seconds(0.255, 0.335), rowMode: 'flat' },
    panel: /^Findings/,
  },
  {
    name: 'markers',
    trace: sample('marker-on-rank-0'),
    heightPx: 760,
    view: {},
    panel: /^Markers$/,
  },
  {
    name: 'deadlock',
    trace: sample('deadlocked-pair'),
    heightPx: 720,
    view: { range: seconds(1.9, 3.4) },
    panel: /^Where ranks are$/,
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

/** The way that docs/skeleton.md shows. */
function drawSkeleton(): void {
  const inScratch = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, { cwd: scratch, timeout: 120_000 });
  const rankline = (...args: string[]): unknown =>
    inScratch(process.execPath, join(ROOT, 'dist/cli/rankline.js'), ...args);
  const mpirun = ['--', 'mpirun.openmpi', '-n', '2'];
  rankline(
    'record',
    '-o',
    'lammps',
    ...mpirun,
    'lmp',
    '-in',
    join(ROOT, 'test/programs/melt.lammps'),
    '-var',
    'width',
    '13',
  );
  rankline('skeleton', 'lammps', '-o', 'proxy');
  inScratch('make', '-C', 'proxy', 'MPICC=mpicc.openmpi');
  rankline('record', '-o', 'replay', ...mpirun, 'proxy/skeleton');
  const size = ['--width', '1360', '--height', '520'];
  rankline('render', 'lammps', '--compare', 'replay', ...size, '-o', join(ROOT, 'docs/images/skeleton.png'));
}

drawSkeleton();
await generateInto('rankline', 2048, 2048 * 8 * 6, manyRanks);
const [browser, site] = await Promise.all([launchChromium(), serveFolder()]);
try {
  for (const { name, trace, heightPx, view, panel } of SHOTS) {
    const page = await openPage(browser, site.url, { viewport: { width: 1360, height: heightPx } });
    await openTrace(page, trace);
    await show(page, view);
    if (panel) await page.getByRole('button', { name: panel }).click();
    await page.mouse.move(0, 0);
    await settle(page);
    await page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(scratch, { recursive: true });
}
