import { useStore } from 'zustand';
import type { ViewSettings } from '../../protocol/view.ts';
import type { Place, Session, ViewState } from './session.ts';
import { perSession, useSession } from './session.ts';

const PLACES_KEPT = 200;
const GESTURE_PAUSE_MS = 600;

const lastGestureOf = perSession(() => ({ name: '', atMs: 0 }));

export function useView<Part>(select: (state: ViewState) => Part): Part {
  return useStore(useSession().view, select);
}

export function currentView(session: Session): ViewSettings {
  return session.view.getState().view;
}

function placeOf({ range, rowWindow }: ViewSettings): Place {
  return { range, rowWindow };
}

/** Changes settings without a step in the history. */
export function changeView(session: Session, change: Partial<ViewSettings>): void {
  session.view.setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** Goes somewhere that Back returns from. Moves of one named gesture in quick succession make a single step. */
export function moveView(session: Session, change: Partial<ViewSettings>, gesture = ''): void {
  const { view, past } = session.view.getState();
  const next = { ...view, ...change };
  if (JSON.stringify(placeOf(next)) === JSON.stringify(placeOf(view))) {
    changeView(session, { ...change, ...placeOf(view) });
    return;
  }
  const atMs = Date.now();
  const last = lastGestureOf(session);
  const goesOn = gesture !== '' && gesture === last.name && atMs - last.atMs < GESTURE_PAUSE_MS;
  Object.assign(last, { name: gesture, atMs });
  session.view.setState({ view: next, past: goesOn ? past : [...past.slice(-PLACES_KEPT), placeOf(view)], future: [] });
}

export function goBack(session: Session): void {
  const { view, past, future } = session.view.getState();
  lastGestureOf(session).name = '';
  if (past.length > 0)
    session.view.setState({
      view: { ...view, ...past.at(-1) },
      past: past.slice(0, -1),
      future: [placeOf(view), ...future],
    });
}

export function goForward(session: Session): void {
  const { view, past, future } = session.view.getState();
  lastGestureOf(session).name = '';
  if (future.length > 0)
    session.view.setState({ view: { ...view, ...future[0] }, past: [...past, placeOf(view)], future: future.slice(1) });
}

/** Starts afresh, with no history. */
export function resetView(session: Session, view: ViewSettings): void {
  lastGestureOf(session).name = '';
  session.view.setState({ view, past: [], future: [] });
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
