import { type Answer, type Arrows, isCannotTell, type Partners } from '../protocol/analysis.ts';
import type { TraceHandle } from '../protocol/engine.ts';
import type { EventInfo } from '../protocol/events.ts';
import type { Tile } from '../protocol/tile.ts';
import { arrowRequest } from './arrows.ts';
import type { Plan } from './plan.ts';

/** The engine's answers for one plan. */
export interface Content {
  tile: Tile;
  selected: EventInfo | null;
  partners: Partners | null;
  arrows: Arrows | null;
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

function hasSameSelection({ info, view, frame }: Plan, other: Plan): boolean {
  const isSameTrace = info === other.info && frame.skipsAnalyses === other.frame.skipsAnalyses;
  return isSameTrace && view.selection === other.view.selection && view.clock === other.view.clock;
}

function wantsArrows({ view, frame }: Plan): boolean {
  return view.showsArrows && !frame.skipsAnalyses;
}

function hasSameArrows(one: Plan, other: Plan): boolean {
  return hasSameTile(one, other) && wantsArrows(one) === wantsArrows(other);
}

/** Whether one plan's content also fills the other, as when only the ruler has moved. */
export function hasSameContent(one: Plan, other: Plan): boolean {
  return hasSameArrows(one, other) && hasSameSelection(one, other);
}

function ifKnown<Reply extends object>(answer: Answer<Reply>): Reply | null {
  return isCannotTell(answer) ? null : answer;
}

async function loadSelection(
  trace: TraceHandle,
  { view, frame }: Plan,
): Promise<Pick<Content, 'selected' | 'partners'>> {
  const { selection: id, clock } = view;
  const selected = id && (await trace.query('event', { clock, id }));
  if (selected?.type !== 'call' || frame.skipsAnalyses) return { selected, partners: null };
  return { selected, partners: ifKnown(await trace.query('partners', { clock, id: selected.id })) };
}

async function loadArrows(trace: TraceHandle, plan: Plan): Promise<Arrows | null> {
  return wantsArrows(plan) ? ifKnown(await trace.query('arrows', arrowRequest(plan))) : null;
}

/** Asks for all that a plan shows, except what the picture before it already has. */
export async function loadContent(trace: TraceHandle, plan: Plan, before?: Picture | null): Promise<Content> {
  const [tile, arrows, { selected, partners }] = await Promise.all([
    before && hasSameTile(before.plan, plan) ? before.content.tile : trace.query('tile', plan.request),
    before && hasSameArrows(before.plan, plan) ? before.content.arrows : loadArrows(trace, plan),
    before && hasSameSelection(before.plan, plan) ? before.content : loadSelection(trace, plan),
  ]);
  return { tile, arrows, selected, partners };
}
