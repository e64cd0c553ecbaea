import * as z from 'zod/mini';
import type { Damage } from '../../model/findings.ts';
import type { Symbols } from '../../model/stacks/symbols.ts';
import type { Files } from '../files/files.ts';
import type { Candidate, SeenFile } from '../reader.ts';

/** Lies beside the ranks' files, so that a trace has its names on a machine without its binaries. */
export const SYMBOLS_FILE = 'symbols.json';

const SCHEMA = z.object({
  ranklineSymbols: z.literal(1),
  modules: z.array(
    z.object({
      build: z.string(),
      path: z.string(),
      addresses: z.record(z.string(), z.array(z.tuple([z.string(), z.string(), z.number()]))),
    }),
  ),
});

export function isSymbolsFile({ headText }: SeenFile): boolean {
  return /^\s*\{\s*"ranklineSymbols"/.test(headText);
}

export function symbolsText(symbols: Symbols): string {
  const modules = [...symbols].map(([build, module]) => ({ build, ...module }));
  return `${JSON.stringify({ ranklineSymbols: 1, modules } satisfies z.infer<typeof SCHEMA>)}\n`;
}

/** The names that are stored beside a trace. A file that cannot be read costs only the names, and is added to `damage`. */
export async function readSymbols(
  candidate: Candidate,
  beside: SeenFile[],
  files: Files,
  damage: Damage[],
): Promise<Symbols> {
  const seen = beside.find(({ folder, name }) => name === SYMBOLS_FILE && folder === candidate.files[0].folder);
  if (candidate.format !== 'rankline' || !seen) return new Map();
  try {
    const { modules } = SCHEMA.parse(JSON.parse(new TextDecoder().decode(await files.whole(seen.file))));
    return new Map(modules.map(({ build, ...module }) => [build, module]));
  } catch {
    const cause = 'its names of functions cannot be read; `rankline symbols` writes them anew';
    damage.push({ kind: 'skipped-records', cause, file: seen.file.path, count: 0 });
    return new Map();
  }
}
