import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/cli/server/server.ts';
import { HttpEngine } from '../../src/client/http-engine.ts';
import { generate } from '../bench/generate/skel.ts';
import { filesOf, fixture, openEngine, scratchFolder, testEngine } from '../support/load.ts';

const RING = fixture('recorded/tau-skel/ring-2020');

function generatedFiles() {
  const folder = scratchFolder();
  generate(32, 64_000, folder);
  return filesOf(folder);
}

test('two traces are open in one engine, and each answers for itself until it is closed', async () => {
  const engine = testEngine();
  const [large, ring] = [engine.open(generatedFiles()), engine.open(filesOf(RING))];
  expect(await Promise.all([large.opened, ring.opened])).toEqual([{ outcome: 'opened' }, { outcome: 'opened' }]);
  const ranksOf = async ({ id }) => (await engine.query(id, 'summary', null)).ranks.length;
  expect(await Promise.all([large, ring].map(ranksOf))).toEqual([32, 4]);
  engine.close(large.id);
  await expect(ranksOf(large)).rejects.toThrow(/not open/);
  expect(await ranksOf(ring)).toBe(4);
});

test('a refused or cancelled opening leaves the other trace as it was', async () => {
  const engine = testEngine();
  const ring = engine.open(filesOf(RING));
  expect(await engine.open(filesOf({ 'notes.txt': 'hello' })).opened).toMatchObject({ outcome: 'refused' });
  const large = engine.open(generatedFiles());
  let status = await large.query('status', { after: -1 });
  while (!status.progress) status = await large.query('status', { after: status.revision });
  large.close();
  expect([await large.opened, await ring.opened]).toEqual([{ outcome: 'cancelled' }, { outcome: 'opened' }]);
  expect((await ring.query('info', null)).processes.length).toBe(4);
});

test('a query that is cancelled over HTTP is cancelled in the server', async () => {
  const ring = await openEngine(RING);
  await ring.query('summary', null);
  const outcomes = [];
  const query = (_id, _kind, _request, signal) => {
    const place = outcomes.push('waiting') - 1;
    const unchanged = async () => {
      for (let after = -1; ; ) after = (await ring.query('status', { after }, signal)).revision;
    };
    return unchanged().catch((error) => outcomes.splice(place, 1, error.name));
  };
  const { server, port, token } = await serve({ query }, [0]);
  onTestFinished(() => server.close().closeAllConnections());
  const life = new AbortController();
  const reply = new HttpEngine(`http://127.0.0.1:${port}/api/v1/`, token).query(1, 'info', null, life.signal);
  await expect.poll(() => outcomes, { timeout: 20_000 }).toEqual(['waiting']);
  life.abort();
  await expect(reply).rejects.toThrow(/abort/);
  await expect.poll(() => outcomes, { timeout: 20_000 }).toEqual(['Cancelled']);
});

test('a trace that will not fit is stopped early, and the ranks that it offers do fit', async () => {
  const files = generatedFiles();
  const memoryBytes = 1 << 20;
  const engine = testEngine({ memoryBytes });
  const result = await engine.open(files).opened;
  expect(result).toMatchObject({
    outcome: 'too-large',
    message: expect.stringContaining('--memory'),
    ranksThatFit: expect.stringMatching(/^0-\d+$/),
  });
  const some = engine.open(files, { ranks: result.ranksThatFit });
  expect(await some.opened).toEqual({ outcome: 'opened' });
  const info = await some.query('info', null);
  expect(`0-${info.processes.length - 1}`).toBe(result.ranksThatFit);
  expect(info.storedBytes).toBeLessThan(memoryBytes);
  expect(await engine.open(files, { force: true }).opened).toEqual({ outcome: 'opened' });
});
