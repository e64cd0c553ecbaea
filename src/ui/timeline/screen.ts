import { create } from 'zustand';
import { createPlanner, type Plan } from '../../scene/plan.ts';
import { useSession } from '../session.ts';
import { useTheme } from '../shell/theme-choice.ts';
import { useView } from '../state/view-store.ts';
import { measureText } from './canvas-surface.ts';

/** The size of the timeline's canvas. */
export const useScreen = create(() => ({ widthPx: 0, heightPx: 0, pixelRatio: 1 }));

const planner = createPlanner();
let last: { inputs: unknown[]; plan: Plan } | null = null;

/** The plan for the view as it is now, which the picture on screen may not have caught up with. */
export function currentPlan(): Plan | null {
  const { info, status } = useSession.getState();
  const skipsAnalyses = status.phase !== 'ready' || status.isAnalysing;
  const { view } = useView.getState();
  const screen = useScreen.getState();
  const { theme } = useTheme.getState();
  if (!info || screen.widthPx === 0) return null;
  const inputs = [info, view, screen, theme, skipsAnalyses];
  if (!last || inputs.some((input, index) => input !== last?.inputs[index]))
    last = { inputs, plan: planner(info, view, { ...screen, theme, measureText, figure: null, skipsAnalyses }) };
  return last.plan;
}

/** Calls back now and whenever the plan or the session may have changed; returns the way to stop. */
export function watchPlan(onChange: () => void): () => void {
  const stops = [useSession, useView, useScreen, useTheme].map((store) => store.subscribe(onChange));
  onChange();
  return () => {
    for (const stop of stops) stop();
  };
}
