import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../src/cli/server/server.ts';
import { handleOn } from '../../src/client/connection.ts';
import { HttpEngine } from '../../src/client/http-engine.ts';
import { offerDownload, partOf } from '../../src/engine/downloads.ts';
import { downloadParts } from '../../src/protocol/convert.ts';
import { DEFAULT_VIEW } from '../../src/protocol/view.ts';
import { fixture, openEngine } from '../support/load.ts';

vi.mock('../../src/cli/server/page-files.ts', () => ({
  pageFiles: () => new Map(),
  BYTES_TYPE: 'application/octet-stream',
}));

/** The engine answers every query, but the connection is cut before each reply's first sending. */
async function overDroppingConnection(direct) {
  let queries = 0;
  const served = await serve(
    {
      async query(_trace, kind, request) {
        const reply = await direct.query(kind, request);
        if (++queries % 2 === 1) served.server.closeAllConnections();
        return reply;
      },
    },
    [0],
  );
  onTestFinished(() => served.server.close().closeAllConnections());
  const handle = handleOn(new HttpEngine(`http://127.0.0.1:${served.port}/api/v1/`, served.token), 1);
  return { handle, queries: () => queries };
}

async function download(engine, kind, request) {
  const chunks: Uint8Array[] = [];
  for await (const { bytes } of downloadParts(engine, (await engine.query(kind, request)).id)) chunks.push(bytes);
  return chunks;
}

test.each([
  ['an export', 'startConversion', { format: 'csv', clock: 'aligned', asZip: false }],
  ['a shared file', 'startSharing', { view: DEFAULT_VIEW, range: null, ranks: '', isAnonymous: false }],
])('%s is whole though every reply is dropped once', async (_what, kind, request) => {
  const direct = await openEngine(fixture('recorded/otf2/melt'));
  const { handle, queries } = await overDroppingConnection(direct);
  const chunks = await download(handle, kind, request);
  // The start, each chunk and the end were all asked for twice.
  expect(queries()).toBe(2 * (chunks.length + 2));
  expect(Buffer.concat(chunks).equals(Buffer.concat(await download(direct, kind, request)))).toBe(true);
});

const part = (file: string) => ({ file, bytes: new Uint8Array(0) });

test('a failure is repeated, and does not turn into a clean end', () => {
  const open = {} as never;
  const id = offerDownload(
    open,
    (function* () {
      yield part('a');
      throw new Error('too large');
    })(),
  );
  expect(partOf(open, id, 0)).toEqual(part('a'));
  for (const index of [1, 1, 2]) expect(() => partOf(open, id, index)).toThrow('too large');
});

test('a request that arrives late takes no chunk, and repeated starts stop no download', () => {
  const open = {} as never;
  const id = offerDownload(open, ['a', 'b', 'c'].map(part).values());
  for (const index of [0, 1]) partOf(open, id, index);
  expect(() => partOf(open, id, 0)).toThrow('out of turn');
  for (let start = 0; start < 20; start++) offerDownload(open, [].values());
  expect([2, 3, 3].map((index) => partOf(open, id, index))).toEqual([part('c'), null, null]);
});
