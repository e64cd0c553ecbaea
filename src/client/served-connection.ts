import type { Engine, QueryKind, ReplyOf, RequestOf } from '../query/engine.ts';
import type { OpenOptions, OpenResult, Status } from '../query/info.ts';
import type { Tile } from '../query/tile.ts';
import type { Connection, PickedFile } from './connection.ts';

/** Keeps the numbers of the page's own engine apart from the server's. */
const LOCAL_BASE = 1e9;

/** Shows the server's trace until the user has opened one of their own, which stays in the page. */
export class ServedConnection implements Connection {
  private local: Connection | undefined;
  private isLocal = false;
  private served: Status | undefined;
  private announceOpening: () => void = () => {};

  constructor(
    private readonly server: Engine,
    private readonly startLocal: () => Connection,
  ) {}

  async open(files: PickedFile[], options?: OpenOptions): Promise<OpenResult> {
    this.local ??= this.startLocal();
    const opening = this.local.open(files, options);
    this.announceOpening();
    return opening;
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

  private async status(after: number): Promise<Status> {
    const own = await this.local?.query('status', { after: after >= LOCAL_BASE ? after - LOCAL_BASE : -1 });
    this.isLocal ||= own?.phase === 'ready';
    if (own && (this.isLocal || !this.served)) {
      const { revision, traceRevision, traceId } = own;
      return {
        ...own,
        revision: revision + LOCAL_BASE,
        traceRevision: traceRevision + LOCAL_BASE,
        traceId: traceId + LOCAL_BASE,
      };
    }
    if (own?.phase === 'loading' && this.served) {
      return { ...this.served, revision: own.revision + LOCAL_BASE, phase: 'loading', progress: own.progress };
    }
    const opening = new Promise<null>((resolve) => {
      this.announceOpening = () => resolve(null);
    });
    const served = await Promise.race([this.server.query('status', { after }), opening]);
    if (!served) return this.status(after);
    this.served = served;
    return served;
  }
}
