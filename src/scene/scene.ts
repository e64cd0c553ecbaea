import type { TraceHandle } from '../protocol/engine.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { ViewSettings } from '../protocol/view.ts';
import { drawArrows } from './arrows.ts';
import { drawAxis } from './axis.ts';
import { drawCalls } from './calls.ts';
import { drawLegend, drawTitle } from './caption.ts';
import { type Content, loadContent } from './content.ts';
import { drawCounters } from './counters.ts';
import { drawGaps, drawGutter, drawTracks } from './gutter.ts';
import { drawMarkerSpans, drawMarkers, drawSteps } from './markers.ts';
import { drawNotes } from './notes.ts';
import { drawPartners } from './partners.ts';
import { createPlanner, type Frame, type Plan } from './plan.ts';
import { drawMarkedRanks, drawRuler, drawSelection } from './selection.ts';
import { rect, type Shape } from './shapes.ts';

/** The one draw list behind the screen and every figure. Without content it has the axis and the empty rows. */
export function drawScene(plan: Plan, content: Content | null): Shape[] {
  const { frame, plot } = plan;
  const inPlot = (shapes: Shape[]): Shape => ({ type: 'group', clip: [plot], shapes });
  const empty = [
    rect({ x: 0, y: 0, width: frame.widthPx, height: frame.heightPx }, frame.theme.background),
    ...drawAxis(plan),
    ...drawGutter(plan),
    inPlot(drawTracks(plan)),
  ];
  if (!content) return empty;
  const { tile } = content;
  // A marker on the first or last instant or rank would be cut in half by the plot's own edge.
  const roundPlot = { x: plot.x - 5, y: plot.y - 3, width: plot.width + 10, height: plot.height + 7 };
  return [
    ...empty,
    inPlot([
      ...drawCalls(plan, tile),
      ...drawCounters(plan, tile),
      ...drawSteps(plan, tile),
      ...drawMarkerSpans(plan, tile),
    ]),
    inPlot(drawArrows(plan, content.arrows)),
    ...drawMarkedRanks(plan),

    { type: 'group', clip: [roundPlot], shapes: drawMarkers(plan, tile) },
    inPlot(drawGaps(plan)),
    inPlot([...drawPartners(plan, content.selected, content.partners), ...drawSelection(plan, content.selected)]),
    ...drawRuler(plan),
    ...drawNotes(plan),
    ...(frame.figure ? [...drawTitle(plan), ...drawLegend(plan, tile)] : []),
  ];
}

export interface Figure {
  plan: Plan;
  shapes: Shape[];
  /** The frame's height, less the room that a few rows leave empty. */
  usedHeightPx: number;
}

/** Plans, asks and draws in one go. */
export async function drawFigure(
  trace: TraceHandle,
  info: TraceInfo,
  view: ViewSettings,
  frame: Frame,
): Promise<Figure> {
  const plan = createPlanner()(info, view, frame);
  const shapes = drawScene(plan, await loadContent(trace, plan));
  return { plan, shapes, usedHeightPx: Math.ceil(frame.heightPx - (plan.roomPx - plan.plot.height)) };
}
