import { create } from 'zustand';
import { DEFAULT_VIEW, type ViewSettings } from '../../protocol/view.ts';

/** Where the view is, which is what back and forward step through. */
export type Place = Pick<ViewSettings, 'range' | 'rowWindow'>;

export interface ViewState {
  view: ViewSettings;
  past: Place[];
  future: Place[];
}

export const useView = create<ViewState>(() => ({ view: DEFAULT_VIEW, past: [], future: [] }));

const PLACES_KEPT = 200;
const GESTURE_PAUSE_MS = 600;
let lastGesture = { name: '', atMs: 0 };

export function currentView(): ViewSettings {
  return useView.getState().view;
}

function placeOf({ range, rowWindow }: ViewSettings): Place {
  return { range, rowWindow };
}

/** Changes settings without a step in the history. */
export function changeView(change: Partial<ViewSettings>): void {
  useView.setState(({ view }) => ({ view: { ...view, ...change } }));
}

/** Goes somewhere that Back returns from. Moves of one named gesture in quick succession make a single step. */
export function moveView(change: Partial<ViewSettings>, gesture = ''): void {
  const { view, past } = useView.getState();
  const next = { ...view, ...change };
  if (JSON.stringify(placeOf(next)) === JSON.stringify(placeOf(view))) {
    changeView({ ...change, ...placeOf(view) });
    return;
  }
  const atMs = Date.now();
  const goesOn = gesture !== '' && gesture === lastGesture.name && atMs - lastGesture.atMs < GESTURE_PAUSE_MS;
  lastGesture = { name: gesture, atMs };
  useView.setState({ view: next, past: goesOn ? past : [...past.slice(-PLACES_KEPT), placeOf(view)], future: [] });
}

export function goBack(): void {
  const { view, past, future } = useView.getState();
  lastGesture.name = '';
  if (past.length > 0)
    useView.setState({
      view: { ...view, ...past.at(-1) },
      past: past.slice(0, -1),
      future: [placeOf(view), ...future],
    });
}

export function goForward(): void {
  const { view, past, future } = useView.getState();
  lastGesture.name = '';
  if (future.length > 0)
    useView.setState({ view: { ...view, ...future[0] }, past: [...past, placeOf(view)], future: future.slice(1) });
}

/** Starts afresh, as for another trace. */
export function resetView(view: ViewSettings = DEFAULT_VIEW): void {
  lastGesture.name = '';
  useView.setState({ view, past: [], future: [] });
}

export function toggled<Item>(items: Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
