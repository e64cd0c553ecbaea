// Lays a figure out: the timeline between a title and a legend that take only the room they need.
import type { TraceHandle } from '../protocol/engine.ts';
import type { TraceInfo } from '../protocol/info.ts';
import type { ViewSettings } from '../protocol/view.ts';
import { loadContent } from './content.ts';
import type { Graphic } from './graphics.ts';
import { legendHeightPx } from './legend.ts';
import { listRows, rowIndexAt } from './rows.ts';
import { drawScene } from './scene.ts';
import { createViewportMaker, type Frame, type Viewport } from './viewport.ts';

export interface Figure {
  viewport: Viewport;
  graphics: Graphic[];
  /** The frame's height, less the room that a few rows leave empty. */
  usedHeightPx: number;
}

/** Counters are drawn in opened rows, so this opens or closes every row, and keeps the same ranks in sight. */
export function withCounters(info: TraceInfo, view: ViewSettings, areShown: boolean): ViewSettings {
  if (!hasCounters(info)) return view;
  const rowMode = areShown ? 'open' : view.rowMode === 'open' ? 'auto' : view.rowMode;
  const changed: ViewSettings = { ...view, rowMode, openedRanks: [] };
  if (!view.rowWindow) return changed;
  const [before, after] = [view, changed].map((it) => listRows(info, it.ranks, it.rowMode, it.openedRanks));
  const [first, last] = [view.rowWindow.from, view.rowWindow.to - 1e-6].map((at) => after.rows[rowIndexAt(before, at)]);
  return { ...changed, rowWindow: first ? { from: first.top, to: last.top + last.height } : null };
}

export function hasCounters({ lanes }: TraceInfo): boolean {
  return lanes.some(({ series }) => series.some(({ kind }) => kind === 'counter'));
}

/** The legend lists what is in view, so a first pass finds how tall it is. */
export async function drawFigure(
  trace: TraceHandle,
  info: TraceInfo,
  view: ViewSettings,
  frame: Frame,
): Promise<Figure> {
  let viewport = createViewportMaker()(info, view, frame);
  if (frame.figure?.legendPx) {
    const legendPx = legendHeightPx(viewport, await trace.query('tile', viewport.request));
    viewport = createViewportMaker()(info, view, { ...frame, figure: { ...frame.figure, legendPx } });
  }
  const graphics = drawScene(viewport, await loadContent(trace, viewport));
  const usedHeightPx = Math.min(frame.heightPx, Math.ceil(frame.heightPx - (viewport.roomPx - viewport.plot.height)));
  return { viewport, graphics, usedHeightPx };
}
