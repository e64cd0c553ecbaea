// A trace beyond the tab: indexed, then served under a memory cap, zoomed and diagnosed. It takes 15 GB of disk.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { HttpEngine } from '../../src/client/http-engine.ts';
import { SERVED_TRACE } from '../../src/protocol/engine.ts';
import { settle, TIMELINE } from '../support/browser.ts';
import { MPI_ENV, OPEN_MPI, run as runCommand } from '../support/mpi.ts';
import { RANKLINE, startTunnel, startView } from '../support/view-server.ts';
import { inFreshBrowser } from './browser/fresh-browser.ts';
import { measureZoom, ZOOM_STEPS } from './browser/rankline.ts';
import { BENCH_FOLDER, generated } from './generate/generated.ts';
import { against, megabytes, seconds } from './report.ts';

const EVENTS = Number(process.env.RANKLINE_BENCH_EVENTS ?? 200e6);
const INDEX_FOLDER = join(BENCH_FOLDER, 'index');
const env = { ...MPI_ENV, RANKLINE_INDEX_DIR: INDEX_FOLDER };

async function timed<Result>(what: string, work: () => Promise<Result>) {
  const startMs = performance.now();
  const result = await work();
  const ms = performance.now() - startMs;
  console.log(`${what}: ${seconds(ms)}`);
  return { ms, result };
}

async function indexAnew(what: string, launcher: string[], trace: string) {
  rmSync(INDEX_FOLDER, { recursive: true, force: true });
  const options = { env: { ...env, RANKLINE_THREADS: '1' }, timeoutMs: 1_800_000 };
  const { ms, result } = await timed(what, () =>
    runCommand([...launcher, process.execPath, RANKLINE, 'index', trace], options),
  );
  if (result.status !== 0) throw new Error(result.stderr);
  return ms;
}

async function zoomThrough(url: URL, delayMs: number) {
  const tunnel = await startTunnel(url, delayMs);
  await inFreshBrowser(tunnel.url, async (page) => {
    await page.waitForSelector(`${TIMELINE}[data-state=ready]`);
    await settle(page);
    const bytesBefore = tunnel.state.bytesDown;
    const { zoomMs, slowestZoomMs } = await measureZoom(page);
    const kilobytes = Math.round((tunnel.state.bytesDown - bytesBefore) / ZOOM_STEPS.length / 1000);
    console.log(
      `Zoom with ${2 * delayMs} ms of latency: ${Math.round(zoomMs)} ms (slowest ${Math.round(slowestZoomMs)}), ${kilobytes} kB a step`,
    );
  }).finally(tunnel.close);
}

export async function run() {
  const trace = await generated('rankline', 64, EVENTS);
  const oneMs = await indexAnew('Index, one single-threaded task', [], trace);
  const twoMs = await indexAnew('Index, two tasks under mpirun', [...OPEN_MPI.launcher, '-n', '2'], trace);
  const { ms: reopenMs, result: view } = await timed('Reopen from the index', () =>
    startView([trace, '--memory', '1G'], env),
  );
  try {
    const engine = new HttpEngine(new URL('api/v1/', view.url).href, view.url.searchParams.get('token') as string);
    const { events, messages } = (await timed('Diagnose', () => engine.query(SERVED_TRACE, 'summary', null))).result;
    console.log(`${events} events, ${messages?.matched} of ${messages?.sent} messages matched`);
    for (const delayMs of [0, 50]) await zoomThrough(view.url, delayMs);
    const peakBytes = 1024 * Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${view.pid}/status`, 'utf8'))?.[1]);
    console.log(`Peak resident memory of the server: ${megabytes(peakBytes)}`);
    against('Peak resident memory in GB', peakBytes / 1e9, 'at most', 1.5);
    against('Reopening over indexing with two tasks', reopenMs / twoMs, 'at most', 0.05);
    against('Two tasks, times as fast as one', oneMs / twoMs, 'at least', 1.5);
  } finally {
    await view.stop();
    rmSync(INDEX_FOLDER, { recursive: true, force: true });
  }
}
