import { lineUpOf } from '../protocol/line-up.ts';
import { type Graphic, strokes } from './graphics.ts';
import { type Viewport, xOfTime } from './viewport.ts';

/** The line on which the ranks are lined up. */
export function drawZeroLine(viewport: Viewport): Graphic[] {
  const { view, range, plot, frame } = viewport;
  if (!lineUpOf(view.clock) || range.fromNs > 0 || range.toNs < 0) return [];
  const x = Math.floor(xOfTime(viewport, 0)) + 0.5;
  const lines = [[x, plot.y - 9, x, plot.y + plot.height + 3]];
  return [strokes(lines, frame.theme.background, { strokeWidth: 3, opacity: 0.7 }), strokes(lines, frame.theme.text)];
}
