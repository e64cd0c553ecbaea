// Zooming with thousands of ranks. RANKLINE_BENCH_EARLIER may name the dist/app of an earlier release, to run beside.
// It must be able to read the traces, so first fill RANKLINE_BENCH_DIR with its own generator.
import { measureRankline } from './browser/rankline.ts';
import { generated } from './generate/generated.ts';
import { against, seconds } from './report.ts';

const CALLS_PER_RANK = 5000;

async function measure(name: string, ranks: number, appFolder?: string) {
  const result = await measureRankline(await generated('rankline', ranks, ranks * CALLS_PER_RANK), appFolder);
  const { openMs, analysedMs, zoomMs, slowestZoomMs } = result;
  console.log(
    `${name}, ${ranks} ranks: open ${seconds(openMs)}, analysed by ${seconds(analysedMs)}, zoom ${zoomMs.toFixed(1)} ms (slowest ${Math.round(slowestZoomMs)})`,
  );
  return result;
}

export async function run() {
  const few = await measure('This build', 64);
  const many = await measure('This build', 4096);
  against('Slowest zoom at 4,096 ranks over the median at 64', many.slowestZoomMs / few.zoomMs, 'at most', 4);
  const earlier = process.env.RANKLINE_BENCH_EARLIER;
  if (!earlier) return;
  const before = await measure('Earlier release', 4096, earlier);
  against(
    'Slowest zoom, times as fast as the earlier release',
    before.slowestZoomMs / many.slowestZoomMs,
    'at least',
    1,
  );
}
