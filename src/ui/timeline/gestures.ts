// The wheel, the trackpad, touch and dragging over the timeline.

import { clamp } from '../../base/numbers.ts';
import { rowAtY } from '../../scene/hit.ts';
import { placeAtY, timeAtX, type Viewport } from '../../scene/viewport.ts';
import { report } from '../state/page.ts';
import type { Session } from '../state/session.ts';
import { changeView } from '../state/view-store.ts';
import { eventAt, hideTooltip, hoverAt, type Point } from './hover.ts';
import { move, pan, showEvent, storedWindow, toggleRow, zoomRows, zoomTime, zoomToSelection } from './navigation.ts';
import { currentViewport } from './screen.ts';

const DRAG_PX = 4;
const LINE_PX = 32;
const ZOOM_PER_WHEEL_PX = 0.0035;
const PINCH_GAIN = 3;
const ROWS_AFTER_CLICK = 32;

export function anchorOf({ plot }: Viewport, { x, y }: Point): Point {
  return { x: clamp((x - plot.x) / plot.width, 0, 1), y: clamp((y - plot.y) / (plot.height || 1), 0, 1) };
}

function timeUnder(viewport: Viewport, point: Point): number {
  const { plot } = viewport;
  return Math.round(timeAtX(viewport, plot.x + anchorOf(viewport, point).x * plot.width));
}

function pointOf(canvas: HTMLElement, event: MouseEvent): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function onWheel(session: Session, viewport: Viewport, point: Point, event: WheelEvent): void {
  const unitPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
  const [deltaX, deltaY] = [event.deltaX * unitPx, event.deltaY * unitPx];
  const anchor = anchorOf(viewport, point);
  // A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps than a mouse's notches.
  const gain = event.ctrlKey && Math.abs(deltaY) < 40 ? PINCH_GAIN : 1;
  const factor = Math.exp(clamp(deltaY * gain * ZOOM_PER_WHEEL_PX, -2, 2));
  if (event.shiftKey) pan(session, 0, (deltaX + deltaY) / viewport.roomPx);
  else if (Math.abs(deltaX) > Math.abs(deltaY)) pan(session, deltaX / viewport.plot.width, 0);
  else if (event.altKey || point.x < viewport.plot.x - 8) zoomRows(session, factor, anchor.y);
  else zoomTime(session, factor, anchor.x);
}

async function onClick(session: Session, viewport: Viewport, point: Point): Promise<void> {
  if (point.y < viewport.plot.y) return changeView(session, { ruler: null });
  if (point.x >= viewport.plot.x - 5)
    return changeView(session, { selection: (await eventAt(session, point))?.id ?? null });
  const row = rowAtY(viewport, point.y);
  if (row && viewport.layout.placed.has(row)) return toggleRow(session, row);
  const from = placeAtY(viewport, point.y) - ROWS_AFTER_CLICK / 2;
  if (row?.process)
    move(session, '', () => ({ rowWindow: storedWindow(viewport, { from, to: from + ROWS_AFTER_CLICK }) }));
}

async function onDoubleClick(session: Session, viewport: Viewport, point: Point): Promise<void> {
  const event = await eventAt(session, point);
  if (event) showEvent(session, event, 'fill');
  else if (viewport.view.ruler) await zoomToSelection(session);
}

interface Drag {
  kind: 'pan' | 'ruler';
  start: Point;
  /** Kept as a time, since the view can zoom or pan during the drag. */
  startNs: number;
  last: Point;
  hasMoved: boolean;
}

function dragTo(session: Session, viewport: Viewport, drag: Drag, point: Point): void {
  drag.hasMoved ||= Math.hypot(point.x - drag.start.x, point.y - drag.start.y) >= DRAG_PX;
  if (!drag.hasMoved) return;
  const { plot } = viewport;
  if (drag.kind === 'pan')
    pan(session, (drag.last.x - point.x) / plot.width, (drag.last.y - point.y) / viewport.roomPx);
  else {
    const ends = [drag.startNs, timeUnder(viewport, point)];
    changeView(session, { ruler: ends[0] === ends[1] ? null : { fromNs: Math.min(...ends), toNs: Math.max(...ends) } });
  }
  drag.last = point;
}

/** One of two fingers has moved, and the other holds its place. */
function pinchTo(session: Session, viewport: Viewport, moved: Drag, held: Drag, point: Point): void {
  const [before, after] = [moved.last, point].map(({ x }) => Math.max(20, Math.abs(x - held.last.x)));
  zoomTime(session, before / after, anchorOf(viewport, held.last).x);
  moved.last = point;
  moved.hasMoved = held.hasMoved = true;
}

function cursorAt({ plot }: Viewport, { x, y }: Point): string {
  return y < plot.y ? 'col-resize' : x < plot.x - 5 && y < plot.y + plot.height ? 'pointer' : '';
}

export function listenToGestures(session: Session, canvas: HTMLElement, signal: AbortSignal): void {
  const drags = new Map<number, Drag>();
  function on<Type extends 'wheel' | 'dblclick' | `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`>(
    type: Type,
    handle: (viewport: Viewport, point: Point, event: HTMLElementEventMap[Type]) => void,
  ): void {
    const listener = (event: HTMLElementEventMap[Type]): void => {
      const viewport = currentViewport(session);
      if (viewport) handle(viewport, pointOf(canvas, event), event);
    };
    canvas.addEventListener(type, listener, { signal, passive: false });
  }
  on('wheel', (viewport, point, event) => {
    event.preventDefault();
    onWheel(session, viewport, point, event);
  });
  on('pointerdown', (viewport, point, event) => {
    if (event.button !== 0) return;
    // Keys must reach the timeline after a click, but its focus ring is for those who tab to it.
    (document.activeElement as HTMLElement | null)?.blur();
    canvas.setPointerCapture(event.pointerId);
    const kind = event.shiftKey || point.y < viewport.plot.y ? 'ruler' : 'pan';
    drags.set(event.pointerId, {
      kind,
      start: point,
      startNs: timeUnder(viewport, point),
      last: point,
      hasMoved: false,
    });
    hideTooltip(session);
  });
  on('pointermove', (viewport, point, event) => {
    const drag = drags.get(event.pointerId);
    const other = [...drags.values()].find((held) => held !== drag);
    if (!drag) void hoverAt(session, point);
    else if (other) pinchTo(session, viewport, drag, other, point);
    else dragTo(session, viewport, drag, point);
    canvas.style.cursor = drag?.kind === 'pan' && drag.hasMoved ? 'grabbing' : cursorAt(viewport, drag?.start ?? point);
  });
  on('pointerup', (viewport, point, event) => {
    if (drags.get(event.pointerId)?.hasMoved === false) onClick(session, viewport, point).catch(report);
    drags.delete(event.pointerId);
    canvas.style.cursor = cursorAt(viewport, point);
  });
  canvas.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
  on('pointercancel', (_viewport, _point, event) => drags.delete(event.pointerId));
  on('pointerleave', () => hoverAt(session, null));
  on('dblclick', (viewport, point) => onDoubleClick(session, viewport, point).catch(report));
}
