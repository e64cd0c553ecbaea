import { readdirSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import type { EngineTrace } from '../../src/engine/engine-trace.ts';
import type { Trace } from '../../src/model/trace.ts';
import { downloadParts } from '../../src/protocol/convert.ts';
import { decodeView, viewOn } from '../../src/protocol/saved-view.ts';
import type { ShareRequest } from '../../src/protocol/share.ts';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import { fixture, openEngine, testEngine } from '../support/load.ts';

export async function share(engine: EngineTrace, request: Partial<ShareRequest> = {}) {
  const { id } = await engine.query('startSharing', {
    view: DEFAULT_VIEW,
    range: null,
    ranks: '',
    isAnonymous: false,
    ...request,
  });
  const chunks = [];
  for await (const { bytes } of downloadParts(engine, id)) chunks.push(bytes);
  return `<!doctype html>\n${Buffer.concat(chunks)}`;
}

export const reopen = (text: string | Uint8Array) =>
  openEngine({ 'x.html': text }, { pieceBytes: 4096, chunkBytes: 777 });
export const traceOf = (engine: EngineTrace) => engine.current?.trace as Trace;

export async function engineOf(trace: Trace) {
  const handle = testEngine().openWith(async () => trace);
  await handle.opened;
  return handle;
}

export async function sharedViewOf(engine: EngineTrace) {
  const info = await engine.query('info', null);
  return viewOn(info, decodeView(info.sharedView ?? '', 'file')) as typeof DEFAULT_VIEW;
}

/** Everything that a curious reader could get out of the file. */
export function unpacked(text: string) {
  const lines = text.split('\n').filter((line) => /^[PEH] /.test(line));
  const contents = lines.map((line) => inflateRawSync(Buffer.from(line.slice(2), 'base64').subarray(8)).toString());
  return [...contents, Buffer.from(/view=([\w-]+)/.exec(contents.at(-1) ?? '')?.[1] ?? '', 'base64url')].join('\n');
}

const foldersIn = (path: string) =>
  readdirSync(fixture(path), { withFileTypes: true })
    .filter((it) => it.isDirectory())
    .map(({ name }) => `${path}/${name}`);
const REFUSED = /caliper\/hello|not-a-trace|anchor-alone|pcf-alone/;
export const FIXTURES = [
  ...[...foldersIn('recorded'), ...foldersIn('quirks')].flatMap(foldersIn),
  ...foldersIn('rankline/v1'),
].filter((path) => !REFUSED.test(path));
