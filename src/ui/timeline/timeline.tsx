import { type JSX, useContext, useLayoutEffect, useRef } from 'react';
import { usePage } from '../state/page.ts';
import { type Session, SessionContext } from '../state/session.ts';
import { listenToGestures } from './gestures.ts';
import { TimelinePainter } from './painter.ts';
import { currentViewport, screenOf, watchViewport } from './screen.ts';
import { Tooltip } from './tooltip.tsx';

let lastUsed: Session | null = null;

/** The session that keys act on: that of the timeline which last had the pointer or the focus. */
export function activeSession(): Session | null {
  return lastUsed ?? usePage.getState().shown;
}

/** Writes the attributes that scripts watch. They change with every frame of a zoom, so React is left out of it. */
function createPublisher(element: HTMLElement, session: Session | null): (painter?: TimelinePainter) => void {
  let wasPainted = false;
  return (painter) => {
    const { shown, isOpening, refusal } = usePage.getState();
    const { status, info } = session?.trace.getState() ?? {};
    const viewport = session && currentViewport(session);
    const isPainted = viewport !== null && painter?.painted === viewport;
    wasPainted ||= isPainted && status?.phase === 'ready';
    // The page has its next session a moment before React gives it to the timeline.
    const isLoading = isOpening || (session ? session.life.aborted || !wasPainted : shown !== null);
    const values = {
      state: refusal !== null ? 'error' : isLoading ? 'loading' : info ? 'ready' : 'empty',
      ranks: info?.processes.length ?? 0,
      events: info?.events ?? 0,
      from: viewport?.range.fromNs ?? 0,
      to: viewport?.range.toNs ?? 0,
      busy: isLoading || (viewport !== null && !isPainted),
      analysing: status?.isAnalysing ?? false,
    };
    for (const [key, value] of Object.entries(values))
      if (element.dataset[key] !== `${value}`) element.dataset[key] = `${value}`;
  };
}

function watchSize(session: Session, element: HTMLElement, signal: AbortSignal): void {
  const screen = screenOf(session);
  const measure = (): void => {
    const size = { widthPx: element.clientWidth, heightPx: element.clientHeight, pixelRatio: window.devicePixelRatio };
    if (JSON.stringify({ ...screen.getState(), ...size }) !== JSON.stringify(screen.getState())) screen.setState(size);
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

function mount(session: Session | null, element: HTMLElement, canvas: HTMLCanvasElement): () => void {
  const life = new AbortController();
  const { signal } = life;
  const publish = createPublisher(element, session);
  const painter: TimelinePainter | undefined = session
    ? new TimelinePainter(session, canvas, signal, () => publish(painter))
    : undefined;
  const update = (): void => {
    painter?.update();
    publish(painter);
  };
  signal.addEventListener('abort', usePage.subscribe(update));
  if (session) {
    watchSize(session, element, signal);
    listenToGestures(session, canvas, signal);
    signal.addEventListener('abort', watchViewport(session, update));
    for (const type of ['pointerenter', 'focus']) canvas.addEventListener(type, () => (lastUsed = session), { signal });
  }
  update();
  return () => {
    if (lastUsed === session) lastUsed = null;
    life.abort();
  };
}

/** The timeline of the context's session. Its element outlives the trace, since scripts hold on to it. */
export function Timeline({ testId = 'timeline' }: { testId?: string }): JSX.Element {
  const session = useContext(SessionContext);
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => mount(session, element.current as HTMLElement, canvas.current as HTMLCanvasElement), [session]);
  return (
    <div ref={element} className="timeline" data-testid={testId}>
      <canvas
        key={session?.key}
        ref={canvas}
        hidden={!session}
        tabIndex={0}
        role="img"
        aria-label="Timeline with a row for each rank. W and S zoom, A and D pan, and the question mark lists all keys."
      />
      {session && <Tooltip />}
    </div>
  );
}
