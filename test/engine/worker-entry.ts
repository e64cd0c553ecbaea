// Puts the page's worker engine where a test can reach it, with requests and replies as lists of bytes.
import { filesOfInput } from '../../src/client/picked-files.ts';
import { workerConnection } from '../../src/client/worker-connection.ts';
import { decodeWire, encodeWire } from '../../src/protocol/wire.ts';

const connection = workerConnection();
let trace: number;

Object.assign(window, {
  async openPicked() {
    trace = await connection.open(filesOfInput(document.querySelector('input')?.files ?? []));
    return connection.query(trace, 'opened', null);
  },
  ask: async (kind, request: number[]) => [
    ...encodeWire(await connection.query(trace, kind, decodeWire(new Uint8Array(request)))),
  ],
});
