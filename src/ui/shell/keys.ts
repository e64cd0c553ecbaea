import { rowAtY } from '../../scene/hit.ts';
import { rowOfLane } from '../../scene/viewport.ts';
import { copyFigure } from '../share/figures.ts';
import { showNotes } from '../share/notes.tsx';
import type { Session } from '../state/session.ts';
import { changeView, currentView, goBack, goForward } from '../state/view-store.ts';
import { anchorOf } from '../timeline/gestures.ts';
import { toggleLineUp } from '../timeline/line-up.tsx';
import { pan, showAll, toggleRow, zoomRows, zoomTime, zoomToSelection } from '../timeline/navigation.ts';
import { RANK_FILTER_ID } from '../timeline/rank-filter.tsx';
import { currentViewport } from '../timeline/screen.ts';
import { SEARCH_INPUT_ID } from '../timeline/search.tsx';
import { findMatch } from '../timeline/search-state.ts';
import { focusPoint, measureSelection, stepAcrossRanks, stepAlongRank } from '../timeline/selecting.ts';
import { switchTheme } from './theme-choice.ts';

/** One line of the shortcut sheet: keys, each as `KeyboardEvent.key` in lower case with what it does. */
export interface Shortcut {
  group: 'Move' | 'Select' | 'Page';
  text: string;
  keys: Record<string, (session: Session) => unknown>;
}

const ZOOM_STEP = 1.4;
const PAN_STEP = 0.12;

function zoom(session: Session, axis: 'x' | 'y', factor: number): void {
  const viewport = currentViewport(session);

  if (viewport) (axis === 'x' ? zoomTime : zoomRows)(session, factor, anchorOf(viewport, focusPoint(session))[axis]);
}

function toggleRowInFocus(session: Session): void {
  const viewport = currentViewport(session);
  const row =
    viewport &&
    (viewport.view.selection
      ? rowOfLane(viewport, viewport.view.selection.lane)
      : rowAtY(viewport, focusPoint(session).y));
  if (row) toggleRow(session, row);
}

function clearOneThing(session: Session): void {
  const { selection, ruler, markedRanks } = currentView(session);
  changeView(
    session,
    selection ? { selection: null } : ruler ? { ruler: null } : markedRanks ? { markedRanks: '' } : { highlighted: [] },
  );
}

const focus = (id: string) => (): void => (document.getElementById(id) as HTMLInputElement | null)?.select();

export const SHORTCUTS: Shortcut[] = [
  {
    group: 'Move',
    text: 'Zoom in and out in time',
    keys: { w: (session) => zoom(session, 'x', 1 / ZOOM_STEP), s: (session) => zoom(session, 'x', ZOOM_STEP) },
  },
  {
    group: 'Move',
    text: 'Pan in time',
    keys: {
      a: (session) => pan(session, -PAN_STEP, 0),
      d: (session) => pan(session, PAN_STEP, 0),
      arrowleft: (session) => pan(session, -PAN_STEP, 0),
      arrowright: (session) => pan(session, PAN_STEP, 0),
    },
  },
  {
    group: 'Move',
    text: 'Zoom in and out across ranks',
    keys: { e: (session) => zoom(session, 'y', 1 / ZOOM_STEP), q: (session) => zoom(session, 'y', ZOOM_STEP) },
  },
  {
    group: 'Move',
    text: 'Pan across ranks',
    keys: { arrowup: (session) => pan(session, 0, -PAN_STEP), arrowdown: (session) => pan(session, 0, PAN_STEP) },
  },
  { group: 'Move', text: 'Zoom to the range or the event', keys: { f: zoomToSelection } },
  { group: 'Move', text: 'Show everything', keys: { 0: showAll } },
  { group: 'Move', text: 'Back and forward', keys: { '[': goBack, ']': goForward } },
  { group: 'Select', text: 'Search', keys: { '/': focus(SEARCH_INPUT_ID) } },
  {
    group: 'Select',
    text: 'Next and previous match',
    keys: { n: (session) => findMatch(session, 'next'), p: (session) => findMatch(session, 'previous') },
  },
  {
    group: 'Select',
    text: 'Previous and next call',
    keys: { ',': (session) => stepAlongRank(session, -1), '.': (session) => stepAlongRank(session, 1) },
  },
  {
    group: 'Select',
    text: 'The rank above and below',
    keys: {
      'shift+arrowup': (session) => stepAcrossRanks(session, -1),
      'shift+arrowdown': (session) => stepAcrossRanks(session, 1),
    },
  },
  { group: 'Select', text: 'Measure the event, or the view', keys: { m: measureSelection } },
  { group: 'Select', text: 'Line up the ranks on the event', keys: { l: toggleLineUp } },
  { group: 'Select', text: 'Clear', keys: { escape: clearOneThing } },
  { group: 'Page', text: 'Filter ranks', keys: { r: focus(RANK_FILTER_ID) } },
  { group: 'Page', text: 'Open or close a row', keys: { o: toggleRowInFocus } },
  { group: 'Page', text: 'Pin a note', keys: { k: showNotes } },
  { group: 'Page', text: 'Copy the figure', keys: { c: copyFigure } },
  {
    group: 'Page',
    text: 'Show or hide arrows',
    keys: { x: (session) => changeView(session, { showsArrows: !currentView(session).showsArrows }) },
  },
  {
    group: 'Page',
    text: 'Show or hide the critical path',
    keys: { y: (session) => changeView(session, { showsCriticalPath: !currentView(session).showsCriticalPath }) },
  },
  { group: 'Page', text: 'Light or dark theme', keys: { t: switchTheme } },
];
