// Collects the words of Rankline's own sentences and labels, which anonymising leaves as they are.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';
import { coreOf } from '../src/formats/shared-file/anonymise/words.ts';

const ROOT = join(import.meta.dirname, '..');
/** Only these write text that a shared file can hold. */
const FOLDERS = [
  'src/base',
  'src/model',
  'src/formats',
  'src/analysis',
  'src/engine',
  'src/protocol',
  'capture/src',
  'capture/generator/table',
];
const WORD = /^[a-zµ_][\w'/-]*$/;

export const OWN_WORDS_FILE = join(ROOT, 'src/formats/shared-file/anonymise/own-words.json');

function* textsInTree(node: unknown): Generator<string> {
  if (typeof node !== 'object' || node === null) return;
  const { type, value } = node as { type?: string; value?: string & { cooked: string } };
  if (type === 'Literal' && typeof value === 'string') yield value;
  else if (type === 'TemplateElement' && value) yield value.cooked;
  else if (type !== 'ImportDeclaration') for (const child of Object.values(node)) yield* textsInTree(child);
}

function textsIn(path: string): string[] {
  if (path.endsWith('.ts')) return [...textsInTree(parseAst(readFileSync(path, 'utf8'), { lang: 'ts' }))];
  if (!/\.[ch]$/.test(path)) return [];
  const code = readFileSync(path, 'utf8').replace(/\/\*.*?\*\/|^#include.*?$/gms, '');
  return [...code.matchAll(/"([^"\n]*)"|\b(MPI_\w+)/g)].map(([, text, name]) => text ?? name);
}

export function collectOwnWords(): string[] {
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(ROOT, folder, name)),
  );
  const words = paths
    .filter((path) => !path.includes('/anonymise/'))
    .flatMap(textsIn)
    .flatMap((text) => text.split(/\s+/))
    .map((word) => coreOf(word).toLowerCase())
    .filter((word) => WORD.test(word))
    // The parts of MPI's names make up those that the recorder leaves out.
    .flatMap((word) => (/^p?mpi_/.test(word) ? word.split('_') : [word, ...word.split('_')]));
  return [...new Set(words)].filter(Boolean).sort();
}

if (process.argv[1] === import.meta.filename) writeFileSync(OWN_WORDS_FILE, `${JSON.stringify(collectOwnWords())}\n`);
