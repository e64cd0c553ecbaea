// Each reader on the same program, from bytes on disk to sealed blocks. Times are processor times of a fresh process.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { generated } from './generate/generated.ts';
import { against, median, megabytes, seconds } from './report.ts';

const RANKS = 16;
const CALLS = Number(process.env.RANKLINE_BENCH_CALLS ?? 2_000_000);
const RUNS = 3;
const TEXT_FORMATS = ['paraver', 'caliper', 'chrome'];

interface Reading {
  cpuMs: number;
  bytes: number;
}

async function read(format: string, calls: number): Promise<Reading> {
  const args = ['--import', 'tsx', join(import.meta.dirname, 'read-once.ts'), await generated(format, RANKS, calls)];
  const runs = Array.from({ length: RUNS }, () =>
    JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })),
  );
  if (runs[0].calls < 0.99 * calls) throw new Error(`${format}: only ${runs[0].calls} of ${calls} calls were read`);
  return { cpuMs: median(runs.map(({ cpuMs }) => cpuMs)), bytes: runs[0].bytes };
}

function otf2PrintMs(folder: string, flags: string) {
  const script = `TIMEFORMAT='%U %S'; { time otf2-print ${flags} "$0" >/dev/null; } 2>&1`;
  const once = () => execFileSync('bash', ['-c', script, join(folder, 'traces.otf2')], { encoding: 'utf8' });
  const secondsIn = (text: string) => text.trim().split(/\s+/).slice(-2).map(Number);
  return median(Array.from({ length: RUNS }, () => 1000 * secondsIn(once()).reduce((user, system) => user + system)));
}

const speedOf = ({ bytes, cpuMs }: Reading) => bytes / 1000 / cpuMs;

export async function run(): Promise<void> {
  const readings = new Map<string, Reading>();
  for (const format of ['skel', ...TEXT_FORMATS, 'otf2', 'rankline']) {
    const [small, large] = [await read(format, CALLS / 10), await read(format, CALLS)];
    readings.set(format, large);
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
