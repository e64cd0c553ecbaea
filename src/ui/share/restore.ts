// Views that come from outside: from a link, a figure or a shared file.

import type { TraceInfo } from '../../protocol/info.ts';
import { decodeView, type SavedView, viewOn } from '../../protocol/saved-view.ts';
import { DEFAULT_VIEW, type Note, type ViewSettings } from '../../protocol/view.ts';
import { notify, report, usePage } from '../state/page.ts';
import { infoOf, type Session } from '../state/session.ts';
import { changeView, currentView, moveView, resetView } from '../state/view-store.ts';
import { keepNotes, keptNotes } from './kept-notes.ts';

/** A view whose trace is not open yet. `source` is "The link", or a file's name. */
let waiting: { saved: SavedView; source: string; isTold: boolean } | null = null;

/** How a trace is first shown. */
export function homeView(info: TraceInfo): ViewSettings {
  try {
    return (info.sharedView && viewOn(info, decodeView(info.sharedView, info.title))) || DEFAULT_VIEW;
  } catch (error) {
    report(error);
    return DEFAULT_VIEW;
  }
}

/** Going back restores only the place, so the user's own notes must not be lost on the way there. */
function withOwnNotes(view: ViewSettings, own: Note[]): ViewSettings {
  const keyOf = ({ text, range }: Note): string => `${range.fromNs} ${range.toNs} ${text}`;
  const known = new Set(view.notes.map(keyOf));
  return { ...view, notes: [...view.notes, ...own.filter((note) => !known.has(keyOf(note)))] };
}

function tellWhyNot(): void {
  if (!waiting || waiting.isTold) return;
  const { source, saved } = waiting;
  waiting.isTold = usePage.getState().settled !== null;
  notify(
    waiting.isTold
      ? `${source} shows another trace: ${saved.title}. Open that one to see its view.`
      : `${source} shows a view of ${saved.title}. Open that trace to see it.`,
  );
}

/** Keeps a view for the trace that is about to be opened. */
export function awaitTrace(saved: SavedView, source: string): void {
  waiting = { saved, source, isTold: false };
}

/** Shows a view now if its trace is open, and otherwise as soon as it is. */
export function offerView(saved: SavedView, source: string, adapt = withOwnNotes): void {
  const { settled, isOpening } = usePage.getState();
  const view = settled && viewOn(infoOf(settled), saved);
  waiting = null;
  if (view) {
    notify(null);
    moveView(settled, adapt(view, currentView(settled).notes));
    return;
  }
  awaitTrace(saved, source);
  if (!isOpening) tellWhyNot();
}

/** For a trace that has just been read. Says whether it is shown with a view that waited for it. */
export function greetTrace(session: Session): boolean {
  const info = infoOf(session);
  const view = waiting && viewOn(info, waiting.saved);
  if (view) waiting = null;
  // What the user did while the trace was still being read stays, unless a view says otherwise.
  const own = currentView(session);
  const greeted = withOwnNotes(
    withOwnNotes(view ?? (info.sharedView ? homeView(info) : own), own.notes),
    keptNotes(info),
  );
  if (view || info.sharedView) resetView(session, greeted);
  else changeView(session, greeted);
  keepNotes(session);
  tellWhyNot();
  return view !== null;
}
