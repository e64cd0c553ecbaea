import { create } from 'zustand';
import type { EventInfo } from '../../protocol/events.ts';
import { hitRequestAt } from '../../scene/hit.ts';
import { engine, useSession } from '../session.ts';
import { useView } from '../state/view-store.ts';
import { currentPlan } from './screen.ts';

/** In CSS pixels from the canvas's top left. */
export interface Point {
  x: number;
  y: number;
}

export const useHover = create<{ hover: (Point & { event: EventInfo }) | null }>(() => ({ hover: null }));

/** Where the pointer is over the timeline; keys zoom there. */
let pointer: Point | null = null;
let wanted: Point | null = null;
let isAsking = false;

export function pointerPlace(): Point | null {
  return pointer;
}

export async function eventAt({ x, y }: Point): Promise<EventInfo | null> {
  const plan = currentPlan();
  const request = plan && hitRequestAt(plan, x, y);
  return request && engine.query('hit', request);
}

export function hideTooltip(): void {
  wanted = null;
  if (useHover.getState().hover) useHover.setState({ hover: null });
}

// What was under the pointer is no longer there once the picture moves.
useView.subscribe(({ view }, before) => {
  if (view.range !== before.view.range || view.rowWindow !== before.view.rowWindow) hideTooltip();
});
useSession.subscribe(({ info }, before) => info !== before.info && hideTooltip());

/** Shows the tooltip for a point, with one question in flight at a time. */
export async function hoverAt(point: Point | null): Promise<void> {
  pointer = wanted = point;
  if (!point) return hideTooltip();
  if (isAsking) return;
  isAsking = true;
  for (let asked: Point | null = null; wanted && wanted !== asked; ) {
    asked = wanted;
    const event = await eventAt(asked).catch(() => null);
    if (wanted) useHover.setState({ hover: event && { ...asked, event } });
  }
  isAsking = false;
}
