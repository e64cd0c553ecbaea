// The runs that are compared with the page's trace, run A. Its view lists them, so that a link names them too.
import { createStore, useStore } from 'zustand';
import { comparisonWith, followedSettings, isSameRun, shifted } from '../../protocol/compared-view.ts';
import { type ComparedRuns, type ViewSettings, wholeRange } from '../../protocol/view.ts';
import type { OtherRun } from '../../scene/pair.ts';
import { infoOf, perSession, type Session, useSession } from '../state/session.ts';
import { changeView, currentView, moveView } from '../state/view-store.ts';
import { currentViewport, screenOf, watchViewport } from '../timeline/screen.ts';

interface OpenRuns {
  /** In the order in which they were added. */
  others: Session[];
  /** The one of them that is run B: drawn under run A, and beside it in the tables. */
  shown: Session | null;
}

function differences(view: Partial<ViewSettings>, wanted: Partial<ViewSettings>): Partial<ViewSettings> {
  const differs = ([key, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(view[key as keyof ViewSettings]);
  return Object.fromEntries(Object.entries(wanted).filter(differs));
}

const linkOf = perSession(() => ({ isFollowing: false, stop: (): void => {} }));

function follow(a: Session, b: Session, leader: Session, before?: ViewSettings): void {
  const link = linkOf(a);
  if (link.isFollowing) return;
  const [follower, shiftNs] =
    leader === a ? [b, -(currentView(a).comparison?.shiftNs ?? 0)] : [a, currentView(a).comparison?.shiftNs ?? 0];
  const [from, to] = [leader, follower].map((session) => ({ info: infoOf(session), view: currentView(session) }));
  const settings = followedSettings(from, to, shiftNs);
  // Only what the leader changed is passed on, since a time that is shifted there and back is not quite the same.
  const isStep = before !== undefined && before.comparison === from.view.comparison;
  const change = differences(
    to.view,
    isStep ? differences(followedSettings({ ...from, view: before }, to, shiftNs), settings) : settings,
  );
  const beside = shifted(wholeRange(to.info, change.clock ?? to.view.clock), -shiftNs);
  link.isFollowing = true;
  if (Object.keys(change).length > 0) moveView(follower, change, 'follow');
  if (Object.keys(differences(from.view, { beside })).length > 0) changeView(leader, { beside });
  link.isFollowing = false;
}

/** The plots must start at the same x, whatever their rows' labels need. */
function shareGutter(sessions: Session[]): void {
  const gutterPx = Math.max(...sessions.map((session) => currentViewport(session)?.labelsPx ?? 0));
  for (const screen of sessions.map(screenOf))
    if (screen.getState().gutterPx !== gutterPx) screen.setState({ gutterPx });
}

function linkViews(a: Session, b: Session | null): void {
  const link = linkOf(a);
  link.stop();
  const stops = b
    ? [a, b].flatMap((one) => [
        one.view.subscribe((_, { view }) => follow(a, b, one, view)),
        watchViewport(one, () => shareGutter([a, b])),
      ])
    : [];
  link.stop = () => {
    for (const stop of stops) stop();
    screenOf(a).setState({ gutterPx: 0 });
  };
  if (b) follow(a, b, a);
  else changeView(a, { beside: null });
}

/** Brings the view's list and the open runs into step. A listed run that is not open stays listed, to be asked for. */
function reconcile(a: Session): void {
  const store = runsOf(a);
  const { others, shown: before } = store.getState();
  const known = currentView(a).comparison;
  const comparison = comparisonWith(known, others.map(infoOf));
  if (comparison !== known) {
    // This calls back here.
    changeView(a, { comparison });
    return;
  }
  const listed = comparison?.runs[comparison.shown];
  const shown = (listed && others.find((run) => isSameRun(infoOf(run), listed))) ?? null;
  if (shown === before) return;
  store.setState({ shown });
  linkViews(a, shown);
}

export const runsOf = perSession((a) => {
  const store = createStore<OpenRuns>(() => ({ others: [], shown: null }));
  a.view.subscribe(({ view }, before) => view.comparison !== before.view.comparison && reconcile(a));
  a.life.addEventListener('abort', () => {
    linkOf(a).stop();
    for (const run of store.getState().others) run.close();
  });
  return store;
});

export function otherRunOf(trace: Session): OtherRun {
  return { trace, info: infoOf(trace) };
}

export function useRunB(): Session | null {
  return useStore(runsOf(useSession()), ({ shown }) => shown);
}

/** Run A closes the run with itself. */
export function addRun(a: Session, run: Session): void {
  const { others } = runsOf(a).getState();
  if (a.life.aborted || others.some((other) => isSameRun(infoOf(other), infoOf(run)))) {
    run.close();
    return;
  }
  runsOf(a).setState({ others: [...others, run] });
  reconcile(a);
}

export function changeComparison(a: Session, change: Partial<ComparedRuns>): void {
  const { comparison } = currentView(a);
  if (comparison) changeView(a, { comparison: { ...comparison, ...change } });
}

/** Ends the comparison, and gives the runs that were in it, still open. */
export function releaseRuns(a: Session): Session[] {
  const { others } = runsOf(a).getState();
  runsOf(a).setState({ others: [] });
  changeView(a, { comparison: null });
  return others;
}
