import { InputError } from '../base/errors.ts';
import { sleep } from '../base/sleep.ts';
import type { Engine, QueryKind, ReplyOf, RequestOf, TraceId } from '../protocol/engine.ts';
import type { Status } from '../protocol/info.ts';
import { decodeWire, encodeWire } from '../protocol/wire.ts';

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
/** A status query is answered within 15 s, so a longer silence means a dead link. */
const STATUS_TIMEOUT_MS = 30_000;
const BAD_INPUT = 400;
/** What a tunnel or a proxy says when the server behind it is away. */
const GATEWAY_ERRORS = new Set([502, 503, 504]);

/** An engine behind `rankline view`. Queries change nothing, so after a dropped connection they are simply sent again. */
export class HttpEngine implements Engine {
  private readonly lastStatus = new Map<TraceId, Status>();
  /** Aborted when the link is found dead, which wakes the queries that hang on it. */
  private link = new AbortController();

  constructor(
    private readonly baseUrl: string,
    private readonly token: string,
  ) {}

  async query<Kind extends QueryKind>(
    trace: TraceId,
    kind: Kind,
    request: RequestOf<Kind>,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<ReplyOf<Kind>> {
    if (kind !== 'status') return (await this.insist(`${trace}/${kind}`, request, signal)) as ReplyOf<Kind>;
    const status = await this.status(trace, request, signal);
    this.lastStatus.set(trace, status);
    return status as ReplyOf<Kind>;
  }

  private async status(trace: TraceId, request: unknown, signal: AbortSignal): Promise<Status> {
    const known = this.lastStatus.get(trace);
    const route = `${trace}/status`;
    if (!known || known.isOffline) return (await this.insist(route, { after: -1 }, signal)) as Status;
    const reply = await this.send(route, request, AbortSignal.any([signal, AbortSignal.timeout(STATUS_TIMEOUT_MS)]));
    if (reply) return reply.value as Status;
    signal.throwIfAborted();
    this.link.abort();
    this.link = new AbortController();
    return { ...known, isOffline: true };
  }

  private async insist(route: string, request: unknown, signal: AbortSignal): Promise<unknown> {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(LONGEST_RETRY_MS, 2 * waitMs)) {
      const reply = await this.send(route, request, AbortSignal.any([signal, this.link.signal]));
      if (reply) return reply.value;
      signal.throwIfAborted();
      await sleep(waitMs);
    }
  }

  /** Null when no answer came. */
  private async send(route: string, request: unknown, signal: AbortSignal): Promise<{ value: unknown } | null> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/octet-stream' };
    let response: Response;
    let body: Uint8Array;
    try {
      response = await fetch(new URL(route, this.baseUrl), {
        method: 'POST',
        headers,
        body: encodeWire(request),
        signal,
      });
      body = new Uint8Array(await response.arrayBuffer());
    } catch {
      return null;
    }
    if (response.ok) return { value: decodeWire(body) };
    if (GATEWAY_ERRORS.has(response.status)) return null;
    const message = new TextDecoder().decode(body).trim();
    throw response.status === BAD_INPUT ? new InputError(message) : new Error(message);
  }
}
