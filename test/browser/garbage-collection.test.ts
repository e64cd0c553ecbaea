import { expect, onTestFinished, test } from 'vitest';
import { generatedFolder } from '../formats/inputs.ts';
import { launchChromium, openPage, openTrace, serveFolder, timelineData } from '../support/browser.ts';

test('a load ends although the garbage collector runs while it waits for its files', async () => {
  const [browser, site] = await Promise.all([launchChromium(['--js-flags=--expose-gc']), serveFolder()]);
  onTestFinished(() => Promise.all([browser.close(), site.close()]));
  const page = await openPage(browser, site.url);
  await expect.poll(() => page.workers().length, { timeout: 30_000 }).toBeGreaterThan(1);
  for (const worker of page.workers())
    await worker.evaluate('(function collect() { gc(); setTimeout(collect, 5); })()');
  await openTrace(page, await generatedFolder('skel', 8, 80_000));
  expect(await timelineData(page)).toMatchObject({ state: 'ready', ranks: 8, events: 80_000 });
});
