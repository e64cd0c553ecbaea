import { InputError } from '../base/errors.ts';
import type { Engine, QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { Status } from '../protocol/info.ts';
import { decodeWire, encodeWire } from '../protocol/wire.ts';

const FIRST_RETRY_MS = 200;
const LONGEST_RETRY_MS = 2000;
/** A status query is answered within 15 s, so a longer silence means a dead link. */
const STATUS_TIMEOUT_MS = 30_000;
const BAD_INPUT = 400;
/** What a tunnel or a proxy says when the server behind it is away. */
const GATEWAY_ERRORS = new Set([502, 503, 504]);

function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** An engine behind `rankline view`. Queries change nothing, so after a dropped connection they are simply sent again. */
export class HttpEngine implements Engine {
  private lastStatus: Status | null = null;
  /** Aborted when the link is found dead, which wakes the queries that hang on it. */
  private link = new AbortController();

  constructor(
    private readonly baseUrl: string,
    private readonly token: string,
  ) {}

  async query<Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>): Promise<ReplyOf<Kind>> {
    if (kind === 'status') return (await this.status((request as RequestOf<'status'>).after)) as ReplyOf<Kind>;
    return (await this.insist(kind, request)) as ReplyOf<Kind>;
  }

  private async status(after: number): Promise<Status> {
    const known = this.lastStatus;
    if (!known || known.isOffline) {
      this.lastStatus = (await this.insist('status', { after: -1 })) as Status;
      return this.lastStatus;
    }
    const reply = await this.send('status', { after }, AbortSignal.timeout(STATUS_TIMEOUT_MS));
    if (!reply) {
      this.link.abort();
      this.link = new AbortController();
    }
    this.lastStatus = reply ? (reply.value as Status) : { ...known, isOffline: true };
    return this.lastStatus;
  }

  private async insist(kind: QueryKind, request: unknown): Promise<unknown> {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(LONGEST_RETRY_MS, 2 * waitMs)) {
      const reply = await this.send(kind, request, this.link.signal);
      if (reply) return reply.value;
      await sleep(waitMs);
    }
  }

  /** Null when no answer came. */
  private async send(kind: QueryKind, request: unknown, signal: AbortSignal): Promise<{ value: unknown } | null> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/octet-stream' };
    let response: Response;
    let body: Uint8Array;
    try {
      response = await fetch(new URL(kind, this.baseUrl), {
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
