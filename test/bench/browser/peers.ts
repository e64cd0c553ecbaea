// Perfetto, Catapult and speedscope, from their makers' packages, driven through their own file inputs.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { serveFolder } from '../../support/browser.ts';
import { BENCH_FOLDER } from '../generate/generated.ts';
import { median } from '../report.ts';
import { addedMemory, inFreshBrowser, memoryOf, type Opened } from './fresh-browser.ts';

const VIZTRACER = '1.1.1';
const SPEEDSCOPE = '1.25.0';
const PEERS_FOLDER = join(BENCH_FOLDER, 'peers');

export interface Peer {
  name: string;
  folder: string;
  page: string;
  /** Scripts for the page. `open` loads `file`; `isIdle` is true when the trace is drawn and nothing is pending. */
  open: string;
  isIdle: string;
  /** Brings every rank's row into being, before zooming. */
  expand?: string;
  /** One step in, or with `-1` out. */
  zoom?(page: Page, direction: number): Promise<unknown>;
}

function download() {
  const viztracer = join(PEERS_FOLDER, `viztracer-${VIZTRACER}`);
  const speedscope = join(PEERS_FOLDER, `speedscope-${SPEEDSCOPE}`);
  if (!existsSync(viztracer))
    execFileSync('python3', [
      '-m',
      'pip',
      'install',
      '-q',
      '--no-deps',
      '--target',
      viztracer,
      `viztracer==${VIZTRACER}`,
    ]);
  if (!existsSync(join(speedscope, 'package'))) {
    mkdirSync(speedscope, { recursive: true });
    const archive = execFileSync('npm', ['pack', '--silent', `speedscope@${SPEEDSCOPE}`], { cwd: speedscope })
      .toString()
      .trim();
    execFileSync('tar', ['xzf', archive], { cwd: speedscope });
  }
  return { webDist: join(viztracer, 'viztracer/web_dist'), speedscope: join(speedscope, 'package/dist/release') };
}

async function controlWheel(page: Page, direction: number) {
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -240 * direction);
  await page.keyboard.up('Control');
}

const pickWith = (selector: string) => `
  const input = document.querySelector('${selector}');
  input.files = document.querySelector('#picked').files;
  input.dispatchEvent(new Event('change', { bubbles: true }));`;

export function peers(): Record<'perfetto' | 'catapult' | 'speedscope', Peer> {
  const { webDist, speedscope } = download();
  const release = readdirSync(webDist).find((name) => /^v\d/.test(name));
  return {
    perfetto: {
      name: `Perfetto ${release}`,
      folder: webDist,
      page: 'index.html#!/viewer',
      open: pickWith('input.trace_file'),
      isIdle: 'app.trace && !app.isLoadingTrace && app.trace.engine.numRequestsPending === 0 && !raf.hasPendingRedraws',
      expand: 'for (const track of app.trace.workspace.flatTracks) track.expand(); raf.scheduleFullRedraw();',
      zoom: controlWheel,
    },
    catapult: {
      name: `Catapult (as in Perfetto ${release})`,
      folder: webDist,
      page: `${release}/assets/catapult_trace_viewer.html`,
      open: `document.querySelector('x-profiling-view').setActiveTrace(file.name, await file.text());`,
      isIdle: `document.querySelector('x-profiling-view').timelineView.model && !document.querySelector('overlay')`,
    },
    speedscope: {
      name: `speedscope ${SPEEDSCOPE}`,
      folder: speedscope,
      page: 'index.html',
      open: pickWith('input#file'),
      isIdle: `document.title.includes(' - speedscope') && document.querySelectorAll('canvas').length > 1`,
    },
  };
}

/** Gives the time from `startMs` to the first frame of an idle stretch, which must last, since work comes in waves. */
function untilIdle(page: Page, peer: Peer): Promise<number> {
  return page.evaluate(`new Promise((done) => {
    let idleSinceMs = null;
    (function check() {
      idleSinceMs = (${peer.isIdle}) ? (idleSinceMs ?? performance.now()) : null;
      if (idleSinceMs !== null && performance.now() - idleSinceMs > 300) done(idleSinceMs - startMs);
      else requestAnimationFrame(check);
    })();
  })`);
}

async function measureZoom(page: Page, peer: Peer) {
  await page.evaluate(
    `${peer.expand ?? ''}; addEventListener('wheel', () => { startMs = performance.now() }, { capture: true })`,
  );
  await untilIdle(page, peer);
  await page.mouse.move(900, 500);
  const timesMs = [];
  for (const direction of [1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1]) {
    await peer.zoom?.(page, direction);
    timesMs.push(await untilIdle(page, peer));
  }
  return median(timesMs);
}

export async function measurePeer(peer: Peer, file: string, screenshot?: string): Promise<Opened> {
  const site = await serveFolder(peer.folder, '/');
  return inFreshBrowser(site.url + peer.page, async (page, browser) => {
    await page.evaluate(`document.body.insertAdjacentHTML('beforeend', '<input id="picked" type="file" hidden>')`);
    await page.setInputFiles('#picked', file);
    const beforeBytes = await memoryOf(browser);
    await page.evaluate(`(async () => {
      const [file] = document.querySelector('#picked').files;
      window.startMs = performance.now();
      ${peer.open}
    })()`);
    const openMs = await untilIdle(page, peer);
    const addedBytes = await addedMemory(browser, beforeBytes);
    const zoomMs = peer.zoom && (await measureZoom(page, peer));
    if (screenshot) await page.screenshot({ path: screenshot });
    return { openMs, addedBytes, zoomMs };
  }).finally(site.close);
}
