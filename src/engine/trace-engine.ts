import { InputError, isInputError } from '../base/errors.ts';
import { Cancelled, Pacer } from '../base/pacer.ts';
import { Files, type TraceFile } from '../formats/files/files.ts';
import type { Trace } from '../model/trace.ts';
import type { Engine, QueryKind, ReplyOf, RequestOf } from '../protocol/engine.ts';
import type { OpenOptions, OpenResult, Status, TraceChoice } from '../protocol/info.ts';
import { ANSWERS, type QueryContext } from './answers.ts';
import { Load, type LoadListener } from './load/load.ts';
import { TooLarge } from './load/memory-watch.ts';
import type { Platform } from './load/pool.ts';
import { prepare } from './load/prepare.ts';
import { OpenTrace, type ResultCache } from './open-trace.ts';
import { StatusBoard } from './status-board.ts';

const PROGRESS_EVERY_MS = 250;
/** Each picture of a half-read trace takes time from the reading, so they come less often as it goes on. */
const FIRST_PREVIEW_MS = 400;
const PREVIEW_BACKOFF = 5;
const LONGEST_PREVIEW_GAP_MS = 5000;
/** With less reading than this left, the whole picture is about to replace it. */
const LEAST_TIME_LEFT_MS = 1000;
/** Lets the first picture be asked for before the analyses compete with it. */
const ANALYSIS_DELAY_MS = 50;

/** One attempt to open a trace. */
export interface Attempt extends LoadListener {
  pacer: Pacer;
  /** Set by whatever must be stopped when the attempt is cancelled. */
  onCancel?: () => void;
  /** Set by a source that has somewhere to keep the analyses' results. */
  resultCache?: ResultCache;
}

/** Owns one trace, and answers every query about it. */
export class TraceEngine implements Engine {
  private readonly board = new StatusBoard();
  /** The last trace that was read whole. It comes back if the next one fails. */
  private settled: OpenTrace | null = null;
  private shown: OpenTrace | null = null;
  private attempt: Attempt | null = null;
  private settledId = 0;
  private lastId = 0;

  constructor(private readonly platform: Platform) {}

  /** For commands that work on the trace itself. */
  get current(): OpenTrace | null {
    return this.settled;
  }

  async query<Kind extends QueryKind>(kind: Kind, request: RequestOf<Kind>): Promise<ReplyOf<Kind>> {
    if (kind === 'status') return (await this.board.after((request as RequestOf<'status'>).after)) as ReplyOf<Kind>;
    if (!Object.hasOwn(ANSWERS, kind)) throw new InputError(`there is no query "${kind}"`);
    if (!this.shown) throw new InputError('no trace is open');
    const answer = ANSWERS[kind as keyof typeof ANSWERS] as (request: unknown, asked: QueryContext) => ReplyOf<Kind>;
    const { traceRevision } = this.board.status;
    return answer(request, { open: this.shown, traceRevision, pacer: new Pacer(this.platform.nextTurn) });
  }

  open(given: TraceFile[], options: OpenOptions = {}): Promise<OpenResult> {
    return this.openWith(async (attempt) => {
      const { storage, pieceBytes, memoryBytes } = this.platform;
      const checkCancelled = (): void => {
        if (attempt.pacer.cancelled) throw new Cancelled('cancelled');
      };
      const prepared = await prepare(given, new Files(storage, checkCancelled), options, pieceBytes);
      checkCancelled();
      if (Array.isArray(prepared)) return prepared;
      const load = new Load(
        prepared,
        { ...this.platform, memoryBytes: options.force ? Infinity : memoryBytes },
        attempt,
      );
      attempt.onCancel = () => load.cancel();
      return load.run(attempt.pacer);
    });
  }

  /** Opens whatever `read` gives, with the same status, cancelling and errors as for files. */
  async openWith(read: (attempt: Attempt) => Promise<Trace | TraceChoice[]>): Promise<OpenResult> {
    this.cancel();
    const attempt = this.startAttempt();
    try {
      const trace = await read(attempt);
      if (Array.isArray(trace)) return { outcome: 'choose', choices: trace };
      const open = new OpenTrace(trace, this.platform.nextTurn, attempt.resultCache);
      attempt.onCancel = () => open.close();
      await open.align();
      if (attempt.pacer.cancelled) return { outcome: 'cancelled' };
      this.settle(open);
      return { outcome: 'opened' };
    } catch (error) {
      if (attempt.pacer.cancelled) return { outcome: 'cancelled' };
      if (error instanceof TooLarge)
        return { outcome: 'too-large', message: error.message, ranksThatFit: error.ranksThatFit };
      if (isInputError(error)) return { outcome: 'refused', message: error.message };
      throw error;
    } finally {
      if (this.attempt === attempt) this.cancel();
    }
  }

  /** Stops the load under way, and brings back the trace before it. */
  cancel(): void {
    const { attempt } = this;
    if (!attempt) return;
    this.attempt = null;
    attempt.pacer.cancelled = true;
    attempt.onCancel?.();
    const change = { phase: this.settled ? 'ready' : 'empty', progress: null } as const;
    if (this.shown === this.settled) this.board.post(change);
    else this.show(this.settled, { ...change, traceId: this.settledId });
  }

  /** Stops all work, so that a command can end. */
  close(): void {
    this.cancel();
    this.settled?.close();
    this.board.post({});
  }

  private startAttempt(): Attempt {
    const traceId = ++this.lastId;
    const startMs = performance.now();
    let leftMs = Infinity;
    let progressDueMs = 0;
    let previewGapMs = FIRST_PREVIEW_MS;
    let previewDueMs = performance.now() + previewGapMs;
    const attempt: Attempt = {
      pacer: new Pacer(this.platform.nextTurn),
      onProgress: (progress) => {
        leftMs = (performance.now() - startMs) * (progress.totalBytes / progress.readBytes - 1);
        if (this.attempt !== attempt || performance.now() < progressDueMs) return;
        progressDueMs = performance.now() + PROGRESS_EVERY_MS;
        this.board.post({ progress });
      },
      onRanks: (snapshot) => {
        if (this.attempt !== attempt || performance.now() < previewDueMs || leftMs < LEAST_TIME_LEFT_MS) return;
        this.show(new OpenTrace(snapshot(), this.platform.nextTurn), { traceId });
        previewGapMs = Math.min(LONGEST_PREVIEW_GAP_MS, previewGapMs * PREVIEW_BACKOFF);
        previewDueMs = performance.now() + previewGapMs;
      },
    };
    this.attempt = attempt;
    this.board.post({ phase: 'loading', progress: null });
    return attempt;
  }

  private show(open: OpenTrace | null, change: Partial<Status>): void {
    this.shown = open;
    const isAnalysing = open !== null && open === this.settled && open.isAnalysing;
    this.board.post({ isAnalysing, ...change, traceRevision: this.board.status.traceRevision + 1 });
  }

  private settle(open: OpenTrace): void {
    this.attempt = null;
    this.settled?.close();
    this.settled = open;
    this.settledId = this.lastId;
    this.show(open, { phase: 'ready', progress: null, traceId: this.settledId });
    const announce = (): void => {
      if (this.shown === open) this.show(open, { isAnalysing: false });
    };
    setTimeout(() => {
      if (!open.pacer.cancelled) open.diagnose().then(announce, announce);
    }, ANALYSIS_DELAY_MS);
  }
}
