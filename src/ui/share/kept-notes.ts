// Notes stay in this browser's storage under their trace's fingerprint, and come back whenever it is opened.
import type { TraceInfo } from '../../protocol/info.ts';
import { decodeView, encodeView } from '../../protocol/saved-view.ts';
import { DEFAULT_VIEW, type Note } from '../../protocol/view.ts';
import { infoOf, type Session } from '../state/session.ts';
import { withStorage } from '../state/storage.ts';
import { changeView, currentView } from '../state/view-store.ts';

/** A shared file has its trace's fingerprint, but an anonymised one must not show the notes of the original. */
function keyOf({ fingerprint, title, sharedView }: TraceInfo): string {
  return `rankline.notes.${fingerprint}${sharedView === undefined ? '' : `.${title}`}`;
}

export function keptNotes(info: TraceInfo): Note[] {
  return (
    withStorage((storage) => {
      const code = storage.getItem(keyOf(info));
      return code === null ? [] : decodeView(code, 'storage').view.notes;
    }) ?? []
  );
}

/** Stores the session's notes now and whenever they change, and takes over what another tab does to them. */
export function keepNotes(session: Session): void {
  const info = infoOf(session);
  const store = (notes: Note[]): void =>
    void withStorage((storage) => {
      if (notes.length === 0) storage.removeItem(keyOf(info));
      else storage.setItem(keyOf(info), encodeView({ ...info, title: '' }, { ...DEFAULT_VIEW, notes }));
    });
  if (currentView(session).notes.length > 0) store(currentView(session).notes);
  let isFromOtherTab = false;
  session.view.subscribe(({ view }, before) => {
    if (view.notes !== before.view.notes && !isFromOtherTab) store(view.notes);
  });
  const follow = ({ key }: StorageEvent): void => {
    if (key !== keyOf(info)) return;
    isFromOtherTab = true;
    changeView(session, { notes: keptNotes(info) });
    isFromOtherTab = false;
  };
  window.addEventListener('storage', follow, { signal: session.life });
}
