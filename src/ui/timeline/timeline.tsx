import { type JSX, useEffect, useRef } from 'react';
import { useSession } from '../session.ts';
import { listenToGestures } from './gestures.ts';
import { TimelinePainter } from './painter.ts';
import { currentPlan, useScreen, watchPlan } from './screen.ts';
import { Tooltip } from './tooltip.tsx';

/** Writes the attributes that scripts watch. They change with every frame of a zoom, so React is left out of it. */
function createPublisher(element: HTMLElement): (painter: TimelinePainter) => void {
  let readyTraceId: number | null = null;
  return (painter) => {
    const { status, info, isOpening, refusal } = useSession.getState();
    const plan = currentPlan();
    const isPainted = plan !== null && painter.painted === plan;
    if (status.phase !== 'ready') readyTraceId = null;
    else if (isPainted) readyTraceId = status.traceId;
    const isLoading = isOpening || (status.phase !== 'empty' && readyTraceId !== status.traceId);
    const values = {
      state: refusal !== null ? 'error' : isLoading ? 'loading' : info ? 'ready' : 'empty',
      ranks: info?.processes.length ?? 0,
      events: info?.events ?? 0,
      from: plan?.range.fromNs ?? 0,
      to: plan?.range.toNs ?? 0,
      busy: isLoading || (plan !== null && !isPainted),
      analysing: status.isAnalysing,
    };
    for (const [key, value] of Object.entries(values))
      if (element.dataset[key] !== `${value}`) element.dataset[key] = `${value}`;
  };
}

function watchSize(element: HTMLElement, signal: AbortSignal): void {
  const measure = (): void => {
    const size = { widthPx: element.clientWidth, heightPx: element.clientHeight, pixelRatio: window.devicePixelRatio };
    if (JSON.stringify(size) !== JSON.stringify(useScreen.getState())) useScreen.setState(size);
  };
  const watchDensity = (): void => {
    measure();
    matchMedia(`(resolution: ${window.devicePixelRatio}dppx)`).addEventListener('change', watchDensity, {
      once: true,
      signal,
    });
  };
  const observer = new ResizeObserver(measure);
  observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
  watchDensity();
}

function mount(element: HTMLElement, canvas: HTMLCanvasElement): () => void {
  const life = new AbortController();
  const publish = createPublisher(element);
  const painter: TimelinePainter = new TimelinePainter(canvas, () => publish(painter));
  watchSize(element, life.signal);
  listenToGestures(canvas, life.signal);
  const stop = watchPlan(() => {
    painter.update();
    publish(painter);
  });
  return () => {
    life.abort();
    stop();
  };
}

export function Timeline(): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const hasTrace = useSession((session) => session.info !== null);
  useEffect(() => mount(element.current as HTMLElement, canvas.current as HTMLCanvasElement), []);
  return (
    <div ref={element} className="timeline" data-testid="timeline">
      <canvas
        ref={canvas}
        hidden={!hasTrace}
        tabIndex={0}
        role="img"
        aria-label="Timeline with a row for each rank. W and S zoom, A and D pan, and the question mark lists all keys."
      />
      <Tooltip />
    </div>
  );
}
