// The page's link to the engine: which trace is open, and how opening one goes.
import { create } from 'zustand';
import { messageOf } from '../base/errors.ts';
import { connect } from '../client/connect.ts';
import type { Connection, PickedFile } from '../client/connection.ts';
import type { Engine } from '../protocol/engine.ts';
import type { OpenOptions, OpenResult, Status, TraceInfo } from '../protocol/info.ts';
import type { ViewSettings } from '../protocol/view.ts';
import { currentView, resetView } from './state/view-store.ts';

/** An opening that needs the user's answer, and the files to open again with it. */
export type Question = Extract<OpenResult, { outcome: 'choose' | 'too-large' }> & {
  files: PickedFile[];
  options: OpenOptions;
};

export interface Session {
  status: Status;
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

let connecting: Promise<Connection> | undefined;

function connection(): Promise<Connection> {
  connecting ??= connect();
  return connecting;
}

export const engine: Engine = { query: async (kind, request) => (await connection()).query(kind, request) };

export function notify(notice: string | null): void {
  useSession.setState({ notice });
}

export function report(error: unknown): void {
  notify(messageOf(error));
}

/** The view of the last whole trace, which comes back with it when the next one fails to load. */
let shelved: { fingerprint: string; view: ViewSettings } | null = null;

async function takeStatus(status: Status): Promise<void> {
  const known = useSession.getState();
  const isSame = status.traceRevision === known.status.traceRevision && status.traceId === known.status.traceId;
  let info = known.info;
  if (status.phase === 'empty') info = null;
  // A load has nothing to describe until its first file is read.
  else if (!isSame || !info)
    info = await engine
      .query('info', null)
      .catch((error) => (status.phase === 'loading' ? null : Promise.reject(error)));
  const before = useSession.getState();
  if (status.revision < before.status.revision) return;
  if (status.traceId !== before.status.traceId) {
    if (before.info?.fingerprint) shelved = { fingerprint: before.info.fingerprint, view: currentView() };
    resetView(shelved && shelved.fingerprint === info?.fingerprint ? shelved.view : undefined);
  }
  useSession.setState({ status, info, isDisconnected: false });
}

const RETRY_MS = 1000;

/** Follows the engine's status for as long as the page lives. */
export async function startSession(): Promise<never> {
  for (;;) {
    try {
      const { status, isDisconnected } = useSession.getState();
      const next = await engine.query('status', { after: isDisconnected ? -1 : status.revision });
      // An engine that was restarted counts from the beginning.
      if (isDisconnected) useSession.setState({ status: { ...status, revision: -1, traceRevision: -1 } });
      await takeStatus(next);
    } catch {
      useSession.setState({ isDisconnected: true });
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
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
    if (opening === lastOpening) result = await (await connection()).open(files, options);
    await takeStatus(await engine.query('status', { after: -1 }));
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
  await (await connection()).cancel().catch(report);
  if (opening === lastOpening) useSession.setState({ isOpening: false });
}

/** The open trace, for a component that is shown only while there is one. */
export function useTraceInfo(): TraceInfo {
  return useSession((session) => session.info as TraceInfo);
}
