import { createStore } from 'zustand';
import type { Picture } from '../../scene/content.ts';
import { createViewportMaker, type Viewport } from '../../scene/viewport.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { perSession, type Session } from '../state/session.ts';
import { measureText } from './canvas-surface.ts';

/** The size of the timeline's canvas. */
export const screenOf = perSession(() => createStore(() => ({ widthPx: 0, heightPx: 0, pixelRatio: 1, gutterPx: 0 })));

/** What is on the canvas, once it is final. */
export const paintedOf = perSession(() => createStore<{ picture: Picture | null }>(() => ({ picture: null })));

const lastOf = perSession(() => ({
  viewportOf: createViewportMaker(),
  inputs: [] as unknown[],
  viewport: null as Viewport | null,
}));

/** The viewport for the view as it is now, which the picture on screen may not have caught up with. */
export function currentViewport(session: Session): Viewport | null {
  const { info, status } = session.trace.getState();
  const skipsAnalyses = status.phase !== 'ready' || status.isAnalysing;
  const { view } = session.view.getState();
  const screen = screenOf(session).getState();
  const { theme } = useTheme.getState();
  if (!info || screen.widthPx === 0) return null;
  const inputs = [info, view, screen, theme, skipsAnalyses];
  const last = lastOf(session);
  if (inputs.some((input, index) => input !== last.inputs[index])) {
    last.viewport = last.viewportOf(info, view, { ...screen, theme, measureText, figure: null, skipsAnalyses });
    last.inputs = inputs;
  }
  return last.viewport;
}

/** Calls back now and whenever the viewport or the trace's status may have changed; returns the way to stop. */
export function watchViewport(session: Session, onChange: () => void): () => void {
  const stops = [session.trace, session.view, screenOf(session), useTheme].map((store) => store.subscribe(onChange));
  onChange();
  return () => {
    for (const stop of stops) stop();
  };
}
