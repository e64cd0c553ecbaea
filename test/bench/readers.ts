// Each reader on the same program, from bytes on disk to sealed blocks. Times are processor times of a fresh process.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { generated } from './generate/generated.ts';
import { type Reading, readerOf, releases } from './releases.ts';
import { against, median, megabytes, seconds } from './report.ts';

const RANKS = 16;
const CALLS = Number(process.env.RANKLINE_BENCH_CALLS ?? 1_000_000);
const RUNS = 3;
const TEXT_FORMATS = ['paraver', 'caliper', 'chrome'];
const FORMATS = ['skel', ...TEXT_FORMATS, 'otf2', 'rankline'];

/** The formats take turns, so that all meet the same machine. */
async function readEach(read: (trace: string) => Reading, calls: number): Promise<Map<string, Reading>> {
  const runs = new Map(FORMATS.map((format) => [format, [] as Reading[]]));
  for (let round = 0; round < RUNS; round++) {
    for (const [format, own] of runs) {
      const reading = read(await generated(format, RANKS, calls));
      if (reading.calls < 0.99 * calls) throw new Error(`${format}: only ${reading.calls} of ${calls} calls were read`);
      own.push(reading);
    }
  }
  const medianOf = (own: Reading[]) => ({ ...own[0], cpuMs: median(own.map(({ cpuMs }) => cpuMs)) });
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
  const read = await readerOf(releases()[0]);
  const [smallReadings, readings] = [await readEach(read, CALLS / 10), await readEach(read, CALLS)];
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
  const [ownMs, ...othersMs] = FORMATS.toReversed().map((format) => (readings.get(format) as Reading).cpuMs);
  against("Rankline's format, times as fast as the next quickest", Math.min(...othersMs) / ownMs, 'at least', 1);
  const folder = await generated('otf2', RANKS, CALLS);
  const [printMs, silentMs] = [otf2PrintMs(folder, ''), otf2PrintMs(folder, '--silent')];
  console.log(`otf2-print: ${seconds(printMs)}; with --silent, which reads and keeps nothing, ${seconds(silentMs)}`);
  against('  its time against our OTF2 reader', printMs / (readings.get('otf2') as Reading).cpuMs, 'at least', 1);
}
