// This build, and an earlier release to measure beside it.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { commandLine } from '../../vite.config.ts';
import { BENCH_FOLDER } from './generate/generated.ts';

export interface Release {
  name: string;
  /** For the names of folders. */
  id: string;
  root: string;
  app: string;
  command: string;
}

function releaseAt(name: string, id: string, root: string): Release {
  const command = join(root, 'dist/cli/rankline.js');
  if (!existsSync(command)) throw new Error(`${command} is missing: run npm ci and npm run build there`);
  return { name, id, root, app: join(root, 'dist/app'), command };
}

/** This build comes first. RANKLINE_BENCH_EARLIER may name a built checkout of an earlier release. */
export function releases(): Release[] {
  const earlier = process.env.RANKLINE_BENCH_EARLIER;
  const own = releaseAt('This build', 'own', resolve(import.meta.dirname, '../..'));
  return earlier ? [own, releaseAt('Earlier release', 'earlier', resolve(earlier))] : [own];
}

export interface Reading {
  cpuMs: number;
  bytes: number;
  calls: number;
}

/** Builds a release's `read-once.ts` as the command is built, since the folding of constants matters to its loops. */
export async function readerOf({ id, root }: Release): Promise<(trace: string) => Reading> {
  const outDir = join(BENCH_FOLDER, `read-once-${id}`);
  const { output, ...options } = commandLine.build?.rolldownOptions ?? {};
  const input = join(root, 'test/bench/read-once.ts');
  const rolldownOptions = { ...options, input, output: { ...output, entryFileNames: 'main.mjs' } };
  const settings = { ...commandLine.build, ssr: true, outDir, emptyOutDir: true, rolldownOptions };
  await build({ ...commandLine, configFile: false, logLevel: 'error', build: settings });
  return (trace) => JSON.parse(execFileSync(process.execPath, [join(outDir, 'main.mjs'), trace], { encoding: 'utf8' }));
}

/** Runs a command of a release, and gives its output, its wall time and its peak resident memory. */
export function measureCommand(
  { command }: Release,
  args: string[],
): { stdout: string; wallMs: number; peakBytes: number } {
  const report = `import { isMainThread } from 'node:worker_threads'; import { writeSync } from 'node:fs';
    if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;
  const startMs = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ['--import', `data:text/javascript,${encodeURIComponent(report)}`, command, ...args],
    { encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] },
  );
  if (status !== 0) throw new Error(`rankline ${args.join(' ')} failed: ${output[2]}`);
  return { stdout: output[1] ?? '', wallMs: performance.now() - startMs, peakBytes: 1024 * Number(output[3]) };
}
