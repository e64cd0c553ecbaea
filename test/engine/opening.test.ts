import { expect, test } from 'vitest';
import { generate } from '../bench/generate/skel.ts';
import { filesOf, fixture, openEngine, scratchFolder, testEngine } from '../support/load.ts';

const RING = fixture('recorded/tau-skel/ring-2020');

function generatedFiles() {
  const folder = scratchFolder();
  generate(32, 64_000, folder);
  return filesOf(folder);
}

test('a refused or cancelled opening keeps the trace that was open', async () => {
  const engine = await openEngine(RING);
  const before = await engine.query('status', { after: -1 });
  expect(await engine.open(filesOf({ 'notes.txt': 'hello' }))).toMatchObject({ outcome: 'refused' });
  const opening = engine.open(generatedFiles());
  let status = await engine.query('status', { after: -1 });
  while (!status.progress) status = await engine.query('status', { after: status.revision });
  engine.cancel();
  expect(await opening).toEqual({ outcome: 'cancelled' });
  expect(await engine.query('status', { after: -1 })).toMatchObject({ phase: 'ready', traceId: before.traceId });
  expect((await engine.query('info', null)).processes.length).toBe(4);
});

test('a second opening replaces one that is under way', async () => {
  const engine = testEngine();
  const results = await Promise.all([engine.open(generatedFiles()), engine.open(filesOf(RING))]);
  expect(results.map(({ outcome }) => outcome)).toEqual(['cancelled', 'opened']);
  expect((await engine.query('info', null)).processes.length).toBe(4);
});

test('a trace that will not fit is stopped early, and the ranks that it offers do fit', async () => {
  const files = generatedFiles();
  const memoryBytes = 1 << 20;
  const engine = testEngine({ memoryBytes });
  const result = await engine.open(files);
  expect(result).toMatchObject({
    outcome: 'too-large',
    message: expect.stringContaining('--memory'),
    ranksThatFit: expect.stringMatching(/^0-\d+$/),
  });
  expect(await engine.open(files, { ranks: result.ranksThatFit })).toEqual({ outcome: 'opened' });
  const info = await engine.query('info', null);
  expect(`0-${info.processes.length - 1}`).toBe(result.ranksThatFit);
  expect(info.storedBytes).toBeLessThan(memoryBytes);
  expect(await engine.open(files, { force: true })).toEqual({ outcome: 'opened' });
});
