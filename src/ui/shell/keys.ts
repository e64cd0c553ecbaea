import { rowAtY } from '../../scene/hit.ts';
import { rowOfLane } from '../../scene/plan.ts';
import { copyFigure } from '../share/figures.ts';
import { showNotes } from '../share/notes.tsx';
import { changeView, currentView, goBack, goForward } from '../state/view-store.ts';
import { anchorOf } from '../timeline/gestures.ts';
import { eventAt, type Point, pointerPlace } from '../timeline/hover.ts';
import {
  askEvent,
  pan,
  showAll,
  stepSelection,
  toggleRow,
  zoomRows,
  zoomTime,
  zoomToSelection,
} from '../timeline/navigation.ts';
import { RANK_FILTER_ID } from '../timeline/rank-filter.tsx';
import { currentPlan } from '../timeline/screen.ts';
import { findMatch, SEARCH_INPUT_ID } from '../timeline/search.tsx';
import { switchTheme } from './theme-choice.ts';

/** One line of the shortcut sheet: keys, each as `KeyboardEvent.key` in lower case with what it does. */
export interface Shortcut {
  group: 'Move' | 'Select' | 'Page';
  text: string;
  keys: Record<string, () => unknown>;
}

const ZOOM_STEP = 1.4;
const PAN_STEP = 0.12;

/** The pointer, or else the middle of the plot. */
function focusPoint(): Point {
  const { x = 0, y = 0, width = 0, height = 0 } = currentPlan()?.plot ?? {};
  return pointerPlace() ?? { x: x + width / 2, y: y + height / 2 };
}

function zoom(axis: 'x' | 'y', factor: number): void {
  const plan = currentPlan();

  if (plan) (axis === 'x' ? zoomTime : zoomRows)(factor, anchorOf(plan, focusPoint())[axis]);
}

async function measureSelection(): Promise<void> {
  const { selection } = currentView();
  const event = selection && (await askEvent(selection));
  if (event && event.endNs > event.startNs) changeView({ ruler: { fromNs: event.startNs, toNs: event.endNs } });
  else changeView({ ruler: currentPlan()?.range ?? null });
}

/** With nothing selected, starts from the first call of the row in focus. */
async function step(by: 1 | -1): Promise<void> {
  const plan = currentPlan();
  if (!plan || plan.view.selection) return stepSelection(by);
  const lane = rowAtY(plan, focusPoint().y)?.process?.firstLane ?? 0;
  changeView({ selection: (await eventAt(focusPoint()))?.id ?? { lane, row: 0 } });
}

function toggleRowInFocus(): void {
  const plan = currentPlan();
  const row = plan && (plan.view.selection ? rowOfLane(plan, plan.view.selection.lane) : rowAtY(plan, focusPoint().y));
  if (row) toggleRow(row);
}

function clearOneThing(): void {
  const { selection, ruler, markedRanks } = currentView();
  changeView(
    selection ? { selection: null } : ruler ? { ruler: null } : markedRanks ? { markedRanks: '' } : { highlighted: [] },
  );
}

const focus = (id: string) => (): void => (document.getElementById(id) as HTMLInputElement | null)?.select();

export const SHORTCUTS: Shortcut[] = [
  {
    group: 'Move',
    text: 'Zoom in and out in time',
    keys: { w: () => zoom('x', 1 / ZOOM_STEP), s: () => zoom('x', ZOOM_STEP) },
  },
  {
    group: 'Move',
    text: 'Pan in time',
    keys: {
      a: () => pan(-PAN_STEP, 0),
      d: () => pan(PAN_STEP, 0),
      arrowleft: () => pan(-PAN_STEP, 0),
      arrowright: () => pan(PAN_STEP, 0),
    },
  },
  {
    group: 'Move',
    text: 'Zoom in and out across ranks',
    keys: { e: () => zoom('y', 1 / ZOOM_STEP), q: () => zoom('y', ZOOM_STEP) },
  },
  {
    group: 'Move',
    text: 'Pan across ranks',
    keys: { arrowup: () => pan(0, -PAN_STEP), arrowdown: () => pan(0, PAN_STEP) },
  },
  { group: 'Move', text: 'Zoom to the range or the event', keys: { f: zoomToSelection } },
  { group: 'Move', text: 'Show everything', keys: { 0: showAll } },
  { group: 'Move', text: 'Back and forward', keys: { '[': goBack, ']': goForward } },
  { group: 'Select', text: 'Search', keys: { '/': focus(SEARCH_INPUT_ID) } },
  {
    group: 'Select',
    text: 'Next and previous match',
    keys: { n: () => findMatch('next'), p: () => findMatch('previous') },
  },
  { group: 'Select', text: 'Previous and next call', keys: { ',': () => step(-1), '.': () => step(1) } },
  { group: 'Select', text: 'Measure the event, or the view', keys: { m: measureSelection } },
  { group: 'Select', text: 'Clear', keys: { escape: clearOneThing } },
  { group: 'Page', text: 'Filter ranks', keys: { r: focus(RANK_FILTER_ID) } },
  { group: 'Page', text: 'Open or close a row', keys: { o: toggleRowInFocus } },
  { group: 'Page', text: 'Pin a note', keys: { k: showNotes } },
  { group: 'Page', text: 'Copy the figure', keys: { c: copyFigure } },
  {
    group: 'Page',
    text: 'Show or hide arrows',
    keys: { x: () => changeView({ showsArrows: !currentView().showsArrows }) },
  },
  { group: 'Page', text: 'Light or dark theme', keys: { t: switchTheme } },
];
