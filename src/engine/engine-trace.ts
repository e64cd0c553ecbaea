import { InputError, isInputError } from '../base/errors.ts';
import { Cancelled, Pacer } from '../base/pacer.ts';
import type { Trace } from '../model/trace.ts';
import type { QueryKind, ReplyOf, RequestOf, TraceHandle, TraceId } from '../protocol/engine.ts';
import type { ClockChoice, OpenResult, Status, TraceChoice } from '../protocol/info.ts';
import { lineUpOf } from '../protocol/line-up.ts';
import { ANSWERS } from './answers.ts';
import type { LoadListener } from './load/load.ts';
import { TooLarge } from './load/memory-watch.ts';
import { OpenTrace, type ResultCache } from './open-trace.ts';
import type { QueryContext } from './query-context.ts';
import { StatusBoard } from './status-board.ts';
import { SummaryLayer } from './views/summary-layer.ts';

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

export type ReadTrace = (attempt: Attempt) => Promise<Trace | TraceChoice[]>;

/** One trace of an engine, from the first byte that is read until it is closed. */
export class EngineTrace implements TraceHandle {
  readonly opened: Promise<OpenResult>;
  /** The trace once it is read whole, for commands that work on it directly. */
  current: OpenTrace | null = null;
  private summaryLayer: SummaryLayer | undefined;
  private preview: OpenTrace | null = null;
  private readonly board = new StatusBoard();
  /** Ways to stop the reading and the queries that are under way. */
  private readonly running = new Set<() => void>();

  constructor(
    readonly id: TraceId,
    read: ReadTrace,
    private readonly openTraces: Map<TraceId, EngineTrace>,
    private readonly nextTurn: () => Promise<void>,
  ) {
    this.opened = this.open(read);
  }

  async query<Kind extends QueryKind>(
    kind: Kind,
    request: RequestOf<Kind>,
    signal?: AbortSignal,
  ): Promise<ReplyOf<Kind>> {
    const pacer = new Pacer(this.nextTurn);
    let cancel = (): void => {};
    try {
      return await new Promise<ReplyOf<Kind>>((resolve, reject) => {
        cancel = () => {
          pacer.cancelled = true;
          reject(new Cancelled('cancelled'));
        };
        if (signal?.aborted || !this.openTraces.has(this.id)) return cancel();
        signal?.addEventListener('abort', cancel);
        this.running.add(cancel);
        this.answer(kind, request, pacer).then((reply) => resolve(reply as ReplyOf<Kind>), reject);
      });
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.running.delete(cancel);
    }
  }

  close(): void {
    this.openTraces.delete(this.id);
    for (const cancel of this.running) cancel();
    this.current?.close();
    this.summaryLayer?.stop();
    this.board.post({});
  }

  private async answer(kind: QueryKind, request: unknown, pacer: Pacer): Promise<unknown> {
    if (kind === 'status') return this.board.after((request as RequestOf<'status'>).after);
    if (kind === 'opened') return this.opened;
    if (!Object.hasOwn(ANSWERS, kind)) throw new InputError(`there is no query "${kind}"`);
    const open = this.current ?? this.preview;
    if (!open) throw new InputError('nothing of the trace has been read');
    // Answers take their axis without waiting, so a lined-up one is worked out beforehand.
    const lineUp = lineUpOf((request as { clock?: ClockChoice } | null)?.clock);
    if (lineUp) await open.lineUps.answer(lineUp, pacer);
    const answer = ANSWERS[kind] as (request: unknown, context: QueryContext) => unknown;
    return answer(request, {
      open,
      summaryLayer: this.summaryLayer,
      traceRevision: this.board.status.traceRevision,
      pacer,
    });
  }

  private async open(read: ReadTrace): Promise<OpenResult> {
    const attempt = this.startAttempt();
    const cancel = (): void => {
      attempt.pacer.cancelled = true;
      attempt.onCancel?.();
    };
    this.running.add(cancel);
    try {
      const trace = await read(attempt);
      if (Array.isArray(trace)) return { outcome: 'choose', choices: trace };
      const open = new OpenTrace(trace, this.nextTurn, attempt.resultCache);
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
      this.running.delete(cancel);
      this.preview = null;
      if (!this.current) cancel();
    }
  }

  private startAttempt(): Attempt {
    const pacer = new Pacer(this.nextTurn);
    const startMs = performance.now();
    let leftMs = Infinity;
    let progressDueMs = 0;
    let previewGapMs = FIRST_PREVIEW_MS;
    let previewDueMs = startMs + previewGapMs;
    return {
      pacer,
      onProgress: (progress) => {
        leftMs = (performance.now() - startMs) * (progress.totalBytes / progress.readBytes - 1);
        if (performance.now() < progressDueMs) return;
        progressDueMs = performance.now() + PROGRESS_EVERY_MS;
        this.board.post({ progress });
      },
      onRanks: (snapshot) => {
        if (pacer.cancelled || performance.now() < previewDueMs || leftMs < LEAST_TIME_LEFT_MS) return;
        this.preview = new OpenTrace(snapshot(), this.nextTurn);
        this.announce({});
        previewGapMs = Math.min(LONGEST_PREVIEW_GAP_MS, previewGapMs * PREVIEW_BACKOFF);
        previewDueMs = performance.now() + previewGapMs;
      },
    };
  }

  private announce(change: Partial<Status>): void {
    this.board.post({ ...change, traceRevision: this.board.status.traceRevision + 1 });
  }

  private settle(open: OpenTrace): void {
    this.current = open;
    this.summaryLayer = new SummaryLayer(open.trace, () => new Pacer(this.nextTurn));
    this.announce({ phase: 'ready', progress: null, isAnalysing: true });
    const finish = (): void => this.announce({ isAnalysing: false });
    setTimeout(() => {
      if (!open.pacer.cancelled) open.diagnose().then(finish, finish);
    }, ANALYSIS_DELAY_MS);
  }
}
