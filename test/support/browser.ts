// Real Chromium on the built page. Run `npm run build` first; `npm test` does.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { extname, join, normalize, resolve } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';

export const APP_FOLDER = resolve(import.meta.dirname, '../../dist/app');
export const TIMELINE = '[data-testid=timeline]';

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
};

export function launchChromium(args: string[] = []): Promise<Browser> {
  const executablePath =
    process.env.CHROMIUM ??
    execSync('command -v chromium || command -v chromium-browser || command -v google-chrome').toString().trim();
  return chromium.launch({ executablePath, args });
}

export interface Site {
  url: string;
  close(): Promise<void>;
}

/** Serves a folder on loopback as any static host would, under a sub-path. */
export async function serveFolder(folder = APP_FOLDER, subPath = '/tools/rankline/'): Promise<Site> {
  if (!existsSync(folder)) throw new Error(`${folder} is missing: run npm run build`);
  const server = createServer(async (request, response) => {
    const path = normalize(new URL(request.url ?? '/', 'http://host').pathname);
    const file = join(folder, path.slice(subPath.length) || 'index.html');
    const body = path.startsWith(subPath) ? await readFile(file).catch(() => null) : null;
    response.writeHead(body ? 200 : 404, { 'content-type': MEDIA_TYPES[extname(file)] ?? 'application/octet-stream' });
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${subPath}`,
    close: () => new Promise((closed) => server.close(() => closed()).closeAllConnections()),
  };
}

/** A fresh tab at 1600 by 900. `errors` gathers whatever the page throws. */
export async function openPage(browser: Browser, url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, ...options });
  page.setDefaultTimeout(60_000);
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(url);
  await page.waitForSelector(`${TIMELINE}[data-state]`);
  return Object.assign(page, { errors });
}

/** Drops files or folders from disk, as the window system would. */
export async function drop(page: Page, ...paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => resolve(path)), dragOperationsMask: 1 };
  await page.evaluate('window.dropped = false; addEventListener("drop", () => { dropped = true }, { once: true })');
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: 400, y: 300, data });
  await page.waitForFunction('window.dropped');
  await session.detach();
}

export async function timelineData(page: Page) {
  const data = await page.$eval(TIMELINE, (element) => ({ ...element.dataset }));
  return {
    state: data.state,
    ranks: Number(data.ranks),
    events: Number(data.events),
    from: Number(data.from),
    to: Number(data.to),
  };
}

/** Waits until the final picture is painted and the analyses are done. */
export async function settle(page: Page): Promise<void> {
  // A panel that opens resizes the timeline in the frame after.
  await page.waitForSelector(`${TIMELINE}[data-busy=false][data-analysing=false]`);
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  await page.waitForSelector(`${TIMELINE}[data-busy=false]`);
}

/** Drops a trace and waits for its picture; throws the page's own words if it is refused. */
export async function openTrace(page: Page, ...paths: string[]): Promise<void> {
  await drop(page, ...paths);
  await settle(page);
  if ((await timelineData(page)).state !== 'ready')
    throw new Error(await page.locator('[role=alert], dialog').first().innerText());
}

/** Does something that starts a download, and gives the file. */
export async function downloadOf(page: Page, start: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** The pixels of the timeline's canvas, without what floats over it. */
export async function timelinePixels(page: Page): Promise<PNG> {
  const url = await page.$eval(`${TIMELINE} canvas`, (canvas: HTMLCanvasElement) => canvas.toDataURL());
  return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
}

/** The serious and critical accessibility faults on the page, one line each. */
export async function axeViolations(page: Page): Promise<string[]> {
  await page.evaluate(await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  return page.evaluate(`axe.run().then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + ' ' + node.failureSummary)))`);
}
