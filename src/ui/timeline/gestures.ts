// The wheel, the trackpad, touch and dragging over the timeline.
import { rowAtY } from '../../scene/hit.ts';
import { type Plan, placeAtY, timeAtX } from '../../scene/plan.ts';
import { report } from '../session.ts';
import { changeView } from '../state/view-store.ts';
import { eventAt, hideTooltip, hoverAt, type Point } from './hover.ts';
import { move, pan, showEvent, storedWindow, toggleRow, zoomRows, zoomTime, zoomToSelection } from './navigation.ts';
import { currentPlan } from './screen.ts';

const DRAG_PX = 4;
const LINE_PX = 32;
const ZOOM_PER_WHEEL_PX = 0.0035;
const PINCH_GAIN = 3;
const ROWS_AFTER_CLICK = 32;

const within01 = (share: number): number => Math.max(0, Math.min(1, share));

export function anchorOf({ plot }: Plan, { x, y }: Point): Point {
  return { x: within01((x - plot.x) / plot.width), y: within01((y - plot.y) / (plot.height || 1)) };
}

function pointOf(canvas: HTMLElement, event: MouseEvent): Point {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

function onWheel(plan: Plan, point: Point, event: WheelEvent): void {
  const unitPx = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PX;
  const [deltaX, deltaY] = [event.deltaX * unitPx, event.deltaY * unitPx];
  const anchor = anchorOf(plan, point);
  // A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps than a mouse's notches.
  const gain = event.ctrlKey && Math.abs(deltaY) < 40 ? PINCH_GAIN : 1;
  const factor = Math.exp(Math.max(-2, Math.min(2, deltaY * gain * ZOOM_PER_WHEEL_PX)));
  if (event.shiftKey) pan(0, (deltaX + deltaY) / plan.roomPx);
  else if (Math.abs(deltaX) > Math.abs(deltaY)) pan(deltaX / plan.plot.width, 0);
  else if (event.altKey || point.x < plan.plot.x - 8) zoomRows(factor, anchor.y);
  else zoomTime(factor, anchor.x);
}

async function onClick(plan: Plan, point: Point): Promise<void> {
  if (point.y < plan.plot.y) return changeView({ ruler: null });
  if (point.x >= plan.plot.x - 5) return changeView({ selection: (await eventAt(point))?.id ?? null });
  const row = rowAtY(plan, point.y);
  if (row && plan.layout.placed.has(row)) return toggleRow(row);
  const from = placeAtY(plan, point.y) - ROWS_AFTER_CLICK / 2;
  if (row?.process) move('', () => ({ rowWindow: storedWindow(plan, { from, to: from + ROWS_AFTER_CLICK }) }));
}

async function onDoubleClick(plan: Plan, point: Point): Promise<void> {
  const event = await eventAt(point);
  if (event) showEvent(event, 'fill');
  else if (plan.view.ruler) await zoomToSelection();
}

interface Drag {
  kind: 'pan' | 'ruler';
  start: Point;
  last: Point;
  hasMoved: boolean;
}

function dragTo(plan: Plan, drag: Drag, point: Point): void {
  drag.hasMoved ||= Math.hypot(point.x - drag.start.x, point.y - drag.start.y) >= DRAG_PX;
  if (!drag.hasMoved) return;
  const { plot } = plan;
  if (drag.kind === 'pan') pan((drag.last.x - point.x) / plot.width, (drag.last.y - point.y) / plan.roomPx);
  else {
    const ends = [drag.start, point].map((end) =>
      Math.round(timeAtX(plan, plot.x + anchorOf(plan, end).x * plot.width)),
    );
    changeView({ ruler: ends[0] === ends[1] ? null : { fromNs: Math.min(...ends), toNs: Math.max(...ends) } });
  }
  drag.last = point;
}

/** One of two fingers has moved, and the other holds its place. */
function pinchTo(plan: Plan, moved: Drag, held: Drag, point: Point): void {
  const [before, after] = [moved.last, point].map(({ x }) => Math.max(20, Math.abs(x - held.last.x)));
  zoomTime(before / after, anchorOf(plan, held.last).x);
  moved.last = point;
  moved.hasMoved = held.hasMoved = true;
}

function cursorAt({ plot }: Plan, { x, y }: Point): string {
  return y < plot.y ? 'col-resize' : x < plot.x - 5 && y < plot.y + plot.height ? 'pointer' : '';
}

export function listenToGestures(canvas: HTMLElement, signal: AbortSignal): void {
  const drags = new Map<number, Drag>();
  function on<Type extends 'wheel' | 'dblclick' | `pointer${'down' | 'move' | 'up' | 'cancel' | 'leave'}`>(
    type: Type,
    handle: (plan: Plan, point: Point, event: HTMLElementEventMap[Type]) => void,
  ): void {
    const listener = (event: HTMLElementEventMap[Type]): void => {
      const plan = currentPlan();
      if (plan) handle(plan, pointOf(canvas, event), event);
    };
    canvas.addEventListener(type, listener, { signal, passive: false });
  }
  on('wheel', (plan, point, event) => {
    event.preventDefault();
    onWheel(plan, point, event);
  });
  on('pointerdown', (plan, point, event) => {
    if (event.button !== 0) return;
    // Keys must reach the timeline after a click, but its focus ring is for those who tab to it.
    (document.activeElement as HTMLElement | null)?.blur();
    canvas.setPointerCapture(event.pointerId);
    const kind = event.shiftKey || point.y < plan.plot.y ? 'ruler' : 'pan';
    drags.set(event.pointerId, { kind, start: point, last: point, hasMoved: false });
    hideTooltip();
  });
  on('pointermove', (plan, point, event) => {
    const drag = drags.get(event.pointerId);
    const other = [...drags.values()].find((held) => held !== drag);
    if (!drag) void hoverAt(point);
    else if (other) pinchTo(plan, drag, other, point);
    else dragTo(plan, drag, point);
    canvas.style.cursor = drag?.kind === 'pan' && drag.hasMoved ? 'grabbing' : cursorAt(plan, drag?.start ?? point);
  });
  on('pointerup', (plan, point, event) => {
    if (drags.get(event.pointerId)?.hasMoved === false) onClick(plan, point).catch(report);
    drags.delete(event.pointerId);
    canvas.style.cursor = cursorAt(plan, point);
  });
  canvas.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
  on('pointercancel', (_plan, _point, event) => drags.delete(event.pointerId));
  on('pointerleave', () => hoverAt(null));
  on('dblclick', (plan, point) => onDoubleClick(plan, point).catch(report));
}
