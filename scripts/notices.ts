// Writes NOTICES.md from the packages that the builds really bundle. The page shows it, so every shared file holds it too.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { groups } from 'd3';
import { build, type Plugin } from 'vite';

const ROOT = join(import.meta.dirname, '..');
const PACKAGE_FOLDER = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|notice)/i;

export const NOTICES_FILE = join(ROOT, 'NOTICES.md');

async function bundledFolders(): Promise<string[]> {
  const folders = new Set<string>();
  const collect = (): Plugin => ({
    name: 'collect-packages',
    renderChunk(_code, { modules }) {
      for (const [path, { renderedLength }] of Object.entries(modules)) {
        const folder = PACKAGE_FOLDER.exec(path)?.[0];
        if (folder && renderedLength > 0) folders.add(folder);
      }
    },
  });
  for (const ssr of [false, true]) {
    const [plugins, worker] = [[collect()], { plugins: () => [collect()] }];
    await build({ root: ROOT, logLevel: 'error', plugins, worker, build: { ssr, write: false } });
  }
  return [...folders];
}

function noticeOf(folder: string): { name: string; text: string } {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim();
  const { name, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file));
  return {
    name,
    text: files.sort().map(read).join('\n\n') || `Under the licence ${license}. The package holds no text of it.`,
  };
}

export async function noticesText(): Promise<string> {
  const notices = (await bundledFolders()).map(noticeOf).sort((a, b) => (a.name < b.name ? -1 : 1));
  const sections = groups(notices, ({ text }) => text).map(
    ([text, alike]) => `## ${[...new Set(alike.map(({ name }) => name))].join(', ')}\n\n\`\`\`text\n${text}\n\`\`\`\n`,
  );
  return `# Notices

The page, every shared file and the commands bundle these libraries and fonts, each under its own licence.
Figures may embed the font Arimo.

${sections.join('\n')}`;
}

if (process.argv[1] === import.meta.filename) writeFileSync(NOTICES_FILE, await noticesText());
