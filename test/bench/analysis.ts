// The analyses beside the reading of the same trace, in CPU time on one thread.
import { Analysis } from '../../src/analysis/analysis.ts';
import { arrowsIn } from '../../src/analysis/arrows.ts';
import { Pacer } from '../../src/base/pacer.ts';
import { loadTrace } from '../support/load.ts';
import { generated } from './generate/generated.ts';
import { against, median } from './report.ts';

/** A short trace takes more runs before the compiler is done with it. */
const repeatsFor = (events: number) => (events > 2e6 ? 3 : events > 2e5 ? 6 : 15);

const newPacer = () => new Pacer(() => new Promise((done) => setImmediate(done)));

async function cpuMs<Result>(work: () => Result | Promise<Result>): Promise<[number, Result]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, result];
}

async function measureOnce(folder: string) {
  const [openMs, trace] = await cpuMs(() => loadTrace(folder));
  const bytesBefore = trace.store.totalBytes;
  const analysis = new Analysis(trace, newPacer());
  const [alignMs] = await cpuMs(() => analysis.align());
  const [diagnoseMs, { matches, aligned, findings }] = await cpuMs(() => analysis.diagnose());
  if (findings.some(({ severity }) => severity !== 'info')) throw new Error(`false alarm: ${findings[0].message}`);
  const laneYPx = Float32Array.from(trace.lanes, (_, lane) => (900 * (lane + 0.5)) / trace.lanes.length);
  const screen = { axis: aligned, widthPx: 1600, heightPx: 900, laneYPx, maxArrows: 2000 };
  const zooms = Array.from({ length: 20 }, (_, step) => aligned.durationNs / 2 ** (step + 1));
  const middleNs = aligned.durationNs / 2;
  const [zoomMs] = await cpuMs(() =>
    Promise.all(
      zooms.map((ns) => arrowsIn(matches, { ...screen, fromNs: middleNs - ns, toNs: middleNs + ns }, newPacer())),
    ),
  );
  // Opening includes one alignment.
  return {
    readMs: openMs - alignMs,
    alignMs,
    diagnoseMs,
    arrowsMs: zoomMs / zooms.length,
    bytes: trace.store.totalBytes - bytesBefore,
  };
}

async function measure(format: string, ranks: number, events: number) {
  const folder = await generated(format, ranks, events);
  const runs: Awaited<ReturnType<typeof measureOnce>>[] = [];
  for (let repeat = 0; repeat < repeatsFor(events); repeat++) runs.push(await measureOnce(folder));
  const least = (key: keyof (typeof runs)[0]) => Math.min(...runs.map((one) => one[key]));
  const [readMs, alignMs] = [least('readMs'), least('alignMs')];
  const allMs = alignMs + least('diagnoseMs');
  console.log(
    `${format}, ${ranks} ranks, ${events / 1e6}M events: reading ${readMs.toFixed(0)} ms; ` +
      `analyses ${allMs.toFixed(0)} ms, ` +
      `clocks ${alignMs.toFixed(0)} ms of that; arrows ${least('arrowsMs').toFixed(1)} ms a view; ` +
      `${(least('bytes') / events).toFixed(1)} bytes an event kept`,
  );
  against('  all analyses over reading', allMs / readMs, 'at most', 2);
  return allMs;
}

/** Ten short runs surround each long one, so that both sizes meet the same machine for as long. */
async function growthForTenTimes(events: number) {
  const small = await loadTrace(await generated('rankline', 64, events));
  const large = await loadTrace(await generated('rankline', 64, 10 * events));
  const analyseMs = async (trace: typeof small, times: number) => {
    const [ms] = await cpuMs(async () => {
      for (let time = 0; time < times; time++) await new Analysis(trace, newPacer()).diagnose();
    });
    return ms;
  };
  const ratios = [];
  for (let round = 0; round < 3; round++) {
    const [beforeMs, largeMs, afterMs] = [
      await analyseMs(small, 5),
      await analyseMs(large, 1),
      await analyseMs(small, 5),
    ];
    ratios.push((10 * largeMs) / (beforeMs + afterMs));
  }
  return median(ratios);
}

export async function run(): Promise<void> {
  await measure('rankline', 64, 1e6);
  await measure('rankline', 64, 1e7);
  against('Time for 10 times the events', await growthForTenTimes(1e6), 'at most', 11);
  await measure('rankline-blocking', 64, 1e6);
  await measure('skel', 64, 1e6);
  const fewMs = await measure('rankline', 1024, 1024 * 64);
  const manyMs = await measure('rankline', 16_384, 16_384 * 64);
  console.log(
    `16 times the ranks, each as long: ${(manyMs / fewMs).toFixed(1)} times as long (quadratic would be 256)`,
  );
}
