// The page's link to the engine: which trace is open, and how opening one goes.
import { create } from 'zustand';
import { messageOf } from '../base/errors.ts';
import { type Connection, handleOn, type PickedFile } from '../client/connection.ts';
import { servedTrace } from '../client/served-trace.ts';
import { workerConnection } from '../client/worker-connection.ts';
import type { TraceHandle } from '../protocol/engine.ts';
import type { OpenOptions, OpenResult, Status, TraceInfo } from '../protocol/info.ts';
import { resetView } from './state/view-store.ts';

/** An opening that needs the user's answer, and the files to open again with it. */
export type Question = Extract<OpenResult, { outcome: 'choose' | 'too-large' }> & {
  files: PickedFile[];
  options: OpenOptions;
};

export interface Session {
  status: Omit<Status, 'phase'> & { traceId: number; phase: Status['phase'] | 'empty' };
  /** Of the trace that `status` describes. */
  info: TraceInfo | null;
  /** From a drop until its outcome, so also while files are listed or fetched. */
  isOpening: boolean;
  /** Why the last opening failed, until it is dismissed. */
  refusal: string | null;
  question: Question | null;
  /** A passing message, about anything but opening. */
  notice: string | null;
  isDisconnected: boolean;
}

export const useSession = create<Session>(() => ({
  status: { revision: -1, traceRevision: -1, traceId: -1, phase: 'empty', progress: null, isAnalysing: false },
  info: null,
  isOpening: false,
  refusal: null,
  question: null,
  notice: null,
  isDisconnected: false,
}));

let connection: Connection | undefined;
let shown = servedTrace();
let loading: TraceHandle | null = null;
let traceId = 0;

export const engine: TraceHandle = {
  id: 0,
  query: async (...query) => (shown as TraceHandle).query(...query),
  close: () => shown?.close(),
};

export function notify(notice: string | null): void {
  useSession.setState({ notice });
}

export function report(error: unknown): void {
  notify(messageOf(error));
}

async function takeStatus(trace: TraceHandle, status: Status): Promise<void> {
  const known = useSession.getState();
  const isNew = known.status.traceId !== traceId;
  const info =
    isNew || status.traceRevision !== known.status.traceRevision ? await trace.query('info', null) : known.info;
  if (trace !== shown) return;
  if (useSession.getState().status.traceId !== traceId) resetView();
  useSession.setState({ status: { ...status, traceId }, info, isDisconnected: false });
}

/** Follows the status of the trace that is shown. */
export async function startSession(): Promise<void> {
  const trace = shown;
  if (!trace) return useSession.setState(({ status }) => ({ status: { ...status, revision: 0 } }));
  try {
    for (let after = -1; trace === shown; ) {
      const status = await trace.query('status', { after });
      after = status.revision;
      await takeStatus(trace, status);
    }
  } catch {
    if (trace === shown) useSession.setState({ isDisconnected: true });
  }
}

async function open(files: PickedFile[], options: OpenOptions): Promise<OpenResult> {
  connection ??= workerConnection();
  loading?.close();
  const trace = handleOn(connection, await connection.open(files, options));
  loading = trace;
  const result = await trace.query('opened', null);
  loading = null;
  if (result.outcome !== 'opened') trace.close();
  else {
    shown?.close();
    shown = trace;
    traceId++;
    await takeStatus(trace, await trace.query('status', { after: -1 }));
    void startSession();
  }
  return result;
}

let lastOpening = 0;

/** Opens files, which may still be on their way, and shows the outcome. */
export async function openFiles(
  coming: PickedFile[] | Promise<PickedFile[]>,
  options: OpenOptions = {},
): Promise<OpenResult> {
  const opening = ++lastOpening;
  useSession.setState({ isOpening: true, refusal: null, question: null, notice: null });
  let files: PickedFile[] = [];
  let result: OpenResult = { outcome: 'cancelled' };
  try {
    files = await coming;
    if (opening === lastOpening) result = await open(files, options);
  } catch (error) {
    result = { outcome: 'refused', message: messageOf(error) };
  }
  if (opening !== lastOpening) return { outcome: 'cancelled' };
  useSession.setState({
    isOpening: false,
    refusal: result.outcome === 'refused' ? result.message : null,
    question: result.outcome === 'choose' || result.outcome === 'too-large' ? { ...result, files, options } : null,
  });
  return result;
}

export async function cancelOpening(): Promise<void> {
  const opening = ++lastOpening;
  loading?.close();
  if (opening === lastOpening) useSession.setState({ isOpening: false });
}

/** The open trace, for a component that is shown only while there is one. */
export function useTraceInfo(): TraceInfo {
  return useSession((session) => session.info as TraceInfo);
}
