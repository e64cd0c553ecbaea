// Version 0.1 made these links and figures. Each link shows one call alone, selected and with a note on it.
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeView, encodeView, viewOn } from '../../src/protocol/saved-view.ts';
import { viewOfFigure } from '../../src/scene/export/figure.ts';
import { fixture, type Input, openEngine } from '../support/load.ts';
import { fixtureContents, mapFiles } from './inputs.ts';

const LINKS = JSON.parse(readFileSync(fixture('first-views/links.json'), 'utf8'));
/** Calls came or went on the selected lane, so the note keeps its time and loses its call. */
const RENUMBERED = /openmp|critical|cycles|indented/;

async function reopened(input: Input, saved: ReturnType<typeof decodeView>) {
  const trace = await openEngine(input);
  const info = await trace.query('info', null);
  return { trace, info, view: viewOn(info, saved) };
}

test.each(Object.keys(LINKS))('a link to %s reopens on the same call', async (path) => {
  const { link, name } = LINKS[path];
  const expected = fixture(`${path}/expected.json`);
  const file = existsSync(expected) ? JSON.parse(readFileSync(expected, 'utf8')).open : undefined;
  const { trace, view } = await reopened(fixture(file ? `${path}/${file}` : path), decodeView(link, path));
  expect(view.notes).toMatchObject([{ text: 'here', range: view.range }]);
  if (RENUMBERED.test(path)) return expect([view.selection, view.notes[0].event]).toEqual([null, null]);
  const call = await trace.query('event', { clock: view.clock, id: view.selection });
  expect(call).toMatchObject({ name, startNs: view.range.fromNs, endNs: view.range.toNs });
  expect(view.ranks.split(/[,-]/)).toContain(String(call.rank));
  expect(view.notes[0].event.id).toEqual(view.selection);
});

const figure = (name: string) => viewOfFigure(readFileSync(fixture(`first-views/${name}`)), name);

test("a figure keeps its range, though PyTorch's profiler span no longer starts the axis", async () => {
  const renamed = mapFiles(fixtureContents('first-views/pytorch'), (path, bytes) => [`new-${path}`, bytes]);
  const { view, info } = await reopened(renamed, figure('pytorch.png'));
  expect(view.range).toEqual({ fromNs: 200_000, toNs: 800_000 });
  expect(viewOn(info, decodeView(encodeView(info, view), 'saved again'))).toEqual(view);
  const openMp = await reopened(fixture('faults/paraver/openmp-4.1'), figure('openmp.svg'));
  expect(openMp.view).toMatchObject({ range: { fromNs: 2e6, toNs: 8e6 }, ranks: '1' });
});

test('another run under the same name is still another trace', async () => {
  const rerun = mapFiles(fixtureContents('first-views/pytorch'), (path, bytes) => [
    path,
    Buffer.from(bytes.toString().replace('"dur": 150', '"dur": 151')),
  ]);
  expect((await reopened(rerun, figure('pytorch.png'))).view).toBeNull();
});
