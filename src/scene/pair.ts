import { type ShownRun, viewsOfPair } from '../protocol/compared-view.ts';
import type { TraceHandle } from '../protocol/engine.ts';
import type { TraceInfo } from '../protocol/info.ts';
import { drawFigure, type Figure } from './figure.ts';
import { type Graphic, rect } from './graphics.ts';
import { createViewportMaker, type Frame } from './viewport.ts';

/** A trace that another is compared with. */
export interface OtherRun {
  trace: TraceHandle;
  info: TraceInfo;
}

function movedDown(graphic: Graphic, byPx: number): Graphic {
  if (graphic.type === 'path')
    return { ...graphic, lines: graphic.lines.map((line) => line.map((px, at) => (at % 2 ? px + byPx : px))) };
  if (graphic.type !== 'group') return { ...graphic, y: graphic.y + byPx };
  const clip = graphic.clip.map((box) => ({ ...box, y: box.y + byPx }));
  return { ...graphic, clip, graphics: graphic.graphics.map((inner) => movedDown(inner, byPx)) };
}

/** Run A above run B, on one axis. The frame's title names run A. */
export async function drawPair(
  trace: TraceHandle,
  a: ShownRun,
  b: OtherRun,
  frame: Frame,
): Promise<Omit<Figure, 'viewport'>> {
  const { widthPx: width, heightPx: height, figure, theme } = frame;
  const runs = viewsOfPair(a, b.info);
  const titles = figure?.title ? [`A: ${figure.title}`, `B: ${b.info.title}`] : ['A', 'B'];
  const frames = titles.map((title) => ({
    ...frame,
    heightPx: Math.floor(height / 2),
    figure: figure && { ...figure, title },
  }));
  const gutterPx = Math.max(
    ...runs.map(({ info, view }, at) => createViewportMaker()(info, view, frames[at]).labelsPx),
  );
  const [upper, lower] = await Promise.all(
    runs.map(({ info, view }, at) => drawFigure([trace, b.trace][at], info, view, { ...frames[at], gutterPx })),
  );
  const below = lower.graphics.map((graphic) => movedDown(graphic, upper.usedHeightPx));
  return {
    graphics: [rect({ x: 0, y: 0, width, height }, theme.background), ...upper.graphics, ...below],
    usedHeightPx: upper.usedHeightPx + lower.usedHeightPx,
  };
}
