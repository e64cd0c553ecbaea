// All that the page holds about one trace. Components get it from the context, and pass it to plain functions.

import { createContext, useContext, useSyncExternalStore } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { perObject } from '../../base/maps.ts';
import { sleep } from '../../base/sleep.ts';
import type { TraceHandle } from '../../protocol/engine.ts';
import type { Status, TraceInfo } from '../../protocol/info.ts';
import { DEFAULT_VIEW, type ViewSettings } from '../../protocol/view.ts';

const RETRY_MS = 1000;
const NEVER_CHANGES = () => (): void => {};

export interface TraceState {
  status: Status;
  /** Null until some of the trace has been read. */
  info: TraceInfo | null;
  isDisconnected: boolean;
}

/** Where the view is, which is what back and forward step through. */
export type Place = Pick<ViewSettings, 'range' | 'rowWindow'>;

export interface ViewState {
  view: ViewSettings;
  past: Place[];
  future: Place[];
}

export interface Session extends TraceHandle {
  /** For React. Unlike `id`, it also tells a served trace from a dropped one. */
  readonly key: number;
  /** Where on the web its files came from; empty for any other trace. */
  readonly addresses: string[];
  readonly trace: StoreApi<TraceState>;
  readonly view: StoreApi<ViewState>;
  /** Aborted when the session is closed. */
  readonly life: AbortSignal;
}

async function followStatus({ query, trace, life }: Session): Promise<void> {
  while (!life.aborted) {
    const known = trace.getState();
    try {
      const status = await query('status', { after: known.isDisconnected ? -1 : known.status.revision }, life);
      const isSame = status.traceRevision === known.status.traceRevision;
      // A read that has just failed has nothing left to describe.
      const unlessLoading = (error: unknown): Promise<null> =>
        status.phase === 'loading' ? Promise.resolve(null) : Promise.reject(error);
      const info = isSame ? known.info : ((await query('info', null, life).catch(unlessLoading)) ?? known.info);
      trace.setState({ status, info, isDisconnected: false });
    } catch {
      if (life.aborted) return;
      trace.setState({ isDisconnected: true });
      await sleep(RETRY_MS);
    }
  }
}

let lastKey = 0;

/** Follows the trace's status until the session is closed, which closes the trace too. */
export function startSession(handle: TraceHandle, addresses: string[] = []): Session {
  const life = new AbortController();
  const status: Status = { revision: -1, traceRevision: 0, phase: 'loading', progress: null, isAnalysing: false };
  const session: Session = {
    id: handle.id,
    key: ++lastKey,
    addresses,
    trace: createStore<TraceState>(() => ({ status, info: null, isDisconnected: false })),
    view: createStore<ViewState>(() => ({ view: DEFAULT_VIEW, past: [], future: [] })),
    life: life.signal,
    query: (kind, request, signal = life.signal) => handle.query(kind, request, signal),
    close() {
      life.abort();
      handle.close();
    },
  };
  void followStatus(session);
  return session;
}

/** State that a module keeps for each trace. It is made on first use, and goes with the session. */
export const perSession: <Value>(create: (session: Session) => Value) => (session: Session) => Value = perObject;

/** Null on the start page. Give what stands under it `key={session.key}`, so that no state outlives its trace. */
export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error('This component needs an open trace.');
  return session;
}

export function useTrace<Part>(select: (state: TraceState) => Part): Part {
  return useStore(useSession().trace, select);
}

/** For the parts of the page that are there with no trace too. */
export function useTraceOf<Part>(session: Session | null, select: (state: TraceState) => Part): Part | null {
  return useSyncExternalStore(
    session?.trace.subscribe ?? NEVER_CHANGES,
    () => session && select(session.trace.getState()),
  );
}

/** A session is shown only once some of its trace has been read. */
export function infoOf(session: Session): TraceInfo {
  return session.trace.getState().info as TraceInfo;
}

export function useTraceInfo(): TraceInfo {
  return useTrace(({ info }) => info as TraceInfo);
}
