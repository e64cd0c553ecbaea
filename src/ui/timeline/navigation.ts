// The moves that the pointer, the keys and the panels share.

import { formatRanks } from '../../base/units.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import {
  clampRange,
  type RowWindow,
  shortestSpanNs,
  type TimeRange,
  type ViewSettings,
  wholeRange,
} from '../../protocol/view.ts';
import { clampWindow, READABLE_TRACK_PX } from '../../scene/layout.ts';
import { type Plan, rowOfLane } from '../../scene/plan.ts';
import { type Row, tracksOf } from '../../scene/rows.ts';
import { runsOfRanks } from '../../scene/selection.ts';
import { engine } from '../session.ts';
import { changeView, currentView, moveView, toggled } from '../state/view-store.ts';
import { currentPlan } from './screen.ts';

/** As the view stores it: inside the trace, and null for all of it. */
export function storedRange({ info, view }: Plan, range: TimeRange): TimeRange | null {
  const whole = wholeRange(info, view.clock);
  const clamped = clampRange(range, whole);
  return clamped === whole ? null : clamped;
}

export function storedWindow({ list, layout, roomPx }: Plan, window: RowWindow): RowWindow | null {
  const clamped = clampWindow(window, list, roomPx / layout.tallestUnitPx);
  return clamped.to - clamped.from >= list.height - 1e-9 ? null : clamped;
}

/** Makes a move from the current plan, when there is one. */
export function move(gesture: string, change: (plan: Plan) => Partial<ViewSettings>): void {
  const plan = currentPlan();
  if (plan) moveView(change(plan), gesture);
}

/** A factor below 1 zooms in. What is at `anchor`, from 0 at the left edge to 1 at the right, stays there. */
export function zoomTime(factor: number, anchor: number): void {
  move('zoom', (plan) => {
    const { fromNs, toNs } = plan.range;
    const spanNs = Math.max((toNs - fromNs) * factor, shortestSpanNs(wholeRange(plan.info, plan.view.clock)));
    const startNs = fromNs + (toNs - fromNs - spanNs) * anchor;
    return { range: storedRange(plan, { fromNs: startNs, toNs: startNs + spanNs }) };
  });
}

export function zoomRows(factor: number, anchor: number): void {
  move('zoom', (plan) => {
    const { from, to } = plan.layout.window;
    const height = Math.max((to - from) * factor, plan.roomPx / plan.layout.tallestUnitPx);
    const top = from + (to - from - height) * anchor;
    return { rowWindow: storedWindow(plan, { from: top, to: top + height }) };
  });
}

/** Moves by shares of the plot's width and height. */
export function pan(right: number, down: number): void {
  move('pan', (plan) => {
    const { fromNs, toNs } = plan.range;
    const { from, to } = plan.layout.window;
    const byNs = (toNs - fromNs) * right;
    const byRows = (to - from) * down;
    return {
      range:
        right && plan.view.range ? storedRange(plan, { fromNs: fromNs + byNs, toNs: toNs + byNs }) : plan.view.range,
      rowWindow: down ? storedWindow(plan, { from: from + byRows, to: to + byRows }) : plan.view.rowWindow,
    };
  });
}

export function showAll(): void {
  moveView({ range: null, rowWindow: null });
}

function padded({ fromNs, toNs }: TimeRange, share: number): TimeRange {
  return { fromNs: fromNs - (toNs - fromNs) * share, toNs: toNs + (toNs - fromNs) * share };
}

const LEAST_ROW_PX = 12;

/** A window in which these rows are in sight and can be told apart, moved no more than it takes. */
function windowOnto(plan: Plan, from: number, to: number): RowWindow | null {
  const { window, unitPx } = plan.layout;
  if (from >= window.from && to <= window.to && unitPx >= LEAST_ROW_PX / 3) return plan.view.rowWindow;
  const height = Math.max((to - from) * 1.1, Math.min(window.to - window.from, plan.roomPx / LEAST_ROW_PX));
  return storedWindow(plan, { from: (from + to - height) / 2, to: (from + to + height) / 2 });
}

type Placed = Pick<EventInfo, 'id' | 'startNs' | 'endNs'>;

/** Drops a rank filter that would hide the lane. */
function planShowing(lane: number): Plan | null {
  const plan = currentPlan();
  if (plan && !rowOfLane(plan, lane)) changeView({ ranks: '', rowWindow: null });
  return currentPlan();
}

/** Selects an event and goes there: `fill` zooms until it fills much of the plot, `reveal` only until it can be seen. */
export function showEvent(event: Placed, how: 'fill' | 'reveal'): void {
  const plan = planShowing(event.id.lane);
  const row = plan && rowOfLane(plan, event.id.lane);
  if (!plan || !row) return;
  const { fromNs, toNs } = plan.range;
  const lengthNs = event.endNs - event.startNs;
  const middleNs = event.startNs + lengthNs / 2;
  let spanNs = toNs - fromNs;
  if (how === 'fill') spanNs = lengthNs > 0 ? lengthNs * 2 : spanNs / 8;
  else if (lengthNs > 0 && (lengthNs / spanNs) * plan.plot.width < 2) spanNs = lengthNs * 40;
  const staysPut = spanNs === toNs - fromNs && event.endNs >= fromNs && event.startNs <= toNs;
  const range = staysPut
    ? plan.view.range
    : storedRange(plan, { fromNs: middleNs - spanNs / 2, toNs: middleNs + spanNs / 2 });
  moveView({ selection: event.id, range, rowWindow: windowOnto(plan, row.top, row.top + row.height) });
}

export function askEvent(id: EventId): Promise<EventInfo | null> {
  return engine.query('event', { clock: currentView().clock, id });
}

/** Zooms to the ruler's range, or else to the selected event. */
export async function zoomToSelection(): Promise<void> {
  const { ruler, selection } = currentView();
  if (ruler) return move('', (plan) => ({ range: storedRange(plan, padded(ruler, 0.02)) }));
  const event = selection && (await askEvent(selection));
  if (event) showEvent(event, 'fill');
}

/** Marks ranks and brings them into sight, over a range of time or else the whole run. */
export function showRanks(ranks: number[], range: TimeRange | null, selection: EventId | null = null): void {
  const markedRanks = formatRanks(ranks);
  if (currentView().ranks !== '') changeView({ ranks: '', rowWindow: null });
  move('', (plan) => {
    const runs = markedRanks === '' ? [] : runsOfRanks(plan.list, markedRanks);
    const rowWindow = runs.length > 0 ? windowOnto(plan, runs[0][0], runs[runs.length - 1][1]) : null;
    return { markedRanks, selection, rowWindow, range: range && storedRange(plan, padded(range, 0.4)) };
  });
}

const CALLS_TO_PLACE = 32;
const LEAD_IN_SHARE = 0.1;

/** Marks ranks, and goes to some of their calls. Of a call that never returned, what matters is how it came about. */
export async function showCalls(ranks: number[], ids: EventId[]): Promise<void> {
  const events = (await Promise.all(ids.slice(0, CALLS_TO_PLACE).map(askEvent))).filter((event) => event !== null);
  const fromNs = Math.min(...events.map(({ startNs }) => startNs));
  const toNs = Math.max(...events.map(({ neverReturned, startNs, endNs }) => (neverReturned ? startNs : endNs)));
  const leadInNs = events.some(({ neverReturned }) => neverReturned) ? fromNs * LEAD_IN_SHARE : 0;
  const range = { fromNs: fromNs - leadInNs, toNs: toNs + leadInNs };
  showRanks(ranks, range.toNs > range.fromNs ? range : null, events[0]?.id);
}

/** Marks ranks and brings them into sight, at the time that is shown. */
export function markRanks(ranks: number[]): void {
  const { range, selection } = currentView();
  showRanks(ranks, null, selection);
  changeView({ range });
}

/** Opens a row into its threads, depths and counters, or closes it, and keeps its tracks tall enough to read. */
export function toggleRow(row: Row): void {
  const before = currentPlan();
  if (!before || !row.process) return;
  const { info, view, layout } = before;
  if (tracksOf(info, row.process, 'counters').length < 2) return;
  const allRanks = before.list.rows.map(({ rank }) => rank);
  const wasOpened = view.rowMode === 'open' ? allRanks : view.openedRanks;
  changeView({ rowMode: view.rowMode === 'open' ? 'auto' : view.rowMode, openedRanks: toggled(wasOpened, row.rank) });
  const plan = currentPlan();
  if (!plan) return;
  const height = Math.min(view.rowWindow ? layout.window.to - layout.window.from : Infinity, plan.list.height);
  const shown = row.isOpened ? height : Math.min(height, plan.roomPx / (READABLE_TRACK_PX + 2));
  const anchor = (row.top - layout.window.from) / (layout.window.to - layout.window.from);
  const rowHeight = plan.list.rows[allRanks.indexOf(row.rank)].height;
  const from = Math.min(row.top, Math.max(row.top - anchor * shown, row.top + rowHeight - shown));
  changeView({ rowWindow: storedWindow(plan, { from, to: from + shown }) });
}

/** Selects the call before or after the selected one on its thread. */
export async function stepSelection(step: 1 | -1): Promise<void> {
  const { selection } = currentView();
  if (!selection || selection.row + step < 0) return;
  const event = await askEvent({ ...selection, row: selection.row + step });
  if (event) showEvent(event, 'reveal');
}
