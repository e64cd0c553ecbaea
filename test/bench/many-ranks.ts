// Zooming with thousands of ranks.
import { execFileSync } from 'node:child_process';
import { measureRankline } from './browser/rankline.ts';
import { BENCH_FOLDER, generated } from './generate/generated.ts';
import { type Release, releases } from './releases.ts';
import { against, seconds } from './report.ts';

const CALLS_PER_RANK = Number(process.env.RANKLINE_BENCH_CALLS_PER_RANK ?? 5000);

/** An earlier release cannot read later traces, so its own generator writes the same program. */
async function traceFor({ id, root }: Release, ranks: number): Promise<string> {
  const events = ranks * CALLS_PER_RANK;
  if (id === 'own') return generated('rankline', ranks, events);
  const env = { ...process.env, RANKLINE_BENCH_DIR: `${BENCH_FOLDER}/${id}` };
  const args = ['tsx', 'test/bench/generate/main.ts', 'rankline', `${ranks}`, `${events}`];
  return execFileSync('npx', args, { cwd: root, env, encoding: 'utf8' }).trim();
}

async function measure(release: Release, ranks: number): ReturnType<typeof measureRankline> {
  const result = await measureRankline(await traceFor(release, ranks), release.app);
  const { openMs, analysedMs, zoomMs, slowestZoomMs } = result;
  console.log(
    `${release.name}, ${ranks} ranks: open ${seconds(openMs)}, analysed by ${seconds(analysedMs)}, zoom ${zoomMs.toFixed(1)} ms (slowest ${Math.round(slowestZoomMs)})`,
  );
  return result;
}

export async function run(): Promise<void> {
  const [own, earlier] = releases();
  const few = await measure(own, 64);
  const many = await measure(own, 4096);
  against('Slowest zoom at 4,096 ranks over the median at 64', many.slowestZoomMs / few.zoomMs, 'at most', 4);
  if (!earlier) return;
  const { slowestZoomMs } = await measure(earlier, 4096);
  against('Slowest zoom, times as fast as the earlier release', slowestZoomMs / many.slowestZoomMs, 'at least', 1);
}
