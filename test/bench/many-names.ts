// Memory must grow with the trace, and not as ranks times names. Here every rank has names that no other has.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BENCH_FOLDER } from './generate/generated.ts';
import { measureCommand, type Release, releases } from './releases.ts';
import { against, megabytes, seconds } from './report.ts';

const NAMES_PER_RANK = 20;

function traceOf(ranks: number): string {
  const events = Array.from({ length: ranks * NAMES_PER_RANK }, (_, at) => {
    const [pid, place] = [Math.floor(at / NAMES_PER_RANK), at % NAMES_PER_RANK];
    return { ph: 'X', name: `task ${pid}.${place}`, pid, tid: 0, ts: 1 + 10 * place, dur: 5 };
  });
  const file = join(BENCH_FOLDER, `many-names-${ranks}.json`);
  mkdirSync(BENCH_FOLDER, { recursive: true });
  writeFileSync(file, JSON.stringify(events));
  return file;
}

function peakOf(release: Release, ranks: number): number {
  const { wallMs, peakBytes } = measureCommand(release, ['summary', traceOf(ranks)]);
  console.log(`${release.name}, summary of ${ranks} ranks: ${seconds(wallMs)}, peak ${megabytes(peakBytes)}`);
  return peakBytes;
}

export async function run(): Promise<void> {
  const [own, earlier] = releases();
  const [leastBytes, someBytes, mostBytes] = [1, 4000, 16_000].map((ranks) => peakOf(own, ranks));
  against('Added memory for 4 times the ranks', (mostBytes - leastBytes) / (someBytes - leastBytes), 'at most', 4.4);
  // It would exhaust the heap with 4,000.
  if (earlier) against('Share of its peak at 1,000 ranks', peakOf(own, 1000) / peakOf(earlier, 1000), 'at most', 1);
}
