import type { Engine } from '../query/engine.ts';
import type { EventInfo } from '../query/events.ts';
import type { Tile } from '../query/tile.ts';
import type { Plan } from './plan.ts';

/** The engine's answers for one plan. */
export interface Content {
  tile: Tile;
  selected: EventInfo | null;
}

export interface Picture {
  plan: Plan;
  content: Content;
}

/** Whether two plans put the same calls on the same pixels. */
export function hasSameTile({ request: a, ...one }: Plan, { request: b, ...other }: Plan): boolean {
  return (
    one.info === other.info &&
    one.layout === other.layout &&
    one.frame.theme === other.frame.theme &&
    (['clock', 'fromNs', 'toNs', 'widthPx', 'hidden', 'highlighted'] as const).every((key) => a[key] === b[key])
  );
}

function hasSameSelection(one: Plan, other: Plan): boolean {
  return one.info === other.info && one.view.selection === other.view.selection && one.view.clock === other.view.clock;
}

/** Whether one plan's content also fills the other, as when only the ruler has moved. */
export function hasSameContent(one: Plan, other: Plan): boolean {
  return hasSameTile(one, other) && hasSameSelection(one, other) && one.view.showsArrows === other.view.showsArrows;
}

/** Asks for all that a plan shows, except what the picture before it already has. */
export async function loadContent(engine: Engine, plan: Plan, before?: Picture | null): Promise<Content> {
  const { selection, clock } = plan.view;
  const [tile, selected] = await Promise.all([
    before && hasSameTile(before.plan, plan) ? before.content.tile : engine.query('tile', plan.request),
    before && hasSameSelection(before.plan, plan)
      ? before.content.selected
      : selection && engine.query('event', { clock, id: selection }),
  ]);
  return { tile, selected };
}
