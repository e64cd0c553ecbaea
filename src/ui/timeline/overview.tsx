import { type JSX, useEffect, useRef } from 'react';
import { wholeRange } from '../../protocol/view.ts';
import { drawOverview, overviewRequest } from '../../scene/overview.ts';
import { paint } from '../../scene/paint.ts';
import type { Plan } from '../../scene/plan.ts';
import { engine } from '../session.ts';
import { resizeCanvas, surfaceOf } from './canvas-surface.ts';
import { move, showAll, storedRange, zoomTime } from './navigation.ts';
import { currentPlan, watchPlan } from './screen.ts';

const HEIGHT_PX = 34;
const EDGE_PX = 6;

function inputsOf({ info, list, frame, request }: Plan): unknown[] {
  return [info, list, frame.theme, request.clock, request.widthPx, request.hidden, request.highlighted];
}

function createOverviewPainter(canvas: HTMLCanvasElement): () => Promise<void> {
  const surface = surfaceOf(canvas);
  let asked: unknown[] = [];
  let isAsking = false;
  return async function update() {
    const plan = currentPlan();
    if (!plan || isAsking || inputsOf(plan).every((input, index) => input === asked[index])) return;
    asked = inputsOf(plan);
    isAsking = true;
    const request = overviewRequest(plan, HEIGHT_PX);
    // The timeline reports a failure, and its own request goes first.
    const tile = await Promise.resolve()
      .then(() => engine.query('tile', request))
      .catch(() => null);
    isAsking = false;
    if (tile) {
      resizeCanvas(canvas, request.widthPx, request.heightPx);
      paint(surface, drawOverview(plan, request, tile), plan.frame.pixelRatio);
    }
    void update();
  };
}

/** Dragging moves the window or one of its edges; outside it, or with the whole run in view, it draws a new one. */
function listenToDrags(strip: HTMLElement, signal: AbortSignal): void {
  let dragTo: ((timeNs: number, hasMoved: boolean) => void) | null = null;
  let startX = 0;
  const timeOf = ({ info, view }: Plan, event: MouseEvent): number => {
    const { left, width } = strip.getBoundingClientRect();
    return Math.max(0, Math.min(1, (event.clientX - left) / width)) * wholeRange(info, view.clock).toNs;
  };
  const show = (oneNs: number, otherNs: number): void =>
    move('overview', (plan) => ({
      range: storedRange(plan, { fromNs: Math.min(oneNs, otherNs), toNs: Math.max(oneNs, otherNs) }),
    }));
  const start = (event: PointerEvent): void => {
    const plan = currentPlan();
    if (!plan || event.button !== 0) return;
    strip.setPointerCapture(event.pointerId);
    startX = event.clientX;
    const { fromNs, toNs } = plan.range;
    const startNs = timeOf(plan, event);
    const reachNs = (EDGE_PX / plan.plot.width) * wholeRange(plan.info, plan.view.clock).toNs;
    const isInside = plan.view.range !== null && startNs > fromNs - reachNs && startNs < toNs + reachNs;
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
    const plan = currentPlan();
    const hasMoved = !(Math.abs(event.clientX - startX) < 3);
    if (hasMoved) startX = Number.NaN;
    if (plan && (hasMoved || event.type === 'pointerup')) dragTo?.(timeOf(plan, event), hasMoved);
    if (event.type !== 'pointermove') dragTo = null;
  };
  const zoom = (event: WheelEvent): void => {
    event.preventDefault();
    zoomTime(Math.exp(Math.sign(event.deltaY) * 0.2), 0.5);
  };
  strip.addEventListener('pointerdown', start, { signal });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    strip.addEventListener(type, follow, { signal });
  strip.addEventListener('dblclick', showAll, { signal });
  strip.addEventListener('wheel', zoom, { signal, passive: false });
}

function mount(strip: HTMLElement): () => void {
  const life = new AbortController();
  const repaint = createOverviewPainter(strip.querySelector('canvas') as HTMLCanvasElement);
  const window = strip.querySelector('.window') as HTMLElement;
  listenToDrags(strip, life.signal);
  const stop = watchPlan(() => {
    const plan = currentPlan();
    if (!plan) return;
    const { plot, range, view } = plan;
    const pxPerNs = plot.width / wholeRange(plan.info, view.clock).toNs;
    strip.style.cssText = `margin-left:${plot.x}px;width:${plot.width}px`;
    window.style.cssText = `left:${range.fromNs * pxPerNs}px;width:${(range.toNs - range.fromNs) * pxPerNs}px`;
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
  const strip = useRef<HTMLDivElement>(null);
  useEffect(() => mount(strip.current as HTMLElement), []);
  return (
    <div className="overview">
      <div ref={strip} className="strip" data-testid="overview" role="img" aria-label="The whole run, over all ranks">
        <canvas />
        <div className="window" />
      </div>
    </div>
  );
}
