import { createStore } from 'zustand';
import type { EventInfo } from '../../protocol/events.ts';
import type { Frame } from '../../protocol/stacks.ts';
import { arrowAt } from '../../scene/arrows.ts';
import { hasSameTile } from '../../scene/content.ts';
import { hitRequestAt } from '../../scene/hit.ts';
import { perSession, type Session } from '../state/session.ts';
import { currentViewport, paintedOf } from './screen.ts';

/** In CSS pixels from the canvas's top left. */
export interface Point {
  x: number;
  y: number;
}

export const hoverOf = perSession((session) => {
  // What was under the pointer is no longer there once the picture moves.
  session.view.subscribe(({ view }, before) => {
    if (view.range !== before.view.range || view.rowWindow !== before.view.rowWindow) hideTooltip(session);
  });
  session.trace.subscribe(({ info }, before) => info !== before.info && hideTooltip(session));
  return createStore<{ hover: (Point & { event: EventInfo | null; sampled: Frame[] }) | null }>(() => ({
    hover: null,
  }));
});

const pointerOf = perSession(() => ({ place: null as Point | null, wanted: null as Point | null, isAsking: false }));

/** Where the pointer is over the timeline; keys zoom there. */
export function pointerPlace(session: Session): Point | null {
  return pointerOf(session).place;
}

/** On an arrow, it is the call that sent the message. */
export async function eventAt(session: Session, { x, y }: Point): Promise<EventInfo | null> {
  const viewport = currentViewport(session);
  const { picture } = paintedOf(session).getState();
  const arrows = viewport && picture && hasSameTile(picture.viewport, viewport) && picture.content.arrows;
  const arrow = arrows && arrowAt(viewport, arrows, x, y);
  if (arrow && arrow.send.row >= 0) return session.query('event', { clock: viewport.view.clock, id: arrow.send });
  const request = viewport && hitRequestAt(viewport, x, y);
  return request && session.query('hit', request);
}

/** Nothing was sampled inside an event, but a short one is hit from some way off. */
async function sampledAt(session: Session, { x, y }: Point, event: EventInfo | null): Promise<Frame[]> {
  const viewport = currentViewport(session);
  const request = viewport?.info.hasSamples && hitRequestAt(viewport, x, y);
  const isInside = request && event && request.timeNs >= event.startNs && request.timeNs <= event.endNs;
  return request && !isInside ? session.query('sampleAt', request) : [];
}

export function hideTooltip(session: Session): void {
  pointerOf(session).wanted = null;
  if (hoverOf(session).getState().hover) hoverOf(session).setState({ hover: null });
}

/** Shows the tooltip for a point, with one question in flight at a time. */
export async function hoverAt(session: Session, point: Point | null): Promise<void> {
  const pointer = pointerOf(session);
  pointer.place = pointer.wanted = point;
  if (!point) return hideTooltip(session);
  if (pointer.isAsking) return;
  pointer.isAsking = true;
  for (let asked: Point | null = null; pointer.wanted && pointer.wanted !== asked; ) {
    asked = pointer.wanted;
    const event = await eventAt(session, asked).catch(() => null);
    const sampled = await sampledAt(session, asked, event).catch(() => []);
    if (pointer.wanted)
      hoverOf(session).setState({ hover: event || sampled.length > 0 ? { ...asked, event, sampled } : null });
  }
  pointer.isAsking = false;
}
