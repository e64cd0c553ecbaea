import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { InputError, isInputError, messageOf } from '../../base/errors.ts';
import type { Engine, QueryKind, RequestOf } from '../../protocol/engine.ts';
import { decodeWire, encodeWire } from '../../protocol/wire.ts';
import { fileError } from '../system-errors.ts';
import { hasToken, isFromOwnPage } from './guard.ts';
import { BYTES_TYPE, type Content, pageFiles } from './page-files.ts';

const QUERY_ROUTE = 'api/v1/';
/** Copied links lead here. It is the page alone, which holds nothing of the trace and needs the token to ask for it. */
const LINK_ROUTE = 'link';
const MAX_REQUEST_BYTES = 64 << 20;
const COMPRESS_FROM_BYTES = 2048;
/** A new connection costs a round trip, which is felt through a tunnel. */
const KEEP_ALIVE_MS = 300_000;
const HEADERS = {
  'cache-control': 'no-store',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

type Reply = Content & { status: number };

export interface Served {
  server: Server;
  port: number;
  token: string;
  url: string;
}

function refusal(status: number, text: string): Reply {
  return { status, type: 'text/plain; charset=utf-8', body: Buffer.from(`${text}\n`) };
}

async function requestOf(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request) {
    length += chunk.length;
    if (length > MAX_REQUEST_BYTES) throw new InputError('the request is too large');
    chunks.push(chunk);
  }
  try {
    return decodeWire(Buffer.concat(chunks));
  } catch {
    throw new InputError('the request cannot be decoded');
  }
}

async function replyTo(
  request: IncomingMessage,
  engine: Engine | null,
  files: Map<string, Content>,
  token: string,
  signal: AbortSignal,
): Promise<Reply> {
  if (!isFromOwnPage(request)) return refusal(403, 'This server answers only its own page, on localhost.');
  const url = new URL(`http://localhost${request.url}`);
  const path = url.pathname === '/' ? '/index.html' : url.pathname;
  const file = files.get(path);
  // Scripts, styles and samples are the same for everybody, and the browser asks for them without the token.
  const isPublic = file !== undefined && path !== '/index.html';
  if (!isPublic && !hasToken(request, url, token))
    return refusal(
      403,
      'Open the address that `rankline view` printed, with its token. Copied links then work in that browser.',
    );
  if (file && (request.method === 'GET' || request.method === 'HEAD')) return { status: 200, ...file };
  if (!engine || request.method !== 'POST' || !path.startsWith(`/${QUERY_ROUTE}`)) return refusal(404, 'Not found.');
  const [trace, kind] = path.slice(1 + QUERY_ROUTE.length).split('/');
  const query = (await requestOf(request)) as RequestOf<QueryKind>;
  const answer = await engine.query(Number(trace), kind as QueryKind, query, signal);
  return { status: 200, type: BYTES_TYPE, body: encodeWire(answer) };
}

async function send(request: IncomingMessage, response: ServerResponse, { status, type, body }: Reply): Promise<void> {
  const compresses = body.length >= COMPRESS_FROM_BYTES && /\bgzip\b/.test(String(request.headers['accept-encoding']));
  const sent = compresses ? await promisify(gzip)(body, { level: 1, chunkSize: 1 << 18 }) : body;
  const encoding = compresses ? { 'content-encoding': 'gzip' } : {};
  response
    .writeHead(status, { ...HEADERS, ...encoding, 'content-type': type, 'content-length': sent.length })
    .end(sent);
}

/** Serves the viewer on loopback, with the engine's trace if there is one. It tries the ports in order. */
export async function serve(engine: Engine | null, ports: number[], comparedCount = 0): Promise<Served> {
  const files = pageFiles({
    link: LINK_ROUTE,
    ...(engine && { engine: QUERY_ROUTE, compared: String(comparedCount) }),
  });
  files.set(`/${LINK_ROUTE}`, files.get('/index.html') as Content);
  const token = randomBytes(24).toString('hex');
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    // A page cancels a query by hanging up.
    const life = new AbortController();
    response.on('close', () => life.abort());
    replyTo(request, engine, files, token, life.signal)
      .catch((error) => refusal(isInputError(error) ? 400 : 500, messageOf(error)))
      .then((reply) => send(request, response, reply))
      .catch(() => response.destroy());
  });
  for (const [attempt, port] of ports.entries()) {
    try {
      await once(server.listen(port, '127.0.0.1'), 'listening');
      break;
    } catch (error) {
      if (attempt === ports.length - 1) throw fileError(`port ${port}`, error);
    }
  }
  const { port } = server.address() as AddressInfo;
  return { server, port, token, url: `http://127.0.0.1:${port}/?token=${token}` };
}
