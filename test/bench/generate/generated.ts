import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const BENCH_FOLDER = process.env.RANKLINE_BENCH_DIR ?? join(tmpdir(), 'rankline-bench');

/** `format` names a module beside this one that exports `generate(ranks, events, folder)`. */
export async function generateInto(format: string, ranks: number, events: number, folder: string) {
  const { generate } = await import(new URL(`${format}.ts`, import.meta.url).href);
  mkdirSync(folder, { recursive: true });
  await generate(ranks, events, folder);
}

/** The folder of a generated trace, which is made once and then kept. */
export async function generated(format: string, ranks: number, events: number) {
  const folder = join(BENCH_FOLDER, `${format}-${ranks}-${events}`);
  if (existsSync(folder)) return folder;
  const unfinished = `${folder}.${process.pid}`;
  rmSync(unfinished, { recursive: true, force: true });
  await generateInto(format, ranks, events, unfinished);
  renameSync(unfinished, folder);
  return folder;
}
