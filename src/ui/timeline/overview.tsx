import { type JSX, useEffect, useRef } from 'react';
import { clamp } from '../../base/numbers.ts';
import { axisRange } from '../../protocol/view.ts';
import { drawOverview, overviewRequest } from '../../scene/overview.ts';
import { paint } from '../../scene/paint.ts';
import type { Viewport } from '../../scene/viewport.ts';
import type { Session } from '../state/session.ts';
import { useSession } from '../state/session.ts';
import { resizeCanvas, surfaceOf } from './canvas-surface.ts';
import { move, showAll, storedRange, zoomTime } from './navigation.ts';
import { currentViewport, watchViewport } from './screen.ts';

const HEIGHT_PX = 34;
const EDGE_PX = 6;

function inputsOf({ info, list, frame, request }: Viewport): unknown[] {
  return [info, list, frame.theme, request.clock, request.widthPx, request.hidden, request.highlighted];
}

function createOverviewPainter(session: Session, canvas: HTMLCanvasElement): () => Promise<void> {
  const surface = surfaceOf(canvas);
  let asked: unknown[] = [];
  let isAsking = false;
  return async function update() {
    const viewport = currentViewport(session);
    if (!viewport || isAsking || inputsOf(viewport).every((input, index) => input === asked[index])) return;
    asked = inputsOf(viewport);
    isAsking = true;
    const request = overviewRequest(viewport, HEIGHT_PX);
    // The timeline reports a failure, and its own request goes first.
    const tile = await Promise.resolve()
      .then(() => session.query('tile', request))
      .catch(() => null);
    isAsking = false;
    if (tile) {
      resizeCanvas(canvas, request.widthPx, request.heightPx);
      paint(surface, drawOverview(viewport, request, tile), viewport.frame.pixelRatio);
    }
    void update();
  };
}

/** Dragging moves the window or one of its edges; outside it, or with the whole run in view, it draws a new one. */
function listenToDrags(session: Session, strip: HTMLElement, signal: AbortSignal): void {
  let dragTo: ((timeNs: number, hasMoved: boolean) => void) | null = null;
  let startX = 0;
  const timeOf = ({ info, view }: Viewport, event: MouseEvent): number => {
    const { left, width } = strip.getBoundingClientRect();
    const { fromNs, toNs } = axisRange(info, view);
    return fromNs + clamp((event.clientX - left) / width, 0, 1) * (toNs - fromNs);
  };
  const show = (oneNs: number, otherNs: number): void =>
    move(session, 'overview', (viewport) => ({
      range: storedRange(viewport, { fromNs: Math.min(oneNs, otherNs), toNs: Math.max(oneNs, otherNs) }),
    }));
  const start = (event: PointerEvent): void => {
    const viewport = currentViewport(session);
    if (!viewport || event.button !== 0) return;
    strip.setPointerCapture(event.pointerId);
    startX = event.clientX;
    const { fromNs, toNs } = viewport.range;
    const startNs = timeOf(viewport, event);
    const whole = axisRange(viewport.info, viewport.view);
    const reachNs = (EDGE_PX / viewport.plot.width) * (whole.toNs - whole.fromNs);
    const isInside = viewport.view.range !== null && startNs > fromNs - reachNs && startNs < toNs + reachNs;
    const edges =
      toNs - fromNs > reachNs * 3 && isInside
        ? [
            [fromNs, toNs],
            [toNs, fromNs],
          ]
        : [];
    const fixedNs = edges.find(([edgeNs]) => Math.abs(edgeNs - startNs) < reachNs)?.[1];
    dragTo = (timeNs, hasMoved) => {
      if (!hasMoved) show(timeNs - (toNs - fromNs) / 2, timeNs + (toNs - fromNs) / 2);
      else if (isInside && fixedNs === undefined) show(fromNs + timeNs - startNs, toNs + timeNs - startNs);
      else show(fixedNs ?? startNs, timeNs);
    };
  };
  const follow = (event: PointerEvent): void => {
    const viewport = currentViewport(session);
    const hasMoved = !(Math.abs(event.clientX - startX) < 3);
    if (hasMoved) startX = Number.NaN;
    if (viewport && (hasMoved || event.type === 'pointerup')) dragTo?.(timeOf(viewport, event), hasMoved);
    if (event.type !== 'pointermove') dragTo = null;
  };
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    zoomTime(session, Math.exp(Math.sign(event.deltaY) * 0.2), 0.5);
  };
  strip.addEventListener('pointerdown', start, { signal });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    strip.addEventListener(type, follow, { signal });
  strip.addEventListener('dblclick', () => showAll(session), { signal });
  strip.addEventListener('wheel', zoom, { signal, passive: false });
}

function mount(session: Session, strip: HTMLElement): () => void {
  const life = new AbortController();
  const repaint = createOverviewPainter(session, strip.querySelector('canvas') as HTMLCanvasElement);
  const window = strip.querySelector('.window') as HTMLElement;
  listenToDrags(session, strip, life.signal);
  const stop = watchViewport(session, () => {
    const viewport = currentViewport(session);
    if (!viewport) return;
    const { plot, range, view } = viewport;
    const whole = axisRange(viewport.info, view);
    const pxPerNs = plot.width / (whole.toNs - whole.fromNs);
    strip.style.cssText = `margin-left:${plot.x}px;width:${plot.width}px`;
    window.style.cssText = `left:${(range.fromNs - whole.fromNs) * pxPerNs}px;width:${(range.toNs - range.fromNs) * pxPerNs}px`;
    window.hidden = view.range === null;
    void repaint();
  });
  return () => {
    life.abort();
    stop();
  };
}

/** The whole run in a strip, with the visible range as a window on it. */
export function Overview(): JSX.Element {
  const session = useSession();
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => mount(session, strip.current as HTMLElement), [session]);
  return (
    <div className="overview">
      <div ref={strip} className="strip" data-testid="overview" role="img" aria-label="The whole run, over all ranks">
        <canvas />
        <div className="window" />
      </div>
    </div>
  );
}
