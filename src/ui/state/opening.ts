// Opening a trace in the page, one at a time: a second opening cancels the first.

import { messageOf } from '../../base/errors.ts';
import { type Connection, handleOn, type PickedFile } from '../../client/connection.ts';
import type { DownloadedFile } from '../../client/download-trace.ts';
import { workerConnection } from '../../client/worker-connection.ts';
import type { TraceHandle } from '../../protocol/engine.ts';
import type { OpenOptions, OpenResult } from '../../protocol/info.ts';
import { usePage } from './page.ts';
import type { Session } from './session.ts';
import { startSession } from './session.ts';

/** Takes a trace that is opened beside the page's own, as for comparing, and closes it when done with it. */
export type Adopt = (session: Session) => void;

let startedEngine: Connection | undefined;
let lastOpening = 0;

/** The engine in this page, which starts when it is first needed. */
export function ownEngine(): Connection {
  startedEngine ??= workerConnection();
  return startedEngine;
}

export function cancelOpening(): void {
  const { loading, settled } = usePage.getState();
  lastOpening++;
  loading?.close();
  usePage.setState({ shown: settled, loading: null, isOpening: false });
}

/** Leads back to the start page. */
export function closeTrace(): void {
  cancelOpening();
  usePage.getState().settled?.close();
  usePage.setState({ shown: null, settled: null, refusal: null, notice: null });
}

async function read(session: Session, showsPreviews: boolean): Promise<OpenResult> {
  const isReady = new Promise<void>((resolve) => {
    session.life.addEventListener('abort', () => resolve());
    const stop = session.trace.subscribe(({ status, info }) => {
      if (status.phase === 'ready') {
        stop();
        resolve();
      } else if (info && showsPreviews && !session.life.aborted) usePage.setState({ shown: session });
    });
  });
  usePage.setState({ loading: session });
  const result = await session.query('opened', null);
  if (result.outcome === 'opened') await isReady;
  return result;
}

/** Null when another opening has taken its place. */
async function open(start: () => Promise<Session>, adopt?: Adopt): Promise<OpenResult | null> {
  usePage.getState().loading?.close();
  const opening = ++lastOpening;
  const { settled } = usePage.getState();
  usePage.setState({ shown: settled, loading: null, isOpening: true, refusal: null, question: null, notice: null });
  let session: Session | undefined;
  let result: OpenResult = { outcome: 'cancelled' };
  try {
    session = await start();
    if (opening === lastOpening) result = await read(session, !adopt);
  } catch (error) {
    result = { outcome: 'refused', message: messageOf(error) };
  }
  if (opening !== lastOpening || result.outcome !== 'opened') session?.close();
  if (opening !== lastOpening) return null;
  const opened = result.outcome === 'opened' ? session : undefined;
  const kept = (!adopt && opened) || settled;
  if (kept !== settled) settled?.close();
  if (opened) adopt?.(opened);
  const refusal = result.outcome === 'refused' ? result.message : null;
  usePage.setState({ shown: kept, settled: kept, loading: null, isOpening: false, refusal });
  return result;
}

/** Opens files, which may still be on their way, and shows the outcome. The trace replaces the page's, unless adopted. */
export async function openFiles(
  coming: PickedFile[] | Promise<PickedFile[]>,
  options: OpenOptions = {},
  adopt?: Adopt,
): Promise<void> {
  const result = await open(async () => {
    const files = await coming;
    const connection = ownEngine();
    const addresses = files.flatMap((file: Partial<DownloadedFile>) => file.address ?? []);
    return startSession(handleOn(connection, await connection.open(files, options)), addresses);
  }, adopt);
  if (result?.outcome !== 'choose' && result?.outcome !== 'too-large') return;
  const answer = (more: OpenOptions, adopter = adopt): Promise<void> =>
    openFiles(coming, { ...options, ...more }, adopter);
  usePage.setState({ question: { ...result, answer, isBeside: adopt !== undefined } });
}

/** Shows a trace that an engine already has, as a server does. */
export async function openHandle(handle: TraceHandle, adopt?: Adopt): Promise<void> {
  await open(async () => startSession(handle), adopt);
}
