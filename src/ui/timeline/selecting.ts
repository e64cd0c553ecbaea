// Selecting with the keys. Whatever they select is brought into sight.

import { clamp } from '../../base/numbers.ts';
import type { EventInfo } from '../../protocol/events.ts';
import { ALL_DEPTHS } from '../../protocol/tile.ts';
import { rowAtY } from '../../scene/hit.ts';
import { lanesOf, rowIndexAt } from '../../scene/rows.ts';
import { timeAtX, type Viewport } from '../../scene/viewport.ts';
import type { Session } from '../state/session.ts';
import { changeView, currentView } from '../state/view-store.ts';
import { type Point, pointerPlace } from './hover.ts';
import { askEvent, showEvent } from './navigation.ts';
import { currentViewport } from './screen.ts';

/** The pointer, or else the middle of the plot. */
export function focusPoint(session: Session): Point {
  const { x = 0, y = 0, width = 0, height = 0 } = currentViewport(session)?.plot ?? {};
  return pointerPlace(session) ?? { x: x + width / 2, y: y + height / 2 };
}

/** The call nearest to a time, on the first row from `rowIndex` on, going by `step`, that has any. */
async function nearestCall(
  session: Session,
  { info, list, request }: Viewport,
  timeNs: number,
  rowIndex: number,
  step: 1 | -1,
): Promise<EventInfo | null> {
  const { clock, hidden } = request;
  for (let index = rowIndex; list.rows[index]; index += step) {
    const { process } = list.rows[index];
    const lanes = process ? lanesOf(process).filter((lane) => info.lanes[lane].depthCount > 0) : [];
    if (lanes.length === 0) continue;
    const hit = { clock, hidden, timeNs, reachNs: Infinity, lanes: [lanes[0]], depth: ALL_DEPTHS, markerLanes: [] };
    return session.query('hit', hit);
  }
  return null;
}

/** With nothing selected, a key starts from the call nearest to the pointer. */
async function selectInFocus(session: Session, viewport: Viewport): Promise<void> {
  const { list, layout, range } = viewport;
  const { x, y } = focusPoint(session);
  const timeNs = clamp(timeAtX(viewport, x), range.fromNs, range.toNs);
  const rowIndex = rowIndexAt(list, rowAtY(viewport, y)?.top ?? layout.window.from);
  const event =
    (await nearestCall(session, viewport, timeNs, rowIndex, 1)) ??
    (await nearestCall(session, viewport, timeNs, rowIndex, -1));
  if (event) showEvent(session, event, 'reveal');
}

/** Selects the call before or after the selected one on its thread. */
export async function stepAlongRank(session: Session, step: 1 | -1): Promise<void> {
  const viewport = currentViewport(session);
  if (!viewport) return;
  const { selection } = viewport.view;
  if (!selection) return selectInFocus(session, viewport);
  const event = selection.row + step >= 0 && (await askEvent(session, { ...selection, row: selection.row + step }));
  if (event) showEvent(session, event, 'reveal');
}

/** Selects what the rank above or below does at the time of the selected event. */
export async function stepAcrossRanks(session: Session, step: 1 | -1): Promise<void> {
  const viewport = currentViewport(session);
  if (!viewport) return;
  const { info, list, range, view } = viewport;
  const selected = view.selection && (await askEvent(session, view.selection));
  const rowIndex = selected ? list.rowOfProcess[info.lanes[selected.id.lane].process] : -1;
  if (!selected || rowIndex < 0) return selectInFocus(session, viewport);
  const middleNs = (Math.max(selected.startNs, range.fromNs) + Math.min(selected.endNs, range.toNs)) / 2;
  const event = await nearestCall(session, viewport, middleNs, rowIndex + step, step);
  if (event) showEvent(session, event, 'reveal');
}

export async function measureSelection(session: Session): Promise<void> {
  const { selection } = currentView(session);
  const event = selection && (await askEvent(session, selection));
  if (event && event.endNs > event.startNs)
    changeView(session, { ruler: { fromNs: event.startNs, toNs: event.endNs } });
  else changeView(session, { ruler: currentViewport(session)?.range ?? null });
}
