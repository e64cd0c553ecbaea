import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/load.ts';

const ENGINE_PARTS = ['model', 'formats', 'analysis', 'zoom', 'skeleton', 'protocol'];

/** The table in docs/architecture.md. All but `capture` may also import `base`. */
const MAY_IMPORT: Record<string, string[]> = {
  base: [],
  model: [],
  formats: ['model'],
  protocol: ['model'],
  analysis: ['model', 'protocol'],
  zoom: ['model'],
  skeleton: ['model', 'analysis'],
  engine: ENGINE_PARTS,
  reports: ['protocol'],
  scene: ['protocol'],
  client: ['protocol', 'workers'],
  ui: ['client', 'scene', 'reports', 'protocol'],
  cli: ['engine', 'scene', 'reports', ...ENGINE_PARTS],
  workers: ['engine', 'protocol', 'formats'],
  capture: [],
};

const mayImport = (from: string, to: string) =>
  to === from || (to === 'base' && from !== 'capture') || MAY_IMPORT[from]?.includes(to);

function layerOf(path: string) {
  const [top, second] = relative(ROOT, path).split('/');
  return top === 'src' ? second : top;
}

const sources = ['src', 'workers', 'capture']
  .flatMap((top) =>
    readdirSync(join(ROOT, top), { recursive: true, encoding: 'utf8' }).map((name) => join(ROOT, top, name)),
  )
  .filter((path) => /\.tsx?$/.test(path) && !path.includes('/node_modules/', ROOT.length));
const importsOf = new Map(
  sources.map((path) => [
    path,
    [...readFileSync(path, 'utf8').matchAll(/(?:from|import)\s*\(?'(\.[^'?]*)'/g)].map(([, target]) =>
      join(dirname(path), target),
    ),
  ]),
);

test('each folder imports only from those below it', () => {
  const imports = [...importsOf].flatMap(([path, targets]) => targets.map((target) => ({ path, to: layerOf(target) })));
  expect(imports.length).toBeGreaterThan(sources.length);
  const forbidden = imports.filter(({ path, to }) => !mayImport(layerOf(path), to));
  expect(forbidden.map(({ path, to }) => `${relative(ROOT, path)} imports ${to}`)).toEqual([]);
});

test('no files import each other in a circle, not even for types', () => {
  const done = new Set<string>();
  const circles: string[] = [];
  const visit = (path: string, chain: string[]) => {
    if (chain.includes(path))
      circles.push(
        chain
          .slice(chain.indexOf(path))
          .map((own) => relative(ROOT, own))
          .join(' > '),
      );
    if (chain.includes(path) || done.has(path)) return;
    for (const target of importsOf.get(path) ?? []) visit(target, [...chain, path]);
    done.add(path);
  };
  for (const path of sources) visit(path, []);
  expect(circles).toEqual([]);
});
