import { drawArrows } from './arrows.ts';
import { drawAxis } from './axis.ts';
import { drawCalls } from './calls.ts';
import { drawTitle } from './caption.ts';
import type { Content } from './content.ts';
import { drawCounters } from './counters.ts';
import { drawCriticalPath } from './critical-path.ts';
import { drawDropped } from './dropped.ts';
import { drawGaps } from './gaps.ts';
import { type Graphic, rect } from './graphics.ts';
import { drawGutter, drawSubrows } from './gutter.ts';
import { drawHits } from './hits.ts';
import { drawIpc, drawIpcKey } from './ipc.ts';
import { drawLegend } from './legend.ts';
import { drawZeroLine } from './line-up.ts';
import { drawMarkerSpans, drawMarkers, drawSteps } from './markers.ts';
import { drawNotes } from './notes.ts';
import { drawPartners } from './partners.ts';
import { drawSamples } from './samples.ts';
import { drawMarkedRanks, drawRuler, drawSelection } from './selection.ts';
import { drawStepBand } from './steps.ts';
import type { Viewport } from './viewport.ts';

/** The one draw list behind the screen and every figure. Without content it has the axis and the empty rows. */
export function drawScene(viewport: Viewport, content: Content | null): Graphic[] {
  const { frame, plot } = viewport;
  const inPlot = (graphics: Graphic[]): Graphic => ({ type: 'group', clip: [plot], graphics });
  const empty = [
    rect({ x: 0, y: 0, width: frame.widthPx, height: frame.heightPx }, frame.theme.background),
    ...drawAxis(viewport),
    ...drawGutter(viewport),
    inPlot(drawSubrows(viewport)),
  ];
  if (!content) return empty;
  const { tile } = content;
  // A marker on the first or last instant or rank would be cut in half by the plot's own edge.
  const roundPlot = { x: plot.x - 5, y: plot.y - 3, width: plot.width + 10, height: plot.height + 7 };
  return [
    ...empty,
    inPlot([
      ...drawSamples(viewport, content.samples),
      ...drawCalls(viewport, tile),
      ...drawCounters(viewport, tile),
      ...drawIpc(viewport, content.ipc),
      ...drawSteps(viewport, tile),
      ...drawMarkerSpans(viewport, tile),
      ...drawDropped(viewport, tile),
      ...drawHits(viewport, tile, content.hits),
    ]),
    ...drawStepBand(viewport, content.steps),
    inPlot(drawArrows(viewport, content.arrows)),
    inPlot(drawCriticalPath(viewport, content.path)),
    ...drawMarkedRanks(viewport),

    { type: 'group', clip: [roundPlot], graphics: drawMarkers(viewport, tile) },
    ...drawGaps(viewport),
    inPlot([
      ...drawPartners(viewport, content.selected, content.partners),
      ...drawSelection(viewport, content.selected),
    ]),
    ...(content.ipc ? drawIpcKey(viewport) : []),
    ...drawZeroLine(viewport),
    ...drawRuler(viewport),
    ...drawNotes(viewport, content.noted),
    ...(frame.figure ? [...drawTitle(viewport, content.lineUp), ...drawLegend(viewport, tile)] : []),
  ];
}
