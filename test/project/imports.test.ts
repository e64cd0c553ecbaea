import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/load.ts';

const ENGINE_PARTS = ['model', 'readers', 'writers', 'analysis', 'zoom', 'query'];

/** The table in docs/architecture.md. */
const MAY_IMPORT: Record<string, string[]> = {
  model: [],
  readers: ['model'],
  writers: ['model'],
  analysis: ['model', 'query'],
  zoom: ['model'],
  query: ['model'],
  engine: ENGINE_PARTS,
  scene: ['query'],
  client: ['query', 'workers'],
  state: ['query'],
  ui: ['state', 'client', 'scene', 'query'],
  cli: ['engine', 'scene', ...ENGINE_PARTS],
  workers: ['engine', 'query', 'readers'],
  capture: [],
};

function layerOf(path: string) {
  const [top, second] = relative(ROOT, path).split('/');
  return top === 'src' ? second : top;
}

test('each folder imports only from those below it', () => {
  const sources = ['src', 'workers', 'capture']
    .flatMap((top) =>
      readdirSync(join(ROOT, top), { recursive: true, encoding: 'utf8' }).map((name) => join(ROOT, top, name)),
    )
    .filter((path) => /\.tsx?$/.test(path) && !path.includes('/node_modules/', ROOT.length));
  const imports = sources.flatMap((path) =>
    [...readFileSync(path, 'utf8').matchAll(/(?:from|import)\s*\(?'(\.[^']*)'/g)].map(([, target]) => ({
      path,
      to: layerOf(join(dirname(path), target)),
    })),
  );
  expect(imports.length).toBeGreaterThan(sources.length);
  const forbidden = imports.filter(({ path, to }) => to !== layerOf(path) && !MAY_IMPORT[layerOf(path)]?.includes(to));
  expect(forbidden.map(({ path, to }) => `${relative(ROOT, path)} imports ${to}`)).toEqual([]);
});
