import { InputError } from '../base/errors.ts';
import { Cancelled } from '../base/pacer.ts';
import { Files } from '../formats/files/files.ts';
import type { TraceFile } from '../formats/files/trace-file.ts';
import type { Engine, QueryKind, ReplyOf, RequestOf, TraceId } from '../protocol/engine.ts';
import type { OpenOptions } from '../protocol/info.ts';
import { EngineTrace, type ReadTrace } from './engine-trace.ts';
import { Load } from './load/load.ts';
import type { Platform } from './load/pool.ts';
import { prepare } from './load/prepare.ts';

/** Owns the open traces, and hands each query to the one that it names. */
export class TraceEngine implements Engine {
  private readonly traces = new Map<TraceId, EngineTrace>();
  private lastId = 0;

  constructor(private readonly platform: Platform) {}

  /** Gives the handle at once, and reads on. Its `opened` says how that went; close it whatever the outcome. */
  open(given: TraceFile[], options: OpenOptions = {}): EngineTrace {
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
  openWith(read: ReadTrace): EngineTrace {
    const trace = new EngineTrace(++this.lastId, read, this.traces, this.platform.nextTurn);
    this.traces.set(trace.id, trace);
    return trace;
  }

  /** Stops all work on a trace, reading included, and lets go of it. */
  close(id: TraceId): void {
    this.traces.get(id)?.close();
  }

  async query<Kind extends QueryKind>(
    id: TraceId,
    kind: Kind,
    request: RequestOf<Kind>,
    signal?: AbortSignal,
  ): Promise<ReplyOf<Kind>> {
    const trace = this.traces.get(id);
    if (!trace) throw new InputError(`trace ${id} is not open`);
    return trace.query(kind, request, signal);
  }
}
