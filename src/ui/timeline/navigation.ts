// The moves that the pointer, the keys and the panels share.

import { formatRanks, parseRanks } from '../../base/units.ts';
import type { EventId, EventInfo } from '../../protocol/events.ts';
import {
  axisRange,
  clampRange,
  type RowWindow,
  shortestSpanNs,
  type TimeRange,
  type ViewSettings,
} from '../../protocol/view.ts';
import { clampWindow, READABLE_SUBROW_PX } from '../../scene/layout.ts';
import { type Row, rowIndexAt, subrowsOf } from '../../scene/rows.ts';
import { runsOfRanks } from '../../scene/selection.ts';
import { rowOfLane, type Viewport } from '../../scene/viewport.ts';
import type { Session } from '../state/session.ts';
import { infoOf } from '../state/session.ts';
import { changeView, currentView, moveView, toggled } from '../state/view-store.ts';
import { currentViewport } from './screen.ts';

/** As the view stores it: inside the trace, and null for all of it. */
export function storedRange({ info, view }: Viewport, range: TimeRange): TimeRange | null {
  const whole = axisRange(info, view);
  const clamped = clampRange(range, whole);
  return clamped === whole ? null : clamped;
}

export function storedWindow({ list, layout, roomPx }: Viewport, window: RowWindow): RowWindow | null {
  const clamped = clampWindow(window, list, roomPx / layout.tallestUnitPx);
  return clamped.to - clamped.from >= list.height - 1e-9 ? null : clamped;
}

/** Makes a move from the current viewport, when there is one. */
export function move(session: Session, gesture: string, change: (viewport: Viewport) => Partial<ViewSettings>): void {
  const viewport = currentViewport(session);
  if (viewport) moveView(session, change(viewport), gesture);
}

/** A factor below 1 zooms in. What is at `anchor`, from 0 at the left edge to 1 at the right, stays there. */
export function zoomTime(session: Session, factor: number, anchor: number): void {
  move(session, 'zoom', (viewport) => {
    const { fromNs, toNs } = viewport.range;
    const spanNs = Math.max((toNs - fromNs) * factor, shortestSpanNs(axisRange(viewport.info, viewport.view)));
    const startNs = fromNs + (toNs - fromNs - spanNs) * anchor;
    return { range: storedRange(viewport, { fromNs: startNs, toNs: startNs + spanNs }) };
  });
}

export function zoomRows(session: Session, factor: number, anchor: number): void {
  move(session, 'zoom', (viewport) => {
    const { from, to } = viewport.layout.window;
    const height = Math.max((to - from) * factor, viewport.roomPx / viewport.layout.tallestUnitPx);
    const top = from + (to - from - height) * anchor;
    return { rowWindow: storedWindow(viewport, { from: top, to: top + height }) };
  });
}

/** Moves by shares of the plot's width and height. */
export function pan(session: Session, right: number, down: number): void {
  move(session, 'pan', (viewport) => {
    const { fromNs, toNs } = viewport.range;
    const { from, to } = viewport.layout.window;
    const byNs = (toNs - fromNs) * right;
    const byRows = (to - from) * down;
    return {
      range:
        right && viewport.view.range
          ? storedRange(viewport, { fromNs: fromNs + byNs, toNs: toNs + byNs })
          : viewport.view.range,
      rowWindow: down ? storedWindow(viewport, { from: from + byRows, to: to + byRows }) : viewport.view.rowWindow,
    };
  });
}

export function showAll(session: Session): void {
  moveView(session, { range: null, rowWindow: null });
}

function padded({ fromNs, toNs }: TimeRange, share: number): TimeRange {
  return { fromNs: fromNs - (toNs - fromNs) * share, toNs: toNs + (toNs - fromNs) * share };
}

const LEAST_ROW_PX = 12;

/** A window in which these rows are in sight and can be told apart, moved no more than it takes. */
function windowOnto(viewport: Viewport, from: number, to: number): RowWindow | null {
  const { window, unitPx } = viewport.layout;
  if (from >= window.from && to <= window.to && unitPx >= LEAST_ROW_PX / 3) return viewport.view.rowWindow;
  const height = Math.max((to - from) * 1.1, Math.min(window.to - window.from, viewport.roomPx / LEAST_ROW_PX));
  return storedWindow(viewport, { from: (from + to - height) / 2, to: (from + to + height) / 2 });
}

type Placed = Pick<EventInfo, 'id' | 'startNs' | 'endNs'>;

/** Adds ranks to a filter that would hide them. */
function letThroughFilter(session: Session, ranks: number[]): void {
  const list = currentView(session).ranks;
  const isShown = parseRanks(list);
  const hidden = ranks.filter((rank) => !isShown(rank));
  if (hidden.length > 0) changeView(session, { ranks: `${list},${formatRanks(hidden)}`, rowWindow: null });
}

/** Selects an event and goes there: `fill` zooms until it fills much of the plot, `reveal` only until it can be seen. */
export function showEvent(session: Session, event: Placed, how: 'fill' | 'reveal'): void {
  const { lanes, processes } = infoOf(session);
  const lane = lanes[event.id.lane];
  if (lane) letThroughFilter(session, [processes[lane.process].rank]);
  const viewport = currentViewport(session);
  const row = viewport && rowOfLane(viewport, event.id.lane);
  if (!viewport || !row) return;
  const { fromNs, toNs } = viewport.range;
  const lengthNs = event.endNs - event.startNs;
  const middleNs = event.startNs + lengthNs / 2;
  let spanNs = toNs - fromNs;
  if (how === 'fill') spanNs = lengthNs > 0 ? lengthNs * 2 : spanNs / 8;
  else if (lengthNs > 0 && (lengthNs / spanNs) * viewport.plot.width < 2) spanNs = lengthNs * 40;
  const staysPut = spanNs === toNs - fromNs && event.endNs >= fromNs && event.startNs <= toNs;
  const range = staysPut
    ? viewport.view.range
    : storedRange(viewport, { fromNs: middleNs - spanNs / 2, toNs: middleNs + spanNs / 2 });
  moveView(session, { selection: event.id, range, rowWindow: windowOnto(viewport, row.top, row.top + row.height) });
}

export function askEvent(session: Session, id: EventId): Promise<EventInfo | null> {
  return session.query('event', { clock: currentView(session).clock, id });
}

/** Zooms to the ruler's range, or else to the selected event. */
export async function zoomToSelection(session: Session): Promise<void> {
  const { ruler, selection } = currentView(session);
  if (ruler) return move(session, '', (viewport) => ({ range: storedRange(viewport, padded(ruler, 0.02)) }));
  const event = selection && (await askEvent(session, selection));
  if (event) showEvent(session, event, 'fill');
}

/** Marks ranks and brings them into sight, over a range of time or else the whole run. */
export function showRanks(
  session: Session,
  ranks: number[],
  range: TimeRange | null,
  selection: EventId | null = null,
): void {
  const markedRanks = formatRanks(ranks);
  letThroughFilter(session, ranks);
  move(session, '', (viewport) => {
    const runs = markedRanks === '' ? [] : runsOfRanks(viewport.list, markedRanks);
    const rowWindow = runs.length > 0 ? windowOnto(viewport, runs[0][0], runs[runs.length - 1][1]) : null;
    return { markedRanks, selection, rowWindow, range: range && storedRange(viewport, padded(range, 0.4)) };
  });
}

const CALLS_TO_PLACE = 32;
const LEAD_IN_SHARE = 0.1;

/** Marks ranks, and goes to some of their calls. Of a call that never returned, what matters is how it came about. */
export async function showCalls(session: Session, ranks: number[], ids: EventId[]): Promise<void> {
  const events = (await Promise.all(ids.slice(0, CALLS_TO_PLACE).map((id) => askEvent(session, id)))).filter(
    (event) => event !== null,
  );
  const fromNs = Math.min(...events.map(({ startNs }) => startNs));
  const toNs = Math.max(...events.map(({ neverReturned, startNs, endNs }) => (neverReturned ? startNs : endNs)));
  const leadInNs = events.some(({ neverReturned }) => neverReturned)
    ? (fromNs - axisRange(infoOf(session), currentView(session)).fromNs) * LEAD_IN_SHARE
    : 0;
  const range = { fromNs: fromNs - leadInNs, toNs: toNs + leadInNs };
  showRanks(session, ranks, range.toNs > range.fromNs ? range : null, events[0]?.id);
}

/** Marks ranks and brings them into sight, at the time that is shown. */
export function markRanks(session: Session, ranks: number[]): void {
  const { range, selection } = currentView(session);
  showRanks(session, ranks, null, selection);
  changeView(session, { range });
}

/** Opens a row into its threads, depths and counters, or closes it, and keeps its subrows tall enough to read. */
export function toggleRow(session: Session, row: Row): void {
  const before = currentViewport(session);
  if (!before || !row.process) return;
  const { info, view, layout } = before;
  if (subrowsOf(info, row.process, 'counters').length < 2) return;
  const allRanks = before.list.rows.map(({ rank }) => rank);
  const wasOpened = view.rowMode === 'open' ? allRanks : view.openedRanks;
  changeView(session, {
    rowMode: view.rowMode === 'open' ? 'auto' : view.rowMode,
    openedRanks: toggled(wasOpened, row.rank),
  });
  const viewport = currentViewport(session);
  if (!viewport) return;
  const height = Math.min(view.rowWindow ? layout.window.to - layout.window.from : Infinity, viewport.list.height);
  const shown = row.isOpened ? height : Math.min(height, viewport.roomPx / (READABLE_SUBROW_PX + 2));
  const anchor = (row.top - layout.window.from) / (layout.window.to - layout.window.from);
  const rowHeight = viewport.list.rows[allRanks.indexOf(row.rank)].height;
  const from = Math.min(row.top, Math.max(row.top - anchor * shown, row.top + rowHeight - shown));
  changeView(session, { rowWindow: storedWindow(viewport, { from, to: from + shown }) });
}

/** Changes how rows open. Opened rows are kept tall enough for their labels, from the rank that was on top. */
export function changeRows(session: Session, change: Partial<ViewSettings>): void {
  const before = currentViewport(session);
  const topRow = before && rowIndexAt(before.list, before.layout.window.from);
  changeView(session, { ...change, openedRanks: [], rowWindow: null });
  const viewport = currentViewport(session);
  if (!viewport?.list.rows.some(({ isOpened }) => isOpened)) return;
  const from = viewport.list.rows[topRow ?? 0].top;
  changeView(session, {
    rowWindow: storedWindow(viewport, { from, to: from + viewport.roomPx / (READABLE_SUBROW_PX + 2) }),
  });
}
