// Keeps the address in step with the view, and the view with the address.
import type { PickedFile } from '../../client/connection.ts';
import { downloadTrace } from '../../client/download-trace.ts';
import { decodeView, encodeView } from '../../protocol/saved-view.ts';
import type { ViewSettings } from '../../protocol/view.ts';
import { openFiles, report, useSession } from '../session.ts';
import { currentView, moveView, useView, type ViewState } from '../state/view-store.ts';
import { askForTrace, greetTrace, homeView, offerView, settledInfo } from './restore.ts';

/** Browsers refuse a page that rewrites its address many times a second. */
const WRITE_PAUSE_MS = 350;
const SOURCE = 'The link';

let unwritten: { code(): string; timer: number } | null = null;
let isFollowing = false;

function writeAddress(how: 'pushState' | 'replaceState', code: string, search = location.search): void {
  try {
    history[how]({ isOwn: true }, '', `${location.pathname}${search}${code && `#${code}`}`);
  } catch {
    // A sandboxed frame has no history of its own. The view works without it.
  }
}

function forgetUnwritten(): void {
  clearTimeout(unwritten?.timer);
  unwritten = null;
}

function flush(): void {
  if (unwritten) writeAddress('replaceState', unwritten.code());
  forgetUnwritten();
}

function onViewChange({ view, past, future }: ViewState, before: ViewState): void {
  const info = settledInfo();
  if (!info || isFollowing || view === before.view) return;
  const code = (): string => encodeView(info, view);
  if (past !== before.past && past.length > 0 && future.length === 0) {
    flush();
    writeAddress('pushState', code());
    return;
  }
  unwritten = { code, timer: unwritten?.timer ?? window.setTimeout(flush, WRITE_PAUSE_MS) };
}

function followAddress(): void {
  forgetUnwritten();
  const code = location.hash.slice(1);
  const info = settledInfo();
  // Back and forward step through places, and leave the notes as they are.
  const keepNotes = (view: ViewSettings): ViewSettings => ({ ...view, notes: currentView().notes });
  isFollowing = true;
  try {
    if (code !== '') offerView(decodeView(code, SOURCE), SOURCE, history.state?.isOwn ? keepNotes : undefined);
    else if (info) moveView(keepNotes(homeView(info)));
  } catch (error) {
    report(error);
  }
  isFollowing = false;
  if (info && currentView().notes.length > 0 && history.state?.isOwn && code.startsWith('v=')) rewriteOwnEntry(code);
}

/** So that a reload after going back still has the notes. */
function rewriteOwnEntry(code: string): void {
  const info = settledInfo();
  if (info && decodeView(code, SOURCE).fingerprint === info.fingerprint)
    writeAddress('replaceState', encodeView(info, currentView()));
}

function searchWithoutTrace(): string {
  const parameters = new URLSearchParams(location.search);
  if (!parameters.has('trace')) return location.search;
  parameters.delete('trace');
  return parameters.size > 0 ? `?${parameters}` : '';
}

/** The address of the current view. It never holds the token of `rankline view`. */
export function currentLink(): string {
  const url = new URL(location.href);
  const info = settledInfo();
  if (url.searchParams.has('token')) url.searchParams.delete('token');
  url.hash = info ? encodeView(info, currentView()) : '';
  return url.href;
}

/** Opens the page's own trace, if it has one or its address names one, and follows the address from then on. */
export function startLinks(embedded: PickedFile | null): void {
  const addresses = embedded ? [] : new URLSearchParams(location.search).getAll('trace');
  let isLinkedTrace = addresses.length > 0;
  let greetedId: number | null = null;
  useSession.subscribe(({ status, isOpening, refusal }, before) => {
    const info = settledInfo();
    if (refusal !== null) isLinkedTrace = false;
    if (before.status.revision < 0 && status.revision >= 0 && status.phase === 'empty' && !isOpening) askForTrace();
    if (status.traceId !== before.status.traceId) forgetUnwritten();
    // A quick load can be described in full before its own status, and so its own id, has come.
    if (!info || status.phase !== 'ready' || status.traceId === greetedId) return;
    greetedId = status.traceId;
    const hasView = greetTrace(info);
    forgetUnwritten();
    const search = isLinkedTrace || embedded ? location.search : searchWithoutTrace();
    writeAddress('replaceState', hasView ? encodeView(info, currentView()) : '', search);
    isLinkedTrace = false;
  });
  useView.subscribe(onViewChange);
  window.addEventListener('popstate', followAddress);
  window.addEventListener('beforeunload', flush);
  if (embedded) void openFiles([embedded]);
  else if (isLinkedTrace) void openFiles(Promise.all(addresses.map(downloadTrace)));
  followAddress();
}
