// Each reader on the same program, from bytes on disk to sealed blocks. Times are processor times of a fresh process.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { commandLine } from '../../vite.config.ts';
import { BENCH_FOLDER, generated } from './generate/generated.ts';
import { against, median, megabytes, seconds } from './report.ts';

const RANKS = 16;
const CALLS = Number(process.env.RANKLINE_BENCH_CALLS ?? 1_000_000);
const RUNS = 9;
const TEXT_FORMATS = ['paraver', 'caliper', 'chrome'];
const FORMATS = ['skel', ...TEXT_FORMATS, 'otf2', 'rankline'];

interface Reading {
  cpuMs: number;
  bytes: number;
}

const BUILT = join(BENCH_FOLDER, 'read-once');

/** Built as the command is, since the bundler's folding of constants matters to these loops. */
async function buildReader() {
  const { output, ...options } = commandLine.build?.rolldownOptions ?? {};
  const input = join(import.meta.dirname, 'read-once.ts');
  const rolldownOptions = { ...options, input, output: { ...output, entryFileNames: 'main.mjs' } };
  const settings = { ...commandLine.build, ssr: true, outDir: BUILT, emptyOutDir: true, rolldownOptions };
  await build({ ...commandLine, configFile: false, logLevel: 'error', build: settings });
}

async function readOnce(format: string, calls: number): Promise<Reading> {
  const args = [join(BUILT, 'main.mjs'), await generated(format, RANKS, calls)];
  const run = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  if (run.calls < 0.99 * calls) throw new Error(`${format}: only ${run.calls} of ${calls} calls were read`);
  return run;
}

/** The formats take turns, so that all meet the same machine. */
async function readEach(calls: number) {
  const runs = new Map(FORMATS.map((format) => [format, [] as Reading[]]));
  for (let round = 0; round < RUNS; round++) for (const [format, own] of runs) own.push(await readOnce(format, calls));
  const medianOf = (own: Reading[]) => ({ cpuMs: median(own.map(({ cpuMs }) => cpuMs)), bytes: own[0].bytes });
  return new Map([...runs].map(([format, own]) => [format, medianOf(own)]));
}

function otf2PrintMs(folder: string, flags: string) {
  const script = `TIMEFORMAT='%U %S'; { time otf2-print ${flags} "$0" >/dev/null; } 2>&1`;
  const once = () => execFileSync('bash', ['-c', script, join(folder, 'traces.otf2')], { encoding: 'utf8' });
  const secondsIn = (text: string) => text.trim().split(/\s+/).slice(-2).map(Number);
  return median(Array.from({ length: RUNS }, () => 1000 * secondsIn(once()).reduce((user, system) => user + system)));
}

const speedOf = ({ bytes, cpuMs }: Reading) => bytes / 1000 / cpuMs;

export async function run(): Promise<void> {
  await buildReader();
  const [smallReadings, readings] = [await readEach(CALLS / 10), await readEach(CALLS)];
  for (const [format, large] of readings) {
    const small = smallReadings.get(format) as Reading;
    console.log(
      `${format}: ${CALLS} calls, ${megabytes(large.bytes)}, ${seconds(large.cpuMs)}, ${Math.round(speedOf(large))} MB/s`,
    );
    against('  time for 10 times the input', large.cpuMs / small.cpuMs, 'at most', 11);
    if (TEXT_FORMATS.includes(format)) {
      against("  MB/s against skel's", speedOf(large) / speedOf(readings.get('skel') as Reading), 'at least', 0.5);
    }
  }
  const folder = await generated('otf2', RANKS, CALLS);
  const [printMs, silentMs] = [otf2PrintMs(folder, ''), otf2PrintMs(folder, '--silent')];
  console.log(`otf2-print: ${seconds(printMs)}; with --silent, which reads and keeps nothing, ${seconds(silentMs)}`);
  against('  its time against our OTF2 reader', printMs / (readings.get('otf2') as Reading).cpuMs, 'at least', 1);
}
