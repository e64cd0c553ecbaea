import type { Engine, QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { OpenOptions, OpenResult, Status } from '../protocol/info.ts';
import type { Tile } from '../protocol/tile.ts';
import type { Connection, PickedFile } from './connection.ts';

/** Keeps the trace numbers of the page's own engine apart from the server's. */
const LOCAL_BASE = 1e9;

/** Shows the server's trace until the user has opened one of their own, which stays in the page. */
export class ServedConnection implements Connection {
  private local: Connection | undefined;
  private readonly statuses = new Map<Engine, Status>();
  private failure: unknown = null;
  /** Counts the changes of both engines, so that it never goes back. */
  private revision = 0;
  private waiting: (() => void)[] = [];
  private isLocal = false;

  constructor(
    private readonly server: Engine,
    private readonly startLocal: () => Connection,
  ) {
    void this.follow(server);
  }

  async open(files: PickedFile[], options?: OpenOptions): Promise<OpenResult> {
    if (!this.local) {
      this.local = this.startLocal();
      void this.follow(this.local);
    }
    const result = await this.local.open(files, options);
    this.take(this.local, await this.local.query('status', { after: -1 }));
    return result;
  }

  async cancel(): Promise<void> {
    await this.local?.cancel();
  }

  async query<Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>): Promise<ReplyOf<Kind>> {
    if (kind === 'status') return (await this.status((request as RequestOf<'status'>).after)) as ReplyOf<Kind>;
    if (!this.local || !this.isLocal) return this.server.query(kind, request);
    const reply = await this.local.query(kind, request);
    if (kind === 'tile') (reply as Tile).traceRevision += LOCAL_BASE;
    return reply;
  }

  private async follow(engine: Engine): Promise<void> {
    try {
      while (engine === this.local || !this.isLocal) {
        this.take(engine, await engine.query('status', { after: this.statuses.get(engine)?.revision ?? -1 }));
      }
    } catch (error) {
      // A server that refuses the token has been started anew, and will go on refusing it.
      this.failure = error;
      this.announce();
    }
  }

  private take(engine: Engine, status: Status): void {
    this.statuses.set(engine, status);
    this.isLocal ||= engine === this.local && status.phase === 'ready';
    this.announce();
  }

  private announce(): void {
    this.revision++;
    for (const wake of this.waiting.splice(0)) wake();
  }

  private async status(after: number): Promise<Status> {
    if (after === this.revision || this.revision === 0) await new Promise<void>((wake) => this.waiting.push(wake));
    const { revision } = this;
    const own = this.local && this.statuses.get(this.local);
    if (own && this.isLocal) {
      return { ...own, revision, traceRevision: own.traceRevision + LOCAL_BASE, traceId: own.traceId + LOCAL_BASE };
    }
    const served = this.statuses.get(this.server);
    if (!served) throw this.failure;
    const opening = own?.phase === 'loading' ? { phase: own.phase, progress: own.progress } : {};
    return { ...served, ...opening, revision, isOffline: served.isOffline || this.failure !== null };
  }
}
