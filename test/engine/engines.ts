// Each way to reach an engine, and each kind of store, opened on a folder.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { nodePlatform } from '../../src/cli/node-platform.ts';
import { openInto } from '../../src/cli/open-engine.ts';
import { serve } from '../../src/cli/server/server.ts';
import { handleOn } from '../../src/client/connection.ts';
import { HttpEngine } from '../../src/client/http-engine.ts';
import { TraceEngine } from '../../src/engine/trace-engine.ts';
import type { TraceHandle } from '../../src/protocol/engine.ts';
import { decodeWire, encodeWire } from '../../src/protocol/wire.ts';
import { launchChromium, serveFolder } from '../support/browser.ts';

export type Opened = { engine: Pick<TraceHandle, 'query'>; close(): unknown };

/** Room for about one block, so that nearly every read is from disk. */
const TINY_MEMORY_BYTES = 200_000;

async function inProcess(trace: string, scratch: string, memory?: number): Promise<Opened> {
  process.env.RANKLINE_INDEX_DIR = join(scratch, 'index');
  const engine = new TraceEngine(nodePlatform);
  const handle = await openInto(engine, trace, { memory });
  return { engine: handle, close: () => handle.close() };
}

async function overHttp(trace: string, scratch: string, memory?: number): Promise<Opened> {
  const inner = await inProcess(trace, scratch, memory);
  const { server, port, token } = await serve({ query: (_id, ...query) => inner.engine.query(...query) }, [0]);
  const close = () => [inner.close(), server.close().closeAllConnections()];
  return { engine: handleOn(new HttpEngine(`http://127.0.0.1:${port}/api/v1/`, token), 1), close };
}

async function inWorker(trace: string, scratch: string): Promise<Opened> {
  const outDir = join(scratch, 'page');
  mkdirSync(outDir);
  const lib = { entry: join(import.meta.dirname, 'worker-entry.ts'), formats: ['es'], fileName: () => 'entry.js' };
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    worker: { format: 'iife' },
    build: { outDir, lib },
  });
  writeFileSync(
    join(outDir, 'index.html'),
    '<input type="file" webkitdirectory><script type="module" src="entry.js"></script>',
  );
  const [site, browser] = await Promise.all([serveFolder(outDir), launchChromium()]);
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.setInputFiles('input', trace);
  await page.evaluate('openPicked()');
  const query = async (kind, request) =>
    decodeWire(new Uint8Array(await page.evaluate(`ask('${kind}', [${encodeWire(request)}])`)));
  return { engine: { query }, close: () => Promise.all([browser.close(), site.close()]) };
}

export const ENGINES: [string, (trace: string, scratch: string) => Promise<Opened>][] = [
  ['in process, in memory', inProcess],
  ['in process, paged', (trace, scratch) => inProcess(trace, scratch, TINY_MEMORY_BYTES)],
  ['over HTTP, in memory', overHttp],
  ['over HTTP, paged', (trace, scratch) => overHttp(trace, scratch, TINY_MEMORY_BYTES)],
  ["in the browser's worker", inWorker],
];
