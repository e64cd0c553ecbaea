import { request } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeWire } from '../../src/protocol/wire.ts';
import {
  launchChromium,
  openPage,
  openTrace,
  settle,
  TIMELINE,
  timelineData,
  timelinePixels,
} from '../support/browser.ts';
import { fixture, rankline } from '../support/load.ts';
import { startTunnel, startView } from '../support/view-server.ts';

let view: Awaited<ReturnType<typeof startView>>;
let bearer: { authorization: string };

beforeAll(async () => {
  view = await startView([fixture('recorded/tau-skel/melt-2020')]);
  bearer = { authorization: `Bearer ${view.url.searchParams.get('token')}` };
});
afterAll(() => view.stop());

function statusOf(path: string, headers = {}, body?: Uint8Array) {
  return new Promise((resolve, reject) => {
    const options = { host: '127.0.0.1', port: view.url.port, path, headers, method: body ? 'POST' : 'GET' };
    request(options, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end(body);
  });
}

test('prints a loopback address with a token, and the line for ssh', async () => {
  expect(view.url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
  await expect.poll(view.stderr).toContain(`ssh -L ${view.url.port}:127.0.0.1:${view.url.port} `);
});

test('answers only with the token, to its own host and origin', async () => {
  const info = (headers: object) => statusOf('/api/v1/1/info', headers, encodeWire(null));
  expect(await info(bearer)).toBe(200);
  expect(await info({ ...bearer, host: 'localhost:9000', origin: 'http://localhost:9000' })).toBe(200);
  expect(await info({})).toBe(403);
  expect(await info({ authorization: 'Bearer 0123' })).toBe(403);
  expect(await info({ ...bearer, host: 'rebound.example' })).toBe(403);
  expect(await info({ ...bearer, origin: 'http://127.0.0.1:1' })).toBe(403);
  expect([await statusOf('/'), await statusOf(`/${view.url.search}`)]).toEqual([403, 200]);
});

test('serves no other file, and outlives bad requests', async () => {
  for (const path of ['/../cli/rankline.js', '/%2e%2e/%2e%2e/package.json', '/skel/rank00000.trace']) {
    expect(await statusOf(path, bearer)).toBe(404);
  }
  expect(await statusOf('/api/v1/1/constructor', bearer, encodeWire(null))).toBe(400);
  expect(await statusOf('/api/v1/1/tile', bearer, new Uint8Array([9, 9]))).toBe(400);
  expect(await statusOf('/api/v1/1/info', bearer, encodeWire(null))).toBe(200);
});

test('a missing trace or a port in use is one line and status 2', () => {
  expect(rankline(['view', 'no-such-run'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'rankline: no-such-run: no such file or directory\n',
  });
  expect(rankline(['view', '--no-open', '--port', view.url.port])).toMatchObject({
    status: 2,
    stderr: `rankline: port ${view.url.port}: address already in use\n`,
  });
});

test('the page works through a slow tunnel, survives its loss, and keeps a dropped trace to itself', async () => {
  const [browser, tunnel] = await Promise.all([launchChromium(), startTunnel(view.url, 50)]);
  onTestFinished(() => Promise.all([browser.close(), tunnel.close()]));
  const page = await openPage(browser, tunnel.url);
  await page.waitForSelector(`${TIMELINE}[data-state=ready]`);
  await settle(page);
  const whole = await timelineData(page);
  expect(whole.ranks).toBe(8);

  const before = await timelinePixels(page);
  tunnel.setUp(false);
  await page.getByText(/connection.*lost/i).waitFor();
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, -600);
  await page.waitForSelector(`${TIMELINE}[data-busy=true]`);
  tunnel.setUp(true);
  await settle(page);
  await page.getByText(/connection.*lost/i).waitFor({ state: 'hidden' });
  const zoomed = await timelineData(page);
  expect(zoomed.to - zoomed.from).toBeLessThan(whole.to - whole.from);
  expect((await timelinePixels(page)).data.equals(before.data)).toBe(false);

  tunnel.setUp(false);
  await page.mouse.wheel(0, -600);
  await page.getByText(/connection.*lost/i).waitFor();
  await openTrace(page, fixture('recorded/tau-skel/ring-2020'));
  expect(await page.getByText(/connection.*lost/i).count()).toBe(0);
  expect([(await timelineData(page)).ranks, page.errors]).toEqual([4, []]);
});

test('a copied link has no token, and opens the trace or the sample in this browser but in no other', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'] });
  const page = await openPage(context, view.url.href);
  const followCopiedLink = async () => {
    await page.waitForSelector(`${TIMELINE}[data-state=ready]`);
    await page.getByLabel('Zoom in').click();
    await page.click('[data-testid=share]');
    await page.click('[data-testid=copy-link]');
    await page.getByText('Copied the link').waitFor();
    const link: string = await page.evaluate('navigator.clipboard.readText()');
    expect(link).not.toContain(view.url.searchParams.get('token'));
    const tab = await openPage(context, link);
    await tab.waitForSelector(`${TIMELINE}[data-state=ready]`);
    expect(await timelineData(tab)).toEqual(await timelineData(page));
    await tab.close();
    return link;
  };
  const stranger = await openPage(browser, await followCopiedLink());
  await stranger.getByText('with its token').waitFor();
  expect(await timelineData(stranger)).toMatchObject({ state: 'error', events: 0 });
  await page.getByRole('button', { name: 'Rankline' }).click();
  await page.locator('.samples button', { hasText: 'deadlock' }).click();
  expect(await followCopiedLink()).toContain('trace=samples');
});
