// Keeps the address in step with the view, and the view with the address.

import type { PickedFile } from '../../client/connection.ts';
import { downloadTrace } from '../../client/download-trace.ts';
import { decodeView, encodeView } from '../../protocol/saved-view.ts';
import type { Note, ViewSettings } from '../../protocol/view.ts';
import { openCompared, openRuns } from '../compare/open-runs.ts';
import { runsOf } from '../compare/runs.ts';
import { openFiles, openHandle } from '../state/opening.ts';
import { report, usePage } from '../state/page.ts';
import type { Session, ViewState } from '../state/session.ts';
import { infoOf } from '../state/session.ts';
import { currentView, moveView } from '../state/view-store.ts';
import { greetTrace, homeView, offerView } from './restore.ts';
import { addressToShare, servedOthers, servedTrace } from './served-page.ts';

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

function onViewChange(session: Session, { view, past, future }: ViewState, before: ViewState): void {
  if (isFollowing || view === before.view) return;
  const code = (): string => encodeView(infoOf(session), view);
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
  const { settled } = usePage.getState();
  // Back and forward step through places, and leave the notes as they are.
  const keepNotes = (view: ViewSettings, notes: Note[]): ViewSettings => ({ ...view, notes });
  isFollowing = true;
  try {
    if (code !== '') offerView(decodeView(code, SOURCE), SOURCE, history.state?.isOwn ? keepNotes : undefined);
    else if (settled) moveView(settled, keepNotes(homeView(infoOf(settled)), currentView(settled).notes));
  } catch (error) {
    report(error);
  }
  isFollowing = false;
  if (settled && history.state?.isOwn && code.startsWith('v=')) rewriteOwnEntry(settled, code);
}

/** So that a reload after going back still has the notes. */
function rewriteOwnEntry(session: Session, code: string): void {
  const [info, view] = [infoOf(session), currentView(session)];
  if (view.notes.length > 0 && decodeView(code, SOURCE).fingerprint === info.fingerprint)
    writeAddress('replaceState', encodeView(info, view));
}

/** `trace` names each file of the page's trace, and `compare` each run that it is compared with, by its files with spaces between. */
function searchNaming(session: Session | null): string {
  const compared = session
    ? runsOf(session)
        .getState()
        .others.map(({ addresses }) => addresses.map(encodeSpaces).join(' '))
    : [];
  const named = Object.entries({ trace: session?.addresses ?? [], compare: compared.filter(Boolean) });
  const parameters = new URLSearchParams(location.search);
  if (named.every(([key, values]) => String(parameters.getAll(key)) === String(values))) return location.search;
  for (const [key, values] of named) {
    parameters.delete(key);
    for (const value of values) parameters.append(key, value);
  }
  return parameters.size > 0 ? `?${String(parameters).replaceAll('%2F', '/')}` : '';
}

function encodeSpaces(address: string): string {
  return address.replaceAll(' ', '%20');
}

/** The address of the current view. */
export function currentLink(session: Session): string {
  const url = addressToShare();
  url.hash = encodeView(infoOf(session), currentView(session));
  return url.href;
}

/** Opens files on a web server, and names them in the page's address, so that a link to it opens them again. */
export function openAddresses(addresses: string[]): Promise<void> {
  return openFiles(Promise.all(addresses.map(downloadTrace)));
}

/** Opens the page's own trace, if it has one or its address names one, and follows the address from then on. */
export function startLinks(embedded: PickedFile[]): void {
  const parameters = new URLSearchParams(location.search);
  const addresses = parameters.getAll('trace');
  const runs = [addresses, ...parameters.getAll('compare').map((run) => run.split(' '))];
  const served = servedTrace();
  // After a swap, the trace before lives on as run B, whose view is no part of the address.
  let stopFollowing = (): void => {};
  usePage.subscribe(({ settled }, before) => {
    if (settled === before.settled) return;
    const code = settled && greetTrace(settled) ? encodeView(infoOf(settled), currentView(settled)) : '';
    forgetUnwritten();
    writeAddress('replaceState', code, searchNaming(settled));
    if (!settled) return;
    stopFollowing();
    const stops = [
      settled.view.subscribe((now, earlier) => onViewChange(settled, now, earlier)),
      runsOf(settled).subscribe(() => writeAddress('replaceState', location.hash.slice(1), searchNaming(settled))),
    ];
    stopFollowing = () => {
      for (const stop of stops) stop();
    };
  });
  window.addEventListener('popstate', followAddress);
  window.addEventListener('beforeunload', flush);
  if (embedded.length > 0) void openRuns(embedded.map((run) => () => [run]));
  else if (addresses.length > 0) void openRuns(runs.map((files) => () => Promise.all(files.map(downloadTrace))));
  else if (served)
    void openCompared(
      () => openHandle(served),
      servedOthers().map((other) => (adopt) => openHandle(other, adopt)),
    );
  followAddress();
}
