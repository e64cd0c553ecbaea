// Opening and zooming in Chromium, against what the files alone cost.
import { measureBaseline } from './browser/baseline.ts';
import { measureRankline } from './browser/rankline.ts';
import { generated } from './generate/generated.ts';
import { against, median, megabytes, seconds } from './report.ts';

const MILLION = 1_000_000;
const ROUNDS = 5;

type Measured = Awaited<ReturnType<typeof measureRankline>>;

/** The median of each figure over some rounds. Baselines take turns with Rankline, so that both meet the same machine. */
export async function measureCase(
  format: string,
  ranks: number,
  events: number,
  baselines: ('read' | 'parse')[] = [],
  rounds = ROUNDS,
) {
  const folder = await generated(format, ranks, events);
  const runs: (Measured & Record<string, number>)[] = [];
  for (let round = 0; round < rounds; round++) {
    const baselineMs = [];
    for (const work of baselines) baselineMs.push([`${work}Ms`, await measureBaseline(folder, work)]);
    runs.push({ ...Object.fromEntries(baselineMs), ...(await measureRankline(folder)) });
  }
  const result = Object.fromEntries(
    Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]),
  ) as (typeof runs)[0];
  const beside = baselines.map((work) => `, ${work} only ${seconds(result[`${work}Ms`])}`).join('');
  console.log(
    `${format}, ${ranks} ranks, ${events / MILLION}M events: open ${seconds(result.openMs)}${beside}, analysed by ${seconds(result.analysedMs)}, ` +
      `${megabytes(result.addedBytes)} added, zoom ${result.zoomMs.toFixed(1)} ms (slowest ${Math.round(result.slowestZoomMs)}, longest task on the page ${result.longestTaskMs})`,
  );
  return result;
}

export async function run() {
  const small = await measureCase('skel', 64, MILLION, ['read', 'parse']);
  const large = await measureCase('skel', 64, 10 * MILLION, ['read', 'parse']);
  const own = await measureCase('rankline', 64, 10 * MILLION);
  const wide = await measureCase('skel', 4096, MILLION, ['read']);
  against('10M events, times as fast as JSON.parse', large.parseMs / large.openMs, 'at least', 2);
  against('10M events, open over reading only', large.openMs / large.readMs, 'at most', 2.5);
  against('10M events, own format times as fast as TAU skel', large.openMs / own.openMs, 'at least', 2);
  against('4,096 ranks, open over listing and reading only', wide.openMs / wide.readMs, 'at most', 1.5);
  against('Zoom at 10M events over 1M', large.zoomMs / small.zoomMs, 'at most', 2);
  against('Zoom at 4,096 ranks over 64', wide.zoomMs / small.zoomMs, 'at most', 4);
  // The difference leaves out what the browser needs for any trace.
  against(
    'Added bytes for each further event',
    (large.addedBytes - small.addedBytes) / (large.events - small.events),
    'at most',
    32,
  );
}
